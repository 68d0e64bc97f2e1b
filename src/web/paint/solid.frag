#version 300 es
precision highp float;
// Where the sheet is cut off, and the change of f per pixel below which it counts as level.
uniform vec4 limits;
uniform vec4 base;
uniform vec4 low;
uniform vec4 high;
uniform vec4 ink;
// Whether this is a plane, whether f = ±1 is drawn, the f of half colour, and pixels per CSS pixel.
uniform vec4 options;
in vec3 at;
in float f;
in vec2 place;
in vec2 shine;
out vec4 color;

// How much of this pixel a line of this width covers, when its middle is so many pixels away.
// GL's own lines are one pixel wide, so all of ours are drawn this way.
float line(float pixels, float width) {
    return clamp(0.5 * width * options.w + 0.5 - pixels, 0.0, 1.0);
}

// The pixels in one unit of a value.
float stretch(float value) {
    vec2 gradient = vec2(dFdx(value), dFdy(value));
    return inversesqrt(max(dot(gradient, gradient), 1e-30));
}

float least(vec2 values) {
    return min(values.x, values.y);
}

void main() {
    vec2 sides = vec2(stretch(place.x), stretch(place.y));
    float toEdge = least(min(place, 1.0 - place) * sides);
    float edge = line(toEdge, 2.6);
    float cover = clamp(toEdge, 0.0, 1.0);
    if (options.x > 0.5) {
        float alpha = cover * base.a * (1.0 + 1.6 * edge);
        color = vec4(mix(base.rgb, ink.rgb, 0.3 * edge) * alpha, alpha);
    } else {
        vec2 lit = gl_FrontFacing ? shine : -shine;
        vec3 paint = mix(base.rgb, f > 0.0 ? high.rgb : low.rgb, abs(f) / (abs(f) + options.z));
        paint *= mix(vec3(0.56, 0.58, 0.66), vec3(1.04), 0.5 + 0.5 * lit.x);
        paint += 0.07 * pow(max(lit.y, 0.0), 36.0);

        float grid = line(least(abs(fract(place * 16.0 + 0.5) - 0.5) * sides) / 16.0, 0.8);
        vec2 gradient = vec2(dFdx(f), dFdy(f));
        float steepness = length(gradient);
        vec2 toLevels = steepness > limits.w ? abs(vec2(f, abs(f) - 1.0)) / steepness : vec2(1e3);
        float along = abs(gradient.x) > abs(gradient.y) ? gl_FragCoord.y : gl_FragCoord.x;
        float dashes = options.y * step(0.42, fract(along / (7.5 * options.w)));
        float rim = line((limits.z - abs(at.z)) * stretch(at.z), 2.0);
        float inked = max(0.09 * grid, 0.3 * max(edge, rim));
        inked = max(inked, max(0.62 * dashes * line(toLevels.y, 1.2), line(toLevels.x, 2.4)));
        float alpha = cover * mix(base.a, 1.0, inked);
        color = vec4(mix(paint, ink.rgb, inked) * alpha, alpha);
    }
    if (any(greaterThan(abs(at), limits.xyz))) discard;
}
