// Instanced meshes: what passes from their vertices to their pixels, and how it is worked
// out. The features that they may be built with are listed in features.go.

uniform vec4 params[2];
#define style params[0] // blended (0 or 1), additive (0 or 1), handedness (1, or -1 if mirrored), cut-off
#define castInto int(params[0].y) // the shadow map, in place of additive
#define repeat params[1].xy
#define shift params[1].zw

VARYING vec3 place;
VARYING vec3 normal;
VARYING vec4 color;
#ifdef PHYSICAL
flat VARYING vec4 glow; // the emissive light, and the shininess or 0 if unlit
flat VARYING vec3 gloss; // stage.Look's Specular
#else
// The emissive and specular colours in 16 bits each, then the shininess, or 0 if
// unlit. A software renderer pays for every varying of every triangle.
flat VARYING uvec4 finish;
#endif
#ifdef MAPPED
VARYING vec2 uv;
#endif
#ifdef EXTRAS
VARYING vec4 tangent;
VARYING vec2 secondUV;
#endif
#ifdef GAME_VERTEX
VARYING vec4 custom;
#endif
#ifdef CAPPED
flat VARYING float onCap;
#endif
#ifdef STIPPLED
flat VARYING uint seed;
#endif
#ifdef TWICE
flat VARYING int second;
#endif

#ifdef VERTEX

layout(location = 0) in vec3 vertexPosition; // shape.Vertex
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexUV;
layout(location = 3) in vec4 vertexColor;
layout(location = 4) in vec4 poseX; // stage.Pose
layout(location = 5) in vec4 poseY;
layout(location = 6) in vec4 poseZ;
layout(location = 7) in vec4 lookColor; // stage.Look
layout(location = 8) in vec4 lookGlow;
layout(location = 9) in vec4 lookGloss;
#ifdef EXTRAS
layout(location = 10) in vec4 vertexTangent; // shape.Extra
layout(location = 11) in vec2 vertexSecondUV;
#endif

void main() {
#ifdef SKINNED
	mat3x4 bend = bending(lookGlow.a);
	vec4 p = vec4(vec4(vertexPosition, 1.0) * bend, 1.0);
	vec3 facing = bentWay(vertexNormal, bend);
#else
	vec4 p = vec4(vertexPosition, 1.0);
	vec3 facing = vertexNormal;
#endif
	place = vec3(dot(poseX, p), dot(poseY, p), dot(poseZ, p));

	// The cofactors are the inverse transpose, but for a factor.
	vec3 x = poseX.xyz, y = poseY.xyz, z = poseZ.xyz;
	vec3 n = vec3(dot(cross(y, z), facing), dot(cross(z, x), facing), dot(cross(x, y), facing));
	normal = n * (style.z * inversesqrt(max(dot(n, n), 1e-36)));

	color = lookColor * vertexColor;
#ifdef PHYSICAL
	glow = vec4(lookGlow.rgb, lookGloss.a);
	gloss = lookGloss.rgb;
#else
	finish.rgb = uvec3(min(lookGlow.rgb, 1.0) * 65535.0 + 0.5) | uvec3(min(lookGloss.rgb, 1.0) * 65535.0 + 0.5) << 16;
	finish.a = floatBitsToUint(lookGloss.a);
#endif
#ifdef MAPPED
	uv = vertexUV * repeat + shift;
#endif
#ifdef EXTRAS
	vec3 along = vertexTangent.xyz;
#ifdef SKINNED
	along = bentWay(along, bend);
#endif
	tangent = vec4(along * mat3(x, y, z), vertexTangent.w * style.z);
	secondUV = vertexSecondUV;
#endif
#ifdef CAPPED
	onCap = step(1.0, abs(vertexNormal.y));
#endif
#ifdef STIPPLED
	uvec3 bits = floatBitsToUint(place);
	seed = scramble(bits.x + scramble(bits.y + scramble(bits.z)));
#endif
#ifdef TWICE
	second = gl_InstanceID & 1;
#endif

#ifdef GAME_VERTEX
	Vertex v = Vertex(place, normal, uv - shift, color, vec4(0.0), p.xyz, vec3(poseX.w, poseY.w, poseZ.w));
	vertexOfgame(v);
	place = v.position;
	normal = v.normal;
	uv = v.uv + shift;
	color = v.color;
	custom = v.custom;
#endif

#ifdef POINTS
	gl_PointSize = 1.0;
#endif
#ifdef CASTING
	gl_Position = worldToMap[castInto] * vec4(place, 1.0);
#else
	gl_Position = worldToClip * vec4(place, 1.0);
#endif
}

#endif
