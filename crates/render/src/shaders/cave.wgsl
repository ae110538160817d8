// What every shader in a cave is given, and the cave's fog and headlight.

struct Air {
    corner: vec3f,
    ahead: vec3f,
}

struct Fixed {
    // From the cave's corner.
    place: vec3f,
    // Four bytes: its colour, and a sixteenth of its power.
    light: u32,
}

@group(1) @binding(0) var<uniform> air: Air;
@group(1) @binding(1) var<uniform> fixed_lights: array<Fixed, MOST_LIGHTS>;
@group(1) @binding(2) var repeating_sampler: sampler;
@group(1) @binding(3) var grains: texture_2d_array<f32>;

// The fog's light before a hull, in any region.
fn haze(direction: vec3f) -> vec3f {
    return vec3f(0.02, 0.025, 0.035);
}

// How much fog lies before something, where `depth` is 1 at the limit of sight.
fn haziness(depth: f32) -> f32 {
    return 1.0 - exp(-2.4 * depth) * saturate((1.0 - depth) * 4.0);
}

// A soft cone from the eye.
fn headlight(direction: vec3f, distance: f32) -> vec3f {
    let cone = saturate(dot(direction, air.ahead) * 2.2 - 1.2);
    return vec3f(0.8, 0.78, 0.75) * (0.08 + cone * cone) / (1.0 + distance * distance * 0.0007);
}

