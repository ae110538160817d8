// The last step.

// For a fine preset: the scene under its veil, as display values.
@fragment
fn develop(in: Fragment) -> @location(0) vec4f {
    let veil = read_overlay(in.uv);
    let light = (max(read(in.uv).rgb, vec3f(0.0)) * (1.0 - veil.a) + veil.rgb) * (1.08 - 0.7 * off_centre(in.uv));
    return vec4f(tone(light) + (grain(in.pixel.xy) - 0.5) / 255.0, 1.0);
}

// For the other: a blur along each edge, as in FXAA. The four pixels that are shaded together each read around their
// outer corner, and so one read apiece finds the edges in sixteen.
@fragment
fn smooth_edges(in: Fragment) -> @location(0) vec4f {
    let outward = fract(in.pixel.xy * 0.5) * 2.0 - 1.0;
    let level = dot(read(in.uv + outward * in.texel).rgb, vec3f(0.35, 0.5, 0.15));
    let along = vec2f(-dpdy(level), dpdx(level));
    let contrast = max(abs(along.x), abs(along.y)) + 1e-5;
    let reach = along / contrast * saturate(contrast * 16.0 - 0.4) * 0.62 * in.texel;
    return vec4f((read(in.uv - reach).rgb + read(in.uv + reach).rgb) * 0.5, 1.0);
}
