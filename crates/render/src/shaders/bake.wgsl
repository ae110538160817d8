// A square over one face of a cube. A flat texture is face 0.

struct Texel {
    @builtin(position) pixel: vec4f,
    @location(0) point: vec3f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat, either) face: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Texel {
    let uv = corner_of(index);
    return Texel(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), on_cube(index / 6u, uv), uv, index / 6u);
}

