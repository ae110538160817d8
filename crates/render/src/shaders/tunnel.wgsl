// What a cave's walls share, however they are lit.

// Light that ice has gathered from elsewhere, so that its veins show in the dark.
const ICE_GLOW = 0.13;
// What a slope of 1 is in the texture.
const STEEPNESS = 2.6;

// `cave/piece.rs` and `cave/stuff.rs` say what these are.
struct Corner {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec3f,
    @location(3) uv_and_exposure: vec3f,
    @location(4) albedo_and_gloss: vec4f,
    @location(5) coat_and_grain: vec4f,
    @location(6) glow_and_cover: vec4f,
    @location(7) baked: vec3f,
    @location(8) toward: vec3f,
    @location(9) mist: vec3f,
    @location(10) lights: vec4u,
    @location(11) seen: vec4f,
}

// A corner's own light and the fog's, and the share of its reflected light that comes through.
fn fogged(in: Corner, distance: f32) -> vec4f {
    let depth = min(distance / CAVE_SIGHT, 1.0);
    let clear = 1.0 - haziness(depth);
    // A lamp shows from further off than what it lights. The fog itself ends in the black that the picture starts as.
    let veil = in.glow_and_cover.rgb * sqrt(clear) + in.mist * (1.0 - clear) * (1.0 - depth * depth);
    return vec4f(veil, clear * in.uv_and_exposure.z);
}

// How much of a texel the coat covers.
fn coated(pattern: f32, cover: f32) -> f32 {
    return saturate((pattern + cover - 1.0) * 12.0 + 0.5);
}

// 1 where the coat is ice, and 0 where it is paint.
fn iciness(grain: f32) -> f32 {
    return f32(grain < 1.5);
}

