// The nebula, the stars and the sun, in four bytes. `sky.wgsl` decodes them.

@group(0) @binding(0) var smooth_sampler: sampler;
@group(0) @binding(1) var nebula: texture_2d_array<f32>;

// At most one star in each cell of a lattice. `size` is a star's radius in radians.
fn stars(direction: vec3f, cells: f32, size: f32) -> vec3f {
    let cell = floor(direction * cells);
    let dice = random(cell);
    let star = cell + 0.3 + 0.4 * dice.xyz;
    // Only a star close to the sphere is sure to lie wholly in its cell.
    let present = step(abs(length(star) - cells), 0.12);
    let apart = length(normalize(star) - direction) / size;
    let halo = 0.012 * saturate(1.0 - apart * size * cells / 0.18) / (1.0 + 0.1 * apart * apart);
    let tint = mix(vec3f(1.0, 0.7, 0.45), vec3f(0.6, 0.78, 1.0), saturate(fract(dice.x * 37.0) * 1.6));
    return tint * present * (0.04 + pow(dice.w, 5.0)) * (exp(-apart * apart) + halo);
}

@fragment
fn fragment(texel: Texel) -> @location(0) vec4f {
    let direction = normalize(texel.point);
    let cloud = textureSampleLevel(nebula, smooth_sampler, texel.uv, texel.face, 0.0);
    let size = max(length(dpdx(direction)) * 0.52, 0.00055);
    let starlight = stars(direction, 110.0, size) * 0.35
        + stars(TWIST * direction, 42.0, size) * 1.5
        + stars(direction * TWIST, 11.0, size * 1.2) * 8.0;
    let sun = vec3f(56.0, 42.0, 26.0) * (1.0 - smoothstep(0.014, 0.024, length(direction - SUN)));
    let light = cloud.rgb + starlight * cloud.a + sun;
    let excess = max(max(light.r, light.g), max(light.b, 1.0));
    return vec4f(stored(light / select(1.0, excess, IS_FINE)) + dither(texel.pixel.xy), sqrt((excess - 1.0) / 63.0));
}
