// Reading a mesh's texture, and leaving out its holes.

uint scramble(uint h) {
	h = (h ^ h >> 16) * 0x7feb352du;
	h = (h ^ h >> 15) * 0x846ca68bu;
	return h ^ h >> 16;
}

uint scramble(uvec2 cell, uint salt) {
	return scramble((cell.x | cell.y << 16) ^ salt * 0x9e3779b1u);
}

#if defined(TEXTURED) && !defined(VERTEX)

uniform sampler2D picture; // premultiplied

vec4 straight(vec4 texel) {
	return vec4(texel.rgb / max(texel.a, 1e-4), texel.a);
}

// levelAt returns the mipmap that fits: below 0 if the picture is enlarged.
float levelAt(vec2 at) {
	vec2 size = vec2(textureSize(picture, 0)), x = dFdx(at) * size, y = dFdy(at) * size;
	return 0.5 * log2(max(max(dot(x, x), dot(y, y)), 1e-12));
}

// clearOfSides keeps the filter from reaching round the sides of a picture that
// covers U from 0 to 1, as clamping would.
vec2 clearOfSides(vec2 at) {
	float margin = min(0.5 * exp2(max(ceil(levelAt(at)), 0.0)) / float(textureSize(picture, 0).x), 0.5);
	return vec2(clamp(at.x, margin, 1.0 - margin), at.y);
}

// contrastAround returns how much alpha differs within a few pixels of the screen,
// which are x and y apart in the picture.
float contrastAround(vec2 at, vec2 x, vec2 y, float level, float here) {
	float least = here, most = here;
	for (int i = 0; i < 4; i++) {
		vec2 away = (i < 2 ? x : y) * ((i & 1) == 0 ? 1.25 : 2.75);
		float a = textureLod(picture, at + away, level).a, b = textureLod(picture, at - away, level).a;
		least = min(least, min(a, b));
		most = max(most, max(a, b));
	}
	return most - least;
}

// cutOut returns the colour of a cut-out, and the share of the pixel that it
// covers. The picture itself has alpha, and its mipmaps the share that passes cutoff.
vec4 cutOut(vec2 at, float cutoff) {
#ifndef MIPMAPPED
	vec4 texel = straight(texture(picture, at));
	return vec4(texel.rgb, step(cutoff, texel.a));
#else
	float level = levelAt(at), shrunk = clamp(level, 0.0, 1.0);
	vec2 x = dFdx(at), y = dFdy(at);
	vec4 close = textureLod(picture, at, 0.0), distant = textureLod(picture, at, max(level, 1.0));
	float share = mix(step(cutoff, close.a), distant.a, smoothstep(0.6, 1.0, level));
	if (share > 0.0 && share < 1.0) {
		// The outline of a large shape loses nothing by a clean cut.
		float clean = step(0.5, mix(close.a - cutoff + 0.5, distant.a, shrunk));
		share = mix(share, clean, smoothstep(0.7, 0.8, contrastAround(at, x, y, max(level, 1.0), distant.a)));
	}
	return vec4(straight(mix(close, distant, shrunk)).rgb, share);
#endif
}

// grain returns a number from 0 to 1 for the pixel. Those of a square of 2, 4 or
// 8 pixels are evenly spread, and those of two seeds are unrelated.
float grain(uint seed) {
	uvec2 cell = uvec2(gl_FragCoord.xy);
	uint digits = 0u;
	for (uint i = 0u; i < 3u; i++) {
		uint bayer = ((cell.x ^ cell.y) & 1u) << 1 | cell.y & 1u;
		cell >>= 1;
		digits = digits << 2 | (bayer ^ scramble(cell, seed + i) & 3u);
	}
	return float(digits << 8 | scramble(cell, ~seed) & 255u) / 16384.0;
}

// stipple keeps a share of the samples, and reports whether this pixel has any.
// Alpha-to-coverage would keep the same ones of every layer, and so thin out a tree.
bool stipple(float share, uint seed) {
#ifdef SAMPLE_MASK
	int samples = clamp(gl_NumSamples, 1, 16);
	int kept = int(share * float(samples) + grain(seed));
	uint run = ((1u << kept) - 1u) << scramble(uvec2(gl_FragCoord.xy), seed + 3u) % uint(samples);
	run = (run | run >> samples) & ((1u << samples) - 1u);
	gl_SampleMask[0] = int(run | run << 16);
	return kept > 0;
#else
	return share + grain(seed) >= 1.0;
#endif
}

#endif

