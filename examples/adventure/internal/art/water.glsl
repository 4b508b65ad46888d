// Ripples, which calm with distance so that they do not shimmer.
void surface(inout Surface s) {
	vec2 p = s.position.xz;
	p += 0.8 * sin(0.45 * p.yx + 0.5 * time);
	vec2 slope = vec2(sin(1.3 * p.x + 0.7 * p.y + time), sin(1.9 * p.y - 0.6 * p.x + 1.3 * time));
	slope += 0.6 * vec2(sin(3.7 * p.x - 1.1 * p.y - 1.7 * time), sin(4.3 * p.y + 1.7 * p.x + 2.1 * time));
	slope *= 0.05 * smoothstep(0.0, 0.25, abs(s.toEye.y));
	s.normal = normalize(vec3(slope.x, 1.0, slope.y));
}
