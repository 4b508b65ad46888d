// The picture while time runs backward: faded, blue and darker toward the corners.
vec3 effect(vec2 uv) {
	vec3 color = colorAt(uv + vec2(0.002 * sin(60.0 * uv.y + 20.0 * time), 0.0));
	vec3 faded = dot(color, vec3(0.3, 0.6, 0.1)) * vec3(0.8, 0.95, 1.25);
	return mix(color, faded, 0.75) * (1.0 - 0.7 * dot(uv - 0.5, uv - 0.5));
}
