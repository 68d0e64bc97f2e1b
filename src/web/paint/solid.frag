#version 300 es
precision highp float;
uniform vec4 eye;
// Where the sheet is cut off, and the change of f per pixel below which it counts as level.
uniform vec4 limits;
uniform vec4 base;
uniform vec4 low;
uniform vec4 high;
uniform vec4 ink;
// Whether this is a plane, whether f = ±1 is drawn, the f of half colour, and pixels per CSS pixel.
uniform vec4 options;
in vec3 at;
in vec3 facing;
in float f;
in vec2 place;
out vec4 color;

// How much of this pixel a line of this width covers, where `distance` is zero on the line.
// GL's own lines are one pixel wide, so all of ours are drawn this way.
float line(float distance, float slope, float width) {
    return slope > 0.0 ? clamp(0.5 * width * options.w + 0.5 - abs(distance) / slope, 0.0, 1.0) : 0.0;
}

float slope(float value) {
    return length(vec2(dFdx(value), dFdy(value)));
}

void main() {
    vec2 perPixel = vec2(slope(place.x), slope(place.y));
    vec2 toEdge = min(place, 1.0 - place);
    float edge = max(line(toEdge.x, perPixel.x, 2.0), line(toEdge.y, perPixel.y, 2.0));
    if (options.x > 0.5) {
        float alpha = base.a * (1.0 + 1.6 * edge);
        color = vec4(mix(base.rgb, ink.rgb, 0.3 * edge) * alpha, alpha);
        if (any(greaterThan(abs(at), limits.xyz))) discard;
        return;
    }

    vec3 view = normalize(eye.xyz - at);
    vec3 normal = normalize(facing) * (gl_FrontFacing ? 1.0 : -1.0);
    // The light hangs above the viewer's left shoulder, so no turn leaves the sheet in the dark.
    vec3 left = normalize(cross(view, vec3(0.0, 0.0, 1.0)));
    vec3 light = normalize(0.45 * view + 0.6 * left + vec3(0.0, 0.0, 0.75 * sign(eye.z + 0.5)));
    float lit = 0.5 + 0.5 * dot(normal, light);
    vec3 paint = mix(base.rgb, f > 0.0 ? high.rgb : low.rgb, abs(f) / (abs(f) + options.z));
    paint *= mix(vec3(0.56, 0.58, 0.66), vec3(1.04), lit);
    paint += 0.07 * pow(max(dot(normal, normalize(light + view)), 0.0), 36.0);

    vec2 toGrid = (fract(place * 16.0 + 0.5) - 0.5) / 16.0;
    float grid = max(line(toGrid.x, perPixel.x, 0.8), line(toGrid.y, perPixel.y, 0.8));
    vec2 gradient = vec2(dFdx(f), dFdy(f));
    float steepness = length(gradient) > limits.w ? length(gradient) : 0.0;
    float along = abs(gradient.x) > abs(gradient.y) ? gl_FragCoord.y : gl_FragCoord.x;
    float dashes = options.y * step(0.42, fract(along / (7.5 * options.w)));
    float rim = line(limits.z - abs(at.z), slope(at.z), 2.0);
    float inked = max(0.09 * grid, 0.3 * max(edge, rim));
    inked = max(inked, 0.62 * dashes * line(abs(f) - 1.0, steepness, 1.2));
    float boundary = line(f, steepness, 2.4);
    float alpha = mix(base.a, 1.0, max(boundary, inked));
    color = vec4(mix(paint, ink.rgb, max(inked, boundary)) * alpha, alpha);
    if (any(greaterThan(abs(at), limits.xyz))) discard;
}
