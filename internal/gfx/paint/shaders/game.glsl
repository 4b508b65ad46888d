// All that a game's own shader can see of the painter. It comes before that shader, and the
// rest comes after. docs/shaders.md describes it, so it may only grow.

struct Vertex {
	vec3 position;
	vec3 normal;
	vec2 uv;
	vec4 color;
	vec4 custom;
	vec3 local;
	vec3 origin;
};

struct Surface {
	vec3 color;
	float alpha;
	vec3 emissive;
	float metallic;
	float roughness;
	float occlusion;
	vec3 normal;
	vec3 position;
	vec3 toEye;
	vec2 uv;
	vec4 custom;
};

vec3 fromSRGB(vec3 c) {
	return mix(c / 12.92, pow((max(c, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

#ifdef EFFECT
vec3 colorAt(vec2 uv);
float depthAt(vec2 uv);
vec2 screenSize();
#endif
