// Bends a vertex by its joints, as renderer/model does on the CPU.

#ifdef VERTEX

#ifdef EXTRAS
layout(location = 12) in vec4 vertexJoints; // stage.Pull
layout(location = 13) in vec4 vertexWeights;
#else
layout(location = 10) in vec4 vertexJoints;
layout(location = 11) in vec4 vertexWeights;
#endif

uniform sampler2D jointRows; // jointTexture

// bending returns the weighted mean of the vertex's joints, with its rows as columns.
// first is where those of the mesh begin.
mat3x4 bending(float first) {
	int side = textureSize(jointRows, 0).y;
	mat3x4 sum = mat3x4(0.0);
	for (int i = 0; i < 4; i++) {
		int joint = int(first + vertexJoints[i]);
		ivec2 at = ivec2(3 * (joint % side), joint / side);
		sum[0] += vertexWeights[i] * texelFetch(jointRows, at, 0);
		sum[1] += vertexWeights[i] * texelFetch(jointRows, at + ivec2(1, 0), 0);
		sum[2] += vertexWeights[i] * texelFetch(jointRows, at + ivec2(2, 0), 0);
	}
	return sum;
}

// bentWay returns a direction after a bend, with length 1, or up if it has none.
vec3 bentWay(vec3 way, mat3x4 bend) {
	way = vec4(way, 0.0) * bend;
	return dot(way, way) > 1e-36 ? normalize(way) : vec3(0.0, 1.0, 0.0);
}

#endif
