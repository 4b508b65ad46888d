// A cloud glows, peach below and cream above.
void surface(inout Surface s) {
	s.color *= 0.25;
	s.emissive = mix(vec3(1.0, 0.45, 0.36), vec3(1.3, 1.0, 0.8), smoothstep(-1.0, 0.3, s.normal.y));
}
