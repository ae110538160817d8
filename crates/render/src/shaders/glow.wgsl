// A capsule of light. Its shape is in pixels: the place along and across it from its middle, half its length, and its
// radius. Its colour's fourth part is a white core.

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let out = vec2f(max(abs(in.shape.x) - in.shape.z, 0.0), in.shape.y);
    let inside = saturate(1.0 - dot(out, out) / (in.shape.w * in.shape.w));
    let halo = inside * inside * inside;
    let narrow = halo * halo * halo;
    return vec4f(added(max(in.colour.rgb * (halo + narrow) * 0.5 + in.colour.a * narrow * narrow, vec3f(0.0))), 0.0);
}
