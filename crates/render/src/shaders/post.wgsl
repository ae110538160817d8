// One triangle over a whole texture, which is made from one or two others.

struct Lens {
    sun_uv: vec2f,
    shafts: f32,
    blur: f32,
    daylight: f32,
}

@group(0) @binding(0) var<uniform> lens: Lens;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var overlay: texture_2d<f32>;

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    // The size of one of the source's texels.
    @location(1) @interpolate(flat, either) texel: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Fragment(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv, 1.0 / vec2f(textureDimensions(source)));
}

fn read(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, smooth_sampler, uv, 0.0);
}

fn read_overlay(uv: vec2f) -> vec4f {
    return textureSampleLevel(overlay, smooth_sampler, uv, 0.0);
}

// From 0 in the middle of the picture to 0.5 in its corners, which are darkened.
fn off_centre(uv: vec2f) -> f32 {
    return dot(uv - 0.5, uv - 0.5);
}

// From 0 to 1, and unlike that of the pixels around.
fn grain(pixel: vec2f) -> f32 {
    return fract(52.982918 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

