// What all the draws of a frame share. It comes before every other shader.

layout(std140) uniform Frame { // frameBlock
	mat4 worldToClip;
	vec4 eye; // a place, or with w = 0 the direction to an orthographic camera
	mat3 ambientSlope;
	vec3 ambient;
	int lampCount;
	vec2 screen; // in pixels
	vec4 lamps[3 * MAX_LAMPS]; // stage.Lamp
};

