// Fire that cools into smoke. Its shape is a texture coordinate and its heat; its colour is the smoke's, and the opacity.

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let billow = textureSampleLevel(puffs, smooth_sampler, in.shape.xy, 0.0);
    let heat = max(billow.g * (0.5 + 1.5 * in.shape.z) + in.shape.z * 0.34 - 0.56, 0.0);
    let h2 = heat * heat;
    let fire = vec3f(3.2, 0.16 + 0.5 * heat + 0.85 * h2, 0.015 + 0.3 * h2 * h2) * h2;
    return vec4f(shown(in.colour.rgb * billow.b * 2.0 + fire), 1.0) * billow.r * in.colour.a;
}
