#version 300 es
uniform mat4 matrix;
uniform vec4 eye;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 data; // f, and the place on the sheet from 0 to 1
out vec3 at;
out float f;
out vec2 place;
// On the front: how squarely the light falls, and how nearly it is mirrored into the eye.
out vec2 shine;

void main() {
    at = position;
    f = data.x;
    place = data.yz;
    vec3 view = normalize(eye.xyz - position);
    // The light hangs above the viewer's left shoulder, so no turn leaves the sheet in the dark.
    vec3 left = normalize(cross(view, vec3(0.0, 0.0, 1.0)));
    vec3 light = normalize(0.45 * view + 0.6 * left + vec3(0.0, 0.0, 0.75 * sign(eye.z + 0.5)));
    shine = vec2(dot(normal, light), dot(normal, normalize(light + view)));
    gl_Position = matrix * vec4(position, 1.0);
}
