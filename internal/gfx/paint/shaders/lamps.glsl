// How the lamps reach a mesh's pixel.

#ifndef VERTEX

#ifdef ONE_SUN
#define LAMPS 1
const bool localLamps = false;
#else
#define LAMPS lampCount
const bool localLamps = true;
#endif

vec3 unit(vec3 v) {
	return v * inversesqrt(max(dot(v, v), 1e-30));
}

// side is -1 on the back of a triangle.
float side() {
#ifdef FACELESS
	return 1.0;
#else
	return gl_FrontFacing ? 1.0 : -1.0;
#endif
}

// reaching returns the share of the lamp at lamps[i] that comes this far, and from where.
float reaching(int i, out vec3 toLamp) {
	vec4 where = lamps[i], aim = lamps[i + 1];
	toLamp = -aim.xyz;
	if (localLamps && where.w > 0.0) {
		toLamp = where.xyz - place;
		float squared = max(dot(toLamp, toLamp), 1e-12);
		toLamp *= inversesqrt(squared);
		float reach = min(squared / (where.w * where.w), 1.0);
		float edge = (1.0 - reach) * clamp(lamps[i + 2].w - dot(toLamp, aim.xyz) * aim.w, 0.0, 1.0);
		return edge * edge / (1.0 + 3.0 * reach);
	}
	return 1.0;
}

#ifdef SHADOWED

vec3 facet; // the normal of the triangle itself

// unshadowed returns the share of the lamp at lamps[i] that nothing stands in the way of.
float unshadowed(int i, vec3 toLamp) {
	ivec2 maps = lampMaps[i / 3].xy;
	vec3 n = unit(normal) * side();
	int face = cubeFace(-toLamp);
	float light = 0.0, left = 1.0;
	for (int k = 0; k < maps.y; k++) {
		float share = localLamps && lamps[i].w > 0.0 ? float(maps.y == 1 || k == face) : cascadeShare(maps.x + k, place);
		if (share * left > 0.0) {
			light += share * left * lightThrough(maps.x + k, place, n, facet, toLamp);
			left -= share * left;
		}
	}
	return light + left;
}

#endif
#endif
