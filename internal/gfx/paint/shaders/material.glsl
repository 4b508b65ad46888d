// What a mesh is made of at a pixel, as a metal-roughness Surface.

#ifndef VERTEX

uniform sampler2D metalRoughnessMap, normalMap, occlusionMap, emissiveMap;

float bend; // how much the normal turns within the pixel

#ifdef NORMAL_MAP
// tilted returns the normal of the front, as the normal map has it.
vec3 tilted(vec3 n, vec2 at) {
#ifdef TANGENTS
	vec3 right = unit(tangent.xyz), up = unit(cross(n, right)) * (tangent.w < 0.0 ? -1.0 : 1.0);
#else
	vec3 x = dFdx(place), y = dFdy(place);
	vec2 acrossX = dFdx(at), acrossY = dFdy(at);
	vec3 perX = cross(y, n), perY = cross(n, x);
	vec3 right = perX * acrossX.x + perY * acrossY.x, up = -(perX * acrossX.y + perY * acrossY.y);
	float scale = sign(dot(x, perX)) * inversesqrt(max(max(dot(right, right), dot(up, up)), 1e-36));
	right *= scale;
	up *= scale;
#endif
	return unit(mat3(right, up, n) * (texture(normalMap, at).xyz * 2.0 - 1.0));
}
#endif

Surface surfaceOf(vec4 base) {
	Surface s = Surface(base.rgb, base.a, glow.rgb, 0.0, 0.0, 1.0, unit(normal), place, unit(eye.xyz - place * eye.w), vec2(0.0), vec4(0.0));
	vec3 turn = max(abs(dFdx(s.normal)), abs(dFdy(s.normal)));
	bend = max(turn.x, max(turn.y, turn.z));
#ifdef METAL
	s.metallic = gloss.x;
	s.roughness = gloss.y;
#else
	s.roughness = pow(2.0 / (glow.a + 2.0), 0.2);
#endif
#ifdef METAL_ROUGHNESS_MAP
	vec4 both = texture(metalRoughnessMap, METAL_ROUGHNESS_MAP);
	s.metallic *= both.b;
	s.roughness *= both.g;
#endif
#ifdef NORMAL_MAP
	s.normal = tilted(s.normal, NORMAL_MAP);
#endif
#ifdef OCCLUSION_MAP
	s.occlusion = texture(occlusionMap, OCCLUSION_MAP).r;
#endif
#ifdef EMISSIVE_MAP
	s.emissive *= texture(emissiveMap, EMISSIVE_MAP).rgb;
#endif
	s.normal *= side();
#ifdef GAME_VERTEX
	s.custom = custom;
#endif
#ifdef GAME_SURFACE
	s.uv = uv - shift;
	surfaceOfgame(s);
	s.normal = unit(s.normal);
	s.metallic = clamp(s.metallic, 0.0, 1.0);
	s.occlusion = clamp(s.occlusion, 0.0, 1.0);
#endif
	return s;
}

#endif
