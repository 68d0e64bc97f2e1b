#version 300 es
uniform mat4 matrix;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 data; // f, and the place on the sheet from 0 to 1
out vec3 at;
out vec3 facing;
out float f;
out vec2 place;

void main() {
    at = position;
    facing = normal;
    f = data.x;
    place = data.yz;
    gl_Position = matrix * vec4(position, 1.0);
}
