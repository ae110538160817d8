// A sphere of force: a mesh of hexagons that is bright where it is seen edge-on, and ripples where it is struck.

struct Fragment {
    @builtin(position) clip: vec4f,
    // Across its outline, whose radius is 1.
    @location(0) at: vec2f,
    // The colour, and the radius of the hole.
    @location(1) @interpolate(flat, either) colour: vec4f,
    // Where it was struck, as seen from the eye, and how far the ripple has run.
    @location(2) @interpolate(flat, either) struck: vec4f,
    // The steady glow, the number of hexagons, and the radius in pixels.
    @location(3) @interpolate(flat, either) form: vec3f,
}

@vertex
fn vertex(
    @location(0) corner: vec3f,
    @location(1) sphere: vec4f,
    @location(2) colour: vec4f,
    @location(3) struck: vec4f,
    @location(4) form: vec2f,
) -> Fragment {
    let plane = facing_eye(sphere.xyz);
    let distance = length(sphere.xyz);
    let slope = sphere.w * inverseSqrt(distance * distance - sphere.w * sphere.w);
    // The ring's straight sides must clear the circle.
    let at = corner.xy * mix(colour.a, 1.025, corner.z);
    // One with no hole stands before all that it holds.
    let world = plane * vec3f(at * slope, -1.0) * (distance - sphere.w * select(0.3, 0.9, colour.a == 0.0));
    let seen = vec4f(struck.xyz * plane, struck.w);
    return Fragment(frame.clip_from_world * vec4f(world, 1.0), at, colour, seen, vec3f(form, slope * frame.focal_px));
}

// 0 in the middle of a hexagon, and 0.5 on its sides.
fn hexagon(at: vec2f) -> f32 {
    let period = vec2f(1.0, 1.732);
    let a = abs(fract(at / period) - 0.5) * period;
    let b = period * 0.5 - a;
    return min(max(a.x, dot(a, period * 0.5)), max(b.x, dot(b, period * 0.5)));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let out = length(in.at);
    let toward = sqrt(saturate(1.0 - out * out));
    let cell = hexagon(in.at / (1.0 + toward) * in.form.y + frame.time * vec2f(0.0, 0.2757));
    let lines = mix(0.3, saturate(cell * 12.0 - 4.9), saturate(in.form.z / in.form.y * 0.2 - 0.6));
    let edge = saturate((out - in.colour.a) / (1.0 - in.colour.a));
    let rim = edge * edge * edge * (0.25 + lines + 1.5 * edge * edge * (1.0 - toward) * (1.0 - toward));
    // A blow on the far side shows through.
    let apart = distance(vec3f(in.at, toward), vec3f(in.struck.xy, abs(in.struck.z)));
    let left = (1.0 - in.struck.w) * dot(in.struck.xyz, in.struck.xyz);
    let wave = saturate(1.0 - abs(apart - 0.15 - in.struck.w * 1.1) * 4.0);
    let spot = saturate(1.0 - apart * 1.7) * left;
    let blow = (wave * wave * (0.15 + 2.4 * lines) + spot * spot * (4.0 + 6.0 * lines)) * left;
    return vec4f(added(in.colour.rgb * (rim * in.form.x + blow) * saturate((1.0 - out) * in.form.z * 0.7)), 0.0);
}
