// Copies a texture over another of any size. Mesa's software driver does that three times as fast if the shader is just
// so: two triangles, one plain read at two parts of a wider input, and both textures in bytes, blue first.

@group(0) @binding(0) var smooth_sampler: sampler;
@group(0) @binding(1) var source: texture_2d<f32>;

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let uv = corner_of(index);
    return Fragment(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv.xyxy);
}

@fragment
fn fragment(@location(0) uv: vec4f) -> @location(0) vec4f {
    return textureSample(source, smooth_sampler, uv.xy);
}
