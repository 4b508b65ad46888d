// Instanced meshes, lit in linear light and written as premultiplied sRGB. The
// features that it may be built with are listed in programs.go.

uniform vec4 params[2];
#define style params[0] // blended (0 or 1), additive (0 or 1), handedness (1, or -1 if mirrored), cut-off
#define repeat params[1].xy
#define shift params[1].zw

VARYING vec3 place;
VARYING vec3 normal;
VARYING vec4 color;
// The emissive and specular colours in 16 bits each, then the shininess, or 0 if
// unlit. A software renderer pays for every varying of every triangle.
flat VARYING uvec4 finish;
#ifdef TEXTURED
VARYING vec2 uv;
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

void main() {
	vec4 p = vec4(vertexPosition, 1.0);
	place = vec3(dot(poseX, p), dot(poseY, p), dot(poseZ, p));
	// The cofactors are the inverse transpose, but for a factor.
	vec3 x = poseX.xyz, y = poseY.xyz, z = poseZ.xyz;
	vec3 n = vec3(dot(cross(y, z), vertexNormal), dot(cross(z, x), vertexNormal), dot(cross(x, y), vertexNormal));
	normal = n * (style.z * inversesqrt(max(dot(n, n), 1e-36)));
	color = lookColor * vertexColor;
	finish.rgb = uvec3(min(lookGlow.rgb, 1.0) * 65535.0 + 0.5) | uvec3(min(lookGloss.rgb, 1.0) * 65535.0 + 0.5) << 16;
	finish.a = floatBitsToUint(lookGloss.a);
#ifdef TEXTURED
	uv = vertexUV * repeat + shift;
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
	gl_Position = worldToClip * vec4(place, 1.0);
}

#else

#ifdef ONE_SUN
#define LAMPS 1
const bool localLamps = false;
#else
#define LAMPS lampCount
const bool localLamps = true;
#endif

out vec4 pixel;

vec3 shade(vec3 albedo) {
	vec4 gloss = vec4(vec3(finish.rgb >> 16) / 65535.0, uintBitsToFloat(finish.a));
	vec3 n = normal * inversesqrt(max(dot(normal, normal), 1e-12)) * (gl_FrontFacing ? 1.0 : -1.0);
	vec3 toEye = normalize(eye.xyz - place * eye.w);
	vec3 diffuse = ambient + ambientSlope * n;
	vec3 specular = vec3(0.0);
	for (int i = 0; i < 3 * LAMPS; i += 3) {
		vec4 where = lamps[i], aim = lamps[i + 1], tint = lamps[i + 2];
		vec3 toLamp = -aim.xyz;
		float strength = 1.0;
		if (localLamps && where.w > 0.0) {
			toLamp = where.xyz - place;
			float squared = max(dot(toLamp, toLamp), 1e-12);
			toLamp *= inversesqrt(squared);
			float reach = min(squared / (where.w * where.w), 1.0);
			float edge = (1.0 - reach) * clamp(tint.w - dot(toLamp, aim.xyz) * aim.w, 0.0, 1.0);
			strength = edge * edge / (1.0 + 3.0 * reach);
		}
		vec3 light = tint.rgb * (strength * max(dot(n, toLamp), 0.0));
		vec3 halfway = toLamp + toEye;
		float facing = dot(n, halfway) * inversesqrt(max(dot(halfway, halfway), 1e-12));
		diffuse += light;
		specular += light * pow(clamp(facing, 1e-6, 1.0), gloss.a);
	}
	// A tighter highlight is brighter, as it gathers the same light.
	vec3 lit = albedo * diffuse + specular * gloss.rgb * (1.0 + gloss.a / 32.0);
	// Roll the top fifth off, so that strong light does not clip to a flat patch.
	vec3 over = max(lit - 0.8, 0.0);
	return lit - over + 0.2 * over / (over + 0.2);
}

vec3 encode(vec3 c) {
	c = clamp(c, 0.0, 1.0);
	return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

void main() {
	vec4 surface = color;
#ifdef TEXTURED
	vec2 at = uv;
#ifdef CAPPED
	at = mix(at, clearOfSides(at), onCap);
#endif
#ifdef CUT_OUT
	vec4 texel = cutOut(at, style.w);
#else
	vec4 texel = straight(texture(picture, at));
#endif
	surface *= texel;
#endif
#ifdef STIPPLED
	if (!stipple(texel.a, seed)) {
		discard;
	}
#endif
#ifdef TWICE
	if (gl_FrontFacing != (second == 1)) {
		discard;
	}
#endif
#ifdef CORES
	if (surface.a < CORE_ALPHA) {
		discard;
	}
	pixel = vec4(0.0);
#else
	vec3 light = vec3(finish.rgb & 65535u) / 65535.0 + (finish.a != 0u ? shade(surface.rgb) : surface.rgb);
	float alpha = mix(1.0, clamp(surface.a, 0.0, 1.0), style.x);
	pixel = vec4(encode(light) * alpha, alpha * (1.0 - style.y));
#endif
}

#endif
