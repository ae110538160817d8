// The shadow map, which keeps what is nearest the sun.

@group(0) @binding(0) var<uniform> day: Day;

@vertex
fn vertex(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return day.shadow_from_island * vec4f(position, 1.0);
}
