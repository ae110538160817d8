// Colours are display values with their alpha multiplied in, as egui makes them.

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) colour: vec4<f32>,
}

@group(0) @binding(0) var atlas: texture_2d<f32>;

@vertex
fn vertex(@location(0) position: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) colour: vec4<f32>) -> Corner {
    return Corner(vec4(position, 0.0, 1.0), uv, colour);
}

// Glyphs are drawn at the size that they were made, on whole pixels, so there is nothing to filter.
@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    return corner.colour * textureLoad(atlas, vec2<i32>(corner.uv), 0);
}
