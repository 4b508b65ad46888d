// Runs a game's effect. params[0] is the near and the far depth, and 1 in a perspective.

#ifndef VERTEX

uniform sampler2D frame, frameDepths;

vec3 colorAt(vec2 uv) {
	return textureLod(frame, vec2(uv.x, 1.0 - uv.y), 0.0).rgb;
}

float depthAt(vec2 uv) {
	float share = textureLod(frameDepths, vec2(uv.x, 1.0 - uv.y), 0.0).r, from = params[0].x, to = params[0].y;
	return params[0].z > 0.0 ? from * to / mix(to, from, share) : mix(from, to, share);
}

vec2 screenSize() {
	return screen;
}

void main() {
	pixel = vec4(effectOfgame(vec2(spot.x, 1.0 - spot.y)), 1.0);
}

#endif
