// What all the draws of a frame share. It comes before the painter's other shaders.

layout(std140) uniform Frame { // frameBlock
	mat4 worldToClip;
	vec4 eye; // a place, or with w = 0 the direction to an orthographic camera
	mat3 ambientSlope;
	vec3 ambient;
	int lampCount;
	vec2 screen; // in pixels
	float eyeDepth; // of an orthographic camera, along eye
	vec4 lamps[3 * MAX_LAMPS]; // stage.Lamp

	mat3 skyColors; // airBlock
	vec3 skyMatt[9]; // sky.Light
	vec2 skyTurn; // the cosine and the sine
	float skyChalk;
	float exposure;
	vec3 fogColor;
	float fogDensity;
	float fogStart;
	float toneClips;
	float sunShows;
	float bloom;
};

const float pi = 3.14159265;

vec3 encode(vec3 c) {
	c = clamp(c, 0.0, 1.0);
	return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

// toned is Khronos PBR Neutral, unless toneClips. tone.go has its inverse.
vec3 toned(vec3 light) {
	float least = min(min(light.r, min(light.g, light.b)), 0.08);
	vec3 c = light - (least - 6.25 * least * least);
	float peak = max(max(c.r, c.g), max(c.b, 0.76));
	float lowered = 1.0 - 0.24 * 0.24 / (peak - 0.52);
	c = mix(vec3(lowered), c * (lowered / peak), 1.0 / (1.0 + 0.15 * (peak - lowered)));
	return mix(c, light, toneClips);
}

// shown returns what the target holds for light: in a LINEAR one, light still.
vec3 shown(vec3 light) {
	// The limit keeps one glint from outweighing its neighbours, and from overflowing.
	light = max(light * exposure, 0.0);
	light *= 128.0 / max(max(light.r, light.g), max(light.b, 128.0));
#ifdef LINEAR
	return light;
#else
	return encode(toned(light));
#endif
}

// leftByFog returns the share of a point's own light that reaches the eye.
float leftByFog(vec3 point) {
	float away = eye.w > 0.0 ? distance(eye.xyz, point) : eyeDepth - dot(eye.xyz, point);
	return exp(-fogDensity * max(away - fogStart, 0.0));
}

// onPanorama returns where a direction is in a texture of the sky.
vec2 onPanorama(vec3 way) {
	vec2 level = vec2(skyTurn.x * way.x - skyTurn.y * way.z, skyTurn.y * way.x + skyTurn.x * way.z);
	float down = atan(length(level), way.y) / pi;
#ifdef PANORAMA
	return vec2(0.5 + atan(level.x, 1e-20 - level.y) / (2.0 * pi), down);
#else
	return vec2(0.5, down);
#endif
}
