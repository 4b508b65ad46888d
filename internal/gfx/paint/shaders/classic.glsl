// Blinn-Phong, for a mesh that asks for nothing else. It is lit in linear light and written as sRGB.

#ifndef VERTEX

vec3 shade(vec3 albedo) {
	vec4 gloss = vec4(vec3(finish.rgb >> 16) / 65535.0, uintBitsToFloat(finish.a));
	vec3 n = normal * inversesqrt(max(dot(normal, normal), 1e-12)) * side();
	vec3 toEye = normalize(eye.xyz - place * eye.w);
	vec3 diffuse = ambient + ambientSlope * n;
	vec3 specular = vec3(0.0);
	for (int i = 0; i < 3 * LAMPS; i += 3) {
		vec3 toLamp;
		float strength = reaching(i, toLamp);
		strength *= max(dot(n, toLamp), 0.0);
#ifdef SHADOWED
		if (strength > 0.0) {
			strength *= unshadowed(i, toLamp);
		}
#endif
		vec3 light = lamps[i + 2].rgb * strength;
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

vec4 pixelOf(vec3 albedo, float alpha) {
	vec3 light = vec3(finish.rgb & 65535u) / 65535.0 + (finish.a != 0u ? shade(albedo) : albedo);
	return vec4(encode(light) * alpha, alpha * (1.0 - style.y));
}

#endif
