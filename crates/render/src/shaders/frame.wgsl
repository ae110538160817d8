// What every shader of a frame is given.

struct Frame {
    clip_from_world: mat4x4f,
    half_size_px: vec2f,
    // Pixels that one metre covers at a distance of one metre.
    focal_px: f32,
    time: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(0) @binding(2) var sky_faces: texture_2d_array<f32>;
@group(0) @binding(3) var rock_faces: texture_2d_array<f32>;

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

