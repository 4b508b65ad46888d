// The shadow maps, which lie side by side in one texture.

layout(std140) uniform Shadows { // shadowBlock
	mat4 worldToMap[MAX_MAPS];
	vec4 mapTiles[MAX_MAPS]; // in pixels its middle and half its side; then a pixel's width in the world, where w is 1
	vec4 mapBalls[MAX_MAPS]; // the middle and the radius of what a cascade covers
	ivec4 lampMaps[MAX_LAMPS]; // the first map, and how many
};

#if defined(SHADOWED) && !defined(VERTEX)

uniform sampler2DShadow shadowMaps;

// cubeFace returns which of +X, -X, +Y, -Y, +Z and -Z is nearest to a direction.
int cubeFace(vec3 way) {
	vec3 size = abs(way);
	if (size.x >= max(size.y, size.z)) {
		return int(way.x < 0.0);
	}
	return size.y >= size.z ? 2 + int(way.y < 0.0) : 4 + int(way.z < 0.0);
}

// cascadeShare falls to 0 towards the rim of a cascade, where the next takes over.
float cascadeShare(int map, vec3 at) {
	return 1.0 - smoothstep(CASCADE_CORE, 1.0, distance(at, mapBalls[map].xyz) / mapBalls[map].w);
}

// screenPixel returns how wide one is in the world, at a place.
float screenPixel(vec3 at) {
	return 2.0 * (worldToClip * vec4(at, 1.0)).w / (screen.y * length(vec3(worldToClip[0].y, worldToClip[1].y, worldToClip[2].y)));
}

// inSight returns a place that is a pixel of the screen nearer to the eye. With MSAA, the middle of a
// floor's pixel may lie behind a wall, where the light is not that of the part which shows.
vec3 inSight(vec3 at, vec3 facet) {
	vec3 toEye = normalize(eye.xyz - at * eye.w);
	return at + toEye * (screenPixel(at) / max(abs(dot(facet, toEye)), 0.1));
}

// lightThrough returns how much light a map lets through, over 6 by 6 of its pixels.
//
// A surface must not shade itself, and a bias for so wide a filter would part a shadow from
// its caster. So each tap follows the slope of the facet, and the bias is for one pixel only.
float lightThrough(int map, vec3 at, vec3 n, vec3 facet, vec3 toLamp) {
	mat4 m = worldToMap[map];
	vec4 tile = mapTiles[map];
	float pixel = tile.w * (m * vec4(at, 1.0)).w;
	vec2 lean = facet * mat2x3(normalize(vec3(m[0].x, m[1].x, m[2].x)), normalize(vec3(m[0].y, m[1].y, m[2].y)));
	vec4 clip = m * vec4(inSight(at, facet) + pixel * (n * (0.2 + abs(lean.x) + abs(lean.y)) + 0.7 * toLamp), 1.0);
	vec3 p = clip.xyz / clip.w;

	vec4 nearer = m * vec4(toLamp * pixel, 0.0);
	vec2 slope = lean * (0.5 * (p.z * nearer.w - nearer.z) / (clip.w * max(dot(facet, toLamp), 0.05)));
	float depth = 0.5 * p.z + 0.5 - 2e-7;

	// The weights 1 4 6 4 1, moved by a part of a pixel, and read two at a time.
	vec2 here = tile.xy + clamp(p.xy * tile.z, 3.0 - tile.z, tile.z - 3.0), part = fract(here - 0.5);
	mat3x2 weights = mat3x2(5.0 - 4.0 * part, vec2(10.0), 1.0 + 4.0 * part);
	mat3x2 steps = mat3x2((4.0 - 3.0 * part) / weights[0] - 2.0 - part, 0.4 - 0.8 * part, 2.0 + part / weights[2] - part);
	vec2 scale = 1.0 / vec2(textureSize(shadowMaps, 0));
	float light = 0.0;
	for (int y = 0; y < 3; y++) {
		for (int x = 0; x < 3; x++) {
			vec2 away = vec2(steps[x].x, steps[y].y);
			vec3 tap = vec3((here + away) * scale, depth + min(dot(away, slope), 0.0));
			light += weights[x].x * weights[y].y * textureLod(shadowMaps, tap, 0.0);
		}
	}

	// Some taps reach under a thin wall. What stands so close, right in the way, gives full shade,
	// unless the map is so enlarged that its single pixels would show.
	float past = depth - 3.0 * (abs(slope.x) + abs(slope.y));
	float close = textureLod(shadowMaps, vec3(here * scale, past), 0.0) - textureLod(shadowMaps, vec3(here * scale, depth), 0.0);
	return light / 256.0 * (1.0 - close * (1.0 - smoothstep(5.0, 9.0, pixel / screenPixel(at))));
}

#endif
