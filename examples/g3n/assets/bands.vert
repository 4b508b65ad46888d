#include <attributes>

uniform mat4 MVP;
uniform mat3 NormalMatrix;

out float height;
out vec3 normal;

void main() {
	height = VertexPosition.y;
	normal = NormalMatrix * VertexNormal;
	gl_Position = MVP * vec4(VertexPosition, 1.0);
}
