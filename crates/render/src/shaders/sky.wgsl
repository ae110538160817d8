// The baked sky, on a cube at infinity.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) face: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    // Wound to face inward.
    var corners = array(vec2f(0, 0), vec2f(1, 1), vec2f(1, 0), vec2f(0, 0), vec2f(0, 1), vec2f(1, 1));
    let uv = corners[index % 6u];
    let face = index / 6u;
    let clip = frame.clip_from_world * vec4f(on_cube(face, uv), 0.0);
    return Fragment(clip, uv, face);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return textureSampleLevel(sky_faces, smooth_sampler, in.uv, in.face, 0.0);
}
