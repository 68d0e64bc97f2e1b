#version 300 es
uniform mat4 matrix;
// The direction towards the light.
uniform vec4 light;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 data; // f, and the place on the sheet from 0 to 1
out vec3 at;
out float f;
out vec2 place;
// How squarely the light falls on the front.
out float lit;

void main() {
    at = position;
    f = data.x;
    place = data.yz;
    lit = dot(normal, light.xyz);
    gl_Position = matrix * vec4(position, 1.0);
}
