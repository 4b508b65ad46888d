// The deck. The lines of its texture glow, and a pulse runs out along them.

uniform float period; // seconds from one pulse to the next

void surface(inout Surface s) {
	float line = smoothstep(0.02, 0.06, s.color.g);
	float behind = fract(time / period - length(s.position.xz) / 24.0);
	float pulse = smoothstep(0.0, 0.02, behind) * exp(-20.0 * behind);
	s.emissive = line * (0.25 * s.color + vec3(0.03, 0.55, 0.9) * pulse);
	s.color = 0.8 * s.color + vec3(0.012, 0.02, 0.035);
}
