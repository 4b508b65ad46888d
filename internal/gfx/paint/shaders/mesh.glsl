// A mesh's pixel, premultiplied. It comes last.

#ifndef VERTEX

#ifndef CASTING
out vec4 pixel;
#endif

void main() {
#ifdef SHADOWED
	facet = unit(cross(unit(dFdx(place)), unit(dFdy(place))));
#endif
	vec4 base = color;
#ifdef TEXTURED
	vec2 at = uv;
#ifdef CAPPED
	at = mix(at, clearOfSides(at), onCap);
#endif
#ifdef CUT_OUT
	vec4 texel = cutOut(at, style.w);
#else
	vec4 texel = straight(texture(picture, at));
#endif
	base *= texel;
#endif
#ifdef PHYSICAL
	Surface surface = surfaceOf(base);
	float alpha = mix(1.0, clamp(surface.alpha, 0.0, 1.0), style.x);
#else
	vec3 surface = base.rgb;
	float alpha = mix(1.0, clamp(base.a, 0.0, 1.0), style.x);
#endif

#ifdef STIPPLED
	if (!stipple(texel.a, seed)) {
		discard;
	}
#endif
#ifdef TWICE
	if (gl_FrontFacing != (second == 1)) {
		discard;
	}
#endif

#if defined(CASTING)
#ifdef CUT_OUT
	alpha *= step(0.35, texel.a); // Leaves that are far off, and so blurred, still give shade.
#endif
#ifdef HOLED
	if (alpha < 0.5) {
		discard;
	}
#endif
#elif defined(CORES)
	if (alpha < CORE_ALPHA) {
		discard;
	}
	pixel = vec4(0.0);
#else
	pixel = pixelOf(surface, alpha);
#endif
}

#endif
