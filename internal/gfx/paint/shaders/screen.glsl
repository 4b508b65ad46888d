// The start of every pass over the whole screen: one triangle that covers it, at the far plane.

uniform vec4 params[2];

VARYING vec2 spot; // 0, 0 at the bottom left, and 1, 1 at the top right

#ifdef VERTEX
void main() {
	spot = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
	gl_Position = vec4(2.0 * spot - 1.0, 1.0, 1.0);
}
#else
out vec4 pixel;

// dithered hides the steps between the bytes of a smooth gradient. It leaves a whole byte as it is.
vec4 dithered(vec3 c) {
	float noise = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
	return vec4(c + (noise - 0.5) * (0.9 / 255.0), 1.0);
}
#endif
