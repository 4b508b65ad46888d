// Lighting a Surface as glTF does: Lambert below, and GGX on top.

#if !defined(VERTEX) && !defined(CASTING)

uniform sampler2D glossTable; // sky.Gloss

#ifdef SKY_LIT
uniform sampler2D skyLevels; // sky.Light

vec3 mattSky(vec3 n) {
	n.xz = vec2(skyTurn.x * n.x - skyTurn.y * n.z, skyTurn.y * n.x + skyTurn.x * n.z);
	return max(skyMatt[0] + skyMatt[1] * n.x + skyMatt[2] * n.y + skyMatt[3] * n.z +
		skyMatt[4] * (n.x * n.y) + skyMatt[5] * (n.y * n.z) + skyMatt[6] * (n.x * n.z) +
		skyMatt[7] * (3.0 * n.z * n.z - 1.0) + skyMatt[8] * (n.x * n.x - n.y * n.y), 0.0);
}
#endif

// highlight returns GGX with Smith's masking, times π, as a lamp's intensity has it.
float highlight(float alpha, float toHalfway, float toEye, float toLamp) {
	float a2 = alpha * alpha, spread = toHalfway * toHalfway * (a2 - 1.0) + 1.0;
	float masking = toLamp * sqrt(mix(toEye * toEye, 1.0, a2)) + toEye * sqrt(mix(toLamp * toLamp, 1.0, a2));
	return 0.5 * a2 / max(spread * spread * masking, 1e-12);
}

// shade returns the light that leaves s, and the share of what lies behind that passes.
vec3 shade(Surface s, out vec3 passing) {
	float roughness = min(max(s.roughness, 0.0525) + bend, 1.0), alpha = roughness * roughness;
	float facing = clamp(dot(s.normal, s.toEye), 0.0, 1.0);
#ifdef METAL
	vec3 coat = vec3(0.04);
#else
	vec3 coat = min(0.4 * gloss, 1.0); // The default Specular gives the same.
#endif
	vec3 headOn = mix(coat, s.color, s.metallic);
	float atRim = min(25.0 * max(coat.r, max(coat.g, coat.b)) + s.metallic, 1.0);

	// What bounces once, and what bounces between facets before it leaves.
	vec2 table = textureLod(glossTable, (vec2(facing, roughness) * (GLOSS_SIDE - 1.0) + 0.5) / GLOSS_SIDE, 0.0).rg;
	float trapped = max(1.0 - table.x - table.y, 0.0);
	vec3 once = headOn * table.x + atRim * table.y, mean = headOn + (atRim - headOn) / 21.0;
	vec3 again = once * mean * trapped / (1.0 - trapped * mean);
	vec3 below = s.color * (1.0 - s.metallic), entering = max(1.0 - coat * table.x - atRim * table.y, 0.0);
	passing = vec3(0.0);
#ifdef GLASS
	float clear = gloss.z * (1.0 - 0.5 * alpha); // It cannot blur, so it grows milky.
	passing = below * entering * clear;
	below *= 1.0 - clear;
#endif

	vec3 mirrored = unit(mix(reflect(-s.toEye, s.normal), s.normal, alpha * alpha));
	vec3 matt = ambient + ambientSlope * s.normal, reflected = ambient + ambientSlope * mirrored;
#ifdef SKY_LIT
	matt += mattSky(s.normal);
	reflected += skyColors * textureLod(skyLevels, onPanorama(mirrored), skyChalk + 2.0 * log2(roughness)).rgb;
#endif
#if defined(OCCLUSION_MAP) || defined(GAME_SURFACE)
	matt *= s.occlusion;
	// A mirror that faces the eye reflects what the eye's side has, however deep it lies.
	reflected *= clamp(pow(facing + s.occlusion, exp2(-16.0 * roughness - 1.0)) - 1.0 + s.occlusion, 0.0, 1.0);
#endif
	vec3 light = once * reflected + (again + below * entering) * matt;

	vec3 regained = 1.0 + headOn * trapped / (1.0 - trapped);
	for (int i = 0; i < 3 * LAMPS; i += 3) {
		vec3 toLamp;
		float strength = reaching(i, toLamp), lit = max(dot(s.normal, toLamp), 0.0);
		strength *= lit;
#ifdef SHADOWED
		if (strength > 0.0) {
			strength *= unshadowed(i, toLamp);
		}
#endif
		vec3 halfway = unit(toLamp + s.toEye);
		float rim = 1.0 - clamp(dot(halfway, s.toEye), 0.0, 1.0);
		rim *= (rim * rim) * (rim * rim);
		vec3 fresnel = mix(headOn, vec3(atRim), rim);
		float shine = highlight(alpha, clamp(dot(s.normal, halfway), 0.0, 1.0), facing, lit);
		light += lamps[i + 2].rgb * strength * (below * (1.0 - mix(coat, vec3(atRim), rim)) + fresnel * regained * shine);
	}
	return light;
}

vec4 pixelOf(Surface s, float alpha) {
	vec3 light = s.color, passing = vec3(0.0);
	if (glow.a != 0.0) {
		light = shade(s, passing);
	}
	light += s.emissive;
	// One NaN, as from a game's shader, would bloom over the whole screen.
	light = any(isnan(light)) ? vec3(0.0) : min(light, 1e30);
#ifdef FOGGED
	float left = leftByFog(place);
	light = mix(fogColor * (1.0 - style.y), light, left);
	passing *= left;
#endif

#if defined(TINTING) && defined(LINEAR)
	return vec4(mix(vec3(1.0), passing, alpha), 1.0);
#elif defined(TINTING)
	// Light does not add up in sRGB. This is right where what lies behind is black, or half as bright as white.
	vec3 own = shown(light), both = encode(fromSRGB(own) + 0.5 * passing);
	return vec4(mix(vec3(1.0), (both - own) / encode(vec3(0.5)), alpha), 1.0);
#elif defined(GLASS)
	return vec4(shown(light) * alpha, 0.0);
#else
	return vec4(shown(light) * alpha, alpha * (1.0 - style.y));
#endif
}

#endif
