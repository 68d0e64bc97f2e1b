#version 300 es
precision highp float;
// Where the sheet is cut off, and the change of f per pixel below which it counts as level.
uniform vec4 limits;
uniform vec4 base;
uniform vec4 low;
uniform vec4 high;
uniform vec4 ink;
// The strengths of the lines f = 0 and f = ±1, the f of half colour, and pixels per CSS pixel.
uniform vec4 options;
in vec3 at;
in float f;
in vec2 place;
in float lit;
out vec4 color;

// How much of this pixel a line of this width covers, when its middle is so many pixels away.
// GL's own lines are one pixel wide, so all of ours are drawn this way.
float line(float pixels, float width) {
    return clamp(0.5 * width * options.w + 0.5 - pixels, 0.0, 1.0);
}

void main() {
    vec3 toWalls = (limits.xyz - abs(at)) / (fwidth(at) + 1e-9);
    vec2 toSides = min(place, 1.0 - place) / (fwidth(place) + 1e-9);
    float toEdge = min(min(toSides.x, toSides.y), min(min(toWalls.x, toWalls.y), toWalls.z));

    vec3 paint = mix(base.rgb, f > 0.0 ? high.rgb : low.rgb, abs(f) / (abs(f) + options.z));
    paint *= mix(vec3(0.52, 0.55, 0.64), vec3(1.05), 0.5 + 0.5 * (gl_FrontFacing ? lit : -lit));

    vec2 gradient = vec2(dFdx(f), dFdy(f));
    float steepness = length(gradient);
    vec2 toLevels = steepness > limits.w ? abs(vec2(f, abs(f) - 1.0)) / steepness : vec2(1e3);
    float along = abs(gradient.x) > abs(gradient.y) ? gl_FragCoord.y : gl_FragCoord.x;
    float dashes = options.y * step(0.42, fract(along / (7.5 * options.w)));
    float inked = max(0.3 * line(toEdge, 2.0), 0.6 * dashes * line(toLevels.y, 1.1));
    inked = max(inked, options.x * line(toLevels.x, 2.2));
    float alpha = clamp(toEdge, 0.0, 1.0) * mix(base.a, min(1.0, 3.0 * base.a), inked);
    color = vec4(mix(paint, ink.rgb, inked) * alpha, alpha);
    if (toEdge < 0.0) discard;
}
