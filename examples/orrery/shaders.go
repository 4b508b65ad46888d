package main

import "github.com/orrery-ecs/orrery/renderer"

// boiling makes the sun's surface seethe, brighter than white, and redden toward its rim.
var boiling = &renderer.Shader{Source: `
void surface(inout Surface s) {
	vec3 p = 7.0 * s.normal;
	p += sin(1.3 * p.yzx + 0.7 * time);
	p += 0.6 * sin(2.1 * p.zxy - 0.9 * time);
	float heat = 0.5 + dot(sin(p), cos(p.yzx)) / 3.0;
	float facing = max(dot(s.normal, s.toEye), 0.0);
	s.color *= s.color * mix(vec3(2.0, 0.5, 0.15), vec3(3.0, 1.5, 1.5), facing * (0.45 + 0.55 * heat)) * (0.8 + 0.7 * heat);
}`}

// shaded lays a planet's shadow across its rings, which are made for a radius of 1. The sun
// is at the origin. A ball's shadow has a formula, which is sharper and cheaper than a map.
var shaded = &renderer.Shader{Source: `
void vertex(inout Vertex v) {
	v.custom = vec4(v.origin, distance(v.position, v.origin) / length(v.local));
}

void surface(inout Surface s) {
	vec3 toPlanet = (s.custom.xyz - s.position) / s.custom.w, toSun = normalize(-s.position);
	float miss = length(toPlanet - toSun * max(dot(toPlanet, toSun), 0.0));
	s.color *= mix(0.04, 1.0, smoothstep(0.93, 1.05, miss));
}`}
