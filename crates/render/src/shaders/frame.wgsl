// What every shader of the scene is given.

struct Lamp {
    // Its place, and one over the square of its reach.
    place: vec4f,
    light: vec4f,
}

struct Frame {
    clip_from_world: mat4x4f,
    time: f32,
    // Pixels that one metre covers at a distance of one metre.
    focal_px: f32,
    lamps: array<Lamp, MOST_LAMPS>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(0) @binding(2) var tiling_sampler: sampler;
@group(0) @binding(3) var sky_faces: texture_2d_array<f32>;
@group(0) @binding(4) var rock_faces: texture_2d_array<f32>;
@group(0) @binding(5) var rock_shapes: texture_2d<f32>;
@group(0) @binding(6) var plating: texture_2d<f32>;
@group(0) @binding(7) var puffs: texture_2d<f32>;

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn unrotate(q: vec4f, v: vec3f) -> vec3f {
    return rotate(vec4f(-q.xyz, q.w), v);
}

// Right, up and back, for something flat that faces the eye from here.
fn facing_eye(position: vec3f) -> mat3x3f {
    let back = -normalize(position);
    let right = normalize(cross(vec3f(0.013, 1.0, 0.007), back));
    return mat3x3f(right, cross(back, right), back);
}

