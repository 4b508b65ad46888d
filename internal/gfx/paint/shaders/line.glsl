// Debug lines, in one colour each, as the target holds it.

flat VARYING vec4 color;

#ifdef VERTEX

layout(location = 0) in vec3 endPosition;
layout(location = 1) in vec4 endColor;

void main() {
	color = endColor;
	gl_Position = worldToClip * vec4(endPosition, 1.0);
}

#else

out vec4 pixel;

void main() {
	pixel = color;
}

#endif
