// Turns a frame of linear light into sRGB.

#ifndef VERTEX

uniform sampler2D frame, glare;

void main() {
	vec3 light = texelFetch(frame, ivec2(gl_FragCoord.xy), 0).rgb;
#ifdef BLOOMING
	light += bloom * params[0].x * textureLod(glare, spot, 0.0).rgb;
#endif
	pixel = dithered(encode(toned(min(light, 60000.0))));
}

#endif
