// Grass bends in the wind, by as much as each vertex's U says.
void vertex(inout Vertex v) {
	float gust = sin(1.7 * time + 0.35 * v.position.x + 0.2 * v.position.z);
	v.position.xz += v.uv.x * vec2(0.07, 0.04) * (gust + 0.4 * sin(4.0 * time + 2.0 * v.position.z));
}
