#version 300 es
precision highp float;
uniform vec4 base;
// Its y runs from the plane's middle out to its edge.
in vec2 place;
out vec4 color;

void main() {
    float alpha = base.a * clamp((1.0 - place.y) / fwidth(place.y), 0.0, 1.0);
    color = vec4(base.rgb * alpha, alpha);
}
