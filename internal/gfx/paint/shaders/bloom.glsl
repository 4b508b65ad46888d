// One step down or up the ladder of ever smaller pictures that bloom is blurred on.
// params[0] is how far the taps are from the middle, the light that is taken off, and the weight of the middle.

#ifndef VERTEX

uniform sampler2D frame;

vec3 tap(vec2 away) {
	vec3 light = textureLod(frame, spot + away * params[0].xy, 0.0).rgb;
	float peak = max(max(light.r, light.g), max(light.b, 1e-6));
	return light * max(1.0 - params[0].z / peak, 0.0);
}

void main() {
	vec3 corners = tap(vec2(-1.0, -1.0)) + tap(vec2(1.0, -1.0)) + tap(vec2(-1.0, 1.0)) + tap(vec2(1.0, 1.0));
	pixel = vec4(mix(0.25 * corners, tap(vec2(0.0)), params[0].w), 0.0);
}

#endif
