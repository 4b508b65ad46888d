// Letters and rounded rectangles, one instance each, measured in pixels.

VARYING vec2 within; // from the quad's top left corner
flat VARYING vec2 size;
flat VARYING vec4 color;
flat VARYING vec3 form; // a letter's corner in the atlas, and the corner radius: negative for a letter

#ifdef VERTEX

layout(location = 0) in vec4 quadBox;
layout(location = 1) in vec4 quadColor;
layout(location = 2) in vec3 quadForm;

void main() {
	size = quadBox.zw;
	within = vec2(gl_VertexID & 1, gl_VertexID >> 1) * size;
	color = quadColor;
	form = quadForm;
	vec2 at = (quadBox.xy + within) / screen * 2.0 - 1.0;
	gl_Position = vec4(at.x, -at.y, 0.0, 1.0);
}

#else

uniform sampler2D atlas;

out vec4 pixel;

void main() {
	float cover;
	if (form.z < 0.0) {
		// Blending in sRGB thins light letters, so give them the weight back.
		float brightness = dot(color.rgb, vec3(0.3, 0.6, 0.1));
		cover = pow(texelFetch(atlas, ivec2(form.xy + within), 0).r, 1.0 - 0.3 * brightness);
	} else {
		vec2 beyond = abs(within - size / 2.0) - size / 2.0 + form.z;
		float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - form.z;
		cover = clamp(0.5 - outside, 0.0, 1.0);
	}
	pixel = vec4(color.rgb, 1.0) * (color.a * cover);
}

#endif
