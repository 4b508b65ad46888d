// The backdrop. The params are the ways that are right and up, each as long as half the view at a depth of 1.

#ifndef VERTEX

uniform sampler2D backdrop;

void main() {
	vec3 right = params[0].xyz, up = params[1].xyz;
	vec3 way = normalize(normalize(cross(up, right)) + right * (2.0 * spot.x - 1.0) + up * (2.0 * spot.y - 1.0));
	vec3 light = skyColors * textureLod(backdrop, onPanorama(way), 0.0).rgb;
#ifndef PANORAMA
	float off = distance(way, -lamps[1].xyz);
	float sun = 40.0 * (1.0 - smoothstep(0.010, 0.014, off)) + 0.5 * exp(-22.0 * off) + 0.14 * exp(-4.0 * off);
	light += lamps[2].rgb * (sunShows * sun * smoothstep(-0.03, 0.01, way.y));
#endif
#ifdef FOGGED
	// The fog is a layer, so that the zenith shows through and the horizon does not.
	const float layer = 8.0;
	light = mix(fogColor, light, exp(-fogDensity * layer / max(way.y, 1e-4)));
#endif
#ifdef LINEAR
	pixel = vec4(shown(light), 1.0);
#else
	pixel = dithered(shown(light));
#endif
}

#endif
