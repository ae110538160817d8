// A planet's air. Colours are linear.

@group(1) @binding(0) var<uniform> day: Day;
@group(1) @binding(1) var repeating: sampler;
@group(1) @binding(2) var comparing: sampler_comparison;
@group(1) @binding(3) var grains: texture_2d_array<f32>;
@group(1) @binding(4) var clouds: texture_2d<f32>;
@group(1) @binding(5) var shadows: texture_depth_2d;

// From 0 to 1 over the scene's period, for scrolling a texture by whole tiles.
fn cycle() -> f32 {
    return frame.time / 628.31853;
}

// The clear sky in a direction, which is also what far things fade into.
fn air(direction: vec3f) -> vec3f {
    let low = 1.0 - saturate(direction.y);
    let thick = low * low * low * low;
    let sunward = dot(direction, day.sun) * 0.5 + 0.5;
    let near_sun = sunward * sunward * sunward;
    return mix(day.zenith, day.horizon, thick * (0.45 + 0.55 * low * low)) + day.glare * near_sun * near_sun * (0.18 + 0.6 * thick);
}

// How much of something the haze hides.
fn haziness(distance: f32) -> f32 {
    return saturate(distance / (distance + day.clearness) + distance * distance * 4e-8);
}

