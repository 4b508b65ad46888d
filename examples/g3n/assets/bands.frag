precision highp float;

uniform float Time;

in float height;
in vec3 normal;

out vec4 pixel;

void main() {
	float band = smoothstep(0.35, 0.65, 0.5 + 0.5 * sin(16.0 * height - 3.0 * Time));
	float rim = pow(1.0 - abs(normalize(normal).z), 2.0);
	pixel = vec4(mix(vec3(0.1, 0.08, 0.35), vec3(0.1, 0.85, 0.8), band) + rim * vec3(0.9, 0.4, 0.7), 1.0);
}
