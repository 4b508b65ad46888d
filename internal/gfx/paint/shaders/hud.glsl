// Letters and rounded rectangles, one instance each, measured in pixels.

VARYING vec2 within; // from the quad's top left corner
flat VARYING vec2 size;
flat VARYING vec4 color;
flat VARYING vec4 borderColor;
flat VARYING vec4 source; // a corner and a size in the atlas or the picture
flat VARYING vec2 form; // the corner radius, which is negative for a letter, and the border's width

#ifdef VERTEX

layout(location = 0) in vec4 quadBox;
layout(location = 1) in vec4 quadClip;
layout(location = 2) in vec4 quadColor;
layout(location = 3) in vec4 quadBorderColor;
layout(location = 4) in vec4 quadSource;
layout(location = 5) in vec2 quadForm;

void main() {
	size = quadBox.zw;
	vec2 corner = clamp(quadBox.xy + vec2(gl_VertexID & 1, gl_VertexID >> 1) * size, quadClip.xy, quadClip.zw);
	within = corner - quadBox.xy;
	color = quadColor;
	borderColor = quadBorderColor;
	source = quadSource;
	form = quadForm;
	vec2 at = corner / screen * 2.0 - 1.0;
	gl_Position = vec4(at.x, -at.y, 0.0, 1.0);
}

#else

uniform sampler2D atlas;
uniform sampler2D picture; // premultiplied sRGB

out vec4 pixel;

// shown reads the picture, and keeps the filter from reaching beyond the source.
vec4 shown() {
	vec2 whole = vec2(textureSize(picture, 0));
	vec2 stride = source.zw / size;
	vec2 inset = min(vec2(max(max(stride.x, stride.y), 1.0)), source.zw) / 2.0;
	vec2 at = source.xy + clamp(within * stride, inset, source.zw - inset);
	return textureLod(picture, at / whole, log2(max(stride.x, stride.y)));
}

void main() {
	vec4 fill = vec4(color.rgb, 1.0) * color.a;
	if (form.x < 0.0) {
		// Blending in sRGB thins light letters, so give them the weight back.
		float brightness = dot(color.rgb, vec3(0.3, 0.6, 0.1));
		pixel = fill * pow(texelFetch(atlas, ivec2(source.xy + within), 0).r, 1.0 - 0.3 * brightness);
		return;
	}
	if (source.z > 0.0) {
		fill *= shown();
	}
	vec2 beyond = abs(within - size / 2.0) - size / 2.0 + form.x;
	float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - form.x;
	float cover = clamp(0.5 - outside, 0.0, 1.0);
	float inner = clamp(0.5 - outside - form.y, 0.0, 1.0);
	pixel = fill * inner + vec4(borderColor.rgb, 1.0) * (borderColor.a * (cover - inner));
}

#endif
