// The baked sky, on a cube at infinity.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) face: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let uv = corner_of(index);
    return Fragment(frame.clip_from_world * vec4f(on_cube(index / 6u, uv), 0.0), uv, index / 6u);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let texel = textureSampleLevel(sky_faces, smooth_sampler, in.uv, in.face, 0.0);
    let squared = texel * texel;
    return vec4f(select(texel.rgb, squared.rgb * (1.0 + 63.0 * squared.a), IS_FINE), 1.0);
}
