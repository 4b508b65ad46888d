// Particles and sprites: one instance of four corners each, unlit and premultiplied.

uniform vec4 params[2];
#define surrounded (params[0].x > 0.0) // by an environment

flat VARYING vec4 color;
flat VARYING int mode; // its parts are in quads.go
#ifdef TEXTURED
VARYING vec2 uv;
flat VARYING vec4 region; // the least and the most uv
#endif
#ifdef FOGGED
VARYING vec3 place;
#endif

#ifdef VERTEX

layout(location = 0) in vec3 quadPosition; // stage.QuadHead
layout(location = 1) in vec2 headRight;
layout(location = 2) in vec4 quadColor;
layout(location = 3) in float quadMode;
layout(location = 4) in vec4 tailAxes; // stage.QuadTail
layout(location = 5) in vec4 tailRegion;

void main() {
	mode = int(quadMode);
	bool square = (mode & 128) != 0;
	vec3 quadRight = vec3(headRight, square ? 0.0 : tailAxes.x);
	vec3 quadUp = square ? vec3(-headRight.y, headRight.x, 0.0) : tailAxes.yzw;
	vec4 quadRegion = square ? vec4(0.0) : tailRegion;
	mat3 rows = transpose(mat3(worldToClip));
	vec3 right = quadRight, up = quadUp, across = normalize(rows[0]), above = normalize(rows[1]);
	if ((mode & 3) == 1) {
		mat3 camera = mat3(across, above, cross(across, above));
		right = camera * right;
		up = camera * up;
	} else if ((mode & 3) == 2) {
		vec3 side = cross(up, eye.xyz - quadPosition * eye.w);
		right = length(right) * (dot(side, side) > 1e-30 ? normalize(side) : across);
	} else if ((mode & 3) == 3) {
		vec3 back = normalize(eye.xyz - quadPosition * eye.w), smear = up - back * dot(up, back);
		vec3 along = dot(smear, smear) > 1e-8 * dot(up, up) ? normalize(smear) : above;
		up = smear + along * length(right);
		right = cross(along, back) * length(right);
	}
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
	vec3 at = quadPosition + right * (corner.x - 0.5) + up * (corner.y - 0.5);

	vec3 tint = quadColor.rgb == vec3(0.0) ? vec3(1.0) : clamp(quadColor.rgb, 0.0, 16.0);
	color = vec4(mix(tint / 12.92, pow((tint + 0.055) / 1.055, vec3(2.4)), step(0.04045, tint)), clamp(1.0 - quadColor.a, 0.0, 1.0));
#ifdef TEXTURED
	vec4 part = quadRegion == vec4(0.0) ? vec4(0.0, 0.0, 1.0, 1.0) : quadRegion;
	uv = mix(part.xw, part.zy, corner);
	region = vec4(min(part.xy, part.zw), max(part.xy, part.zw));
#endif
#ifdef FOGGED
	place = at;
#endif
	float sum = dot(quadPosition + quadRight + quadUp, vec3(1.0)) + dot(quadColor + quadRegion, vec4(1.0));
	gl_Position = isnan(sum) || isinf(sum) ? vec4(2.0, 2.0, 2.0, 1.0) : worldToClip * vec4(at, 1.0);
}

#else

out vec4 pixel;

#ifdef TEXTURED
uniform sampler2D picture1; // premultiplied
#ifdef MANY_PICTURES
uniform sampler2D picture2, picture3, picture4, picture5, picture6, picture7, picture8;
#endif

// within keeps the filter from reaching the neighbours on a sheet.
vec4 within(sampler2D picture, vec2 x, vec2 y) {
	vec2 margin = min(0.5 / vec2(textureSize(picture, 0)), 0.5 * (region.zw - region.xy));
	return textureGrad(picture, min(max(uv, region.xy + margin), region.zw - margin), x, y);
}

vec4 texelOf(int slot) {
	vec2 x = dFdx(uv), y = dFdy(uv);
	if (slot == 1) return within(picture1, x, y);
#ifdef MANY_PICTURES
	if (slot == 2) return within(picture2, x, y);
	if (slot == 3) return within(picture3, x, y);
	if (slot == 4) return within(picture4, x, y);
	if (slot == 5) return within(picture5, x, y);
	if (slot == 6) return within(picture6, x, y);
	if (slot == 7) return within(picture7, x, y);
	if (slot == 8) return within(picture8, x, y);
#endif
	return vec4(1.0);
}
#endif

void main() {
	vec3 light = color.rgb;
	float alpha = 1.0, hiding = (mode & 4) == 0 ? 1.0 : 0.0;
#ifdef TEXTURED
	vec4 texel = texelOf(mode >> 3 & 15);
	light *= texel.rgb / max(texel.a, 1e-4);
	alpha = mode >> 8 == 0 ? texel.a : step((float(mode >> 8) - 0.5) / 255.0, texel.a);
#endif
#ifdef CUT_OUT
	if (alpha == 0.0) {
		discard;
	}
#endif
#ifdef FOGGED
	light = mix(fogColor * hiding, light, leftByFog(place));
#endif
	alpha *= color.a;
	pixel = vec4((surrounded ? shown(light) : encode(light)) * alpha, alpha * hiding);
}

#endif
