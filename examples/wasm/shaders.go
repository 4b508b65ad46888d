package main

import "github.com/orrery-ecs/orrery/renderer"

// dappled lays the moving net of light that waves make over whatever faces up. It changes
// the surface's colour, and not its glow, so that shadows put it out.
var dappled = &renderer.Shader{Source: `
float net(vec2 p, float t) {
	p += 0.9 * sin(0.71 * p.yx + t);
	p += 0.45 * sin(1.53 * p.yx - 1.3 * t + 2.0);
	return exp(-4.0 * abs(sin(p.x) + sin(p.y) + 0.6 * sin(0.8 * (p.x - p.y))));
}

void surface(inout Surface s) {
	vec2 p = s.position.xz;
	float a = net(0.8 * p, 0.8 * time), b = net(mat2(0.8, 0.6, -0.6, 0.8) * p + 9.0, 0.6 * time);
	s.color *= 0.75 + max(s.normal.y, 0.0) * (0.4 * (a + b) + 1.5 * a * b);
}`}

// swaying bends a weed in the current, the more the higher up.
var swaying = &renderer.Shader{
	Params: map[string][]float64{"seabed": {floor}},
	Source: `
uniform float seabed;

void vertex(inout Vertex v) {
	v.position.xz += 0.14 * (v.position.y - seabed) * sin(vec2(0.9, 0.6) * time + 0.3 * v.origin.xz);
}`}
