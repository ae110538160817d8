// The sky, as display values.

// The pole of the great circle that the nebula lies along.
const GALAXY = vec3f(0.48, 0.83, -0.284);

// Its light in `rgb`, and in `a` how much starlight its dust lets through.
fn nebula(direction: vec3f) -> vec4f {
    let warp = noise(direction * 2.1 + 3.0).xyz * 0.11 + noise(TWIST * direction * 5.3).xyz * 0.04;
    let at = direction * 2.4 + warp;
    let off_plane = dot(direction + warp * 0.3, GALAXY);
    let band = exp(-off_plane * off_plane * 5.0);
    let gas = saturate(0.3 + 0.32 * band + 0.72 * clouds(at + 11.0, 7));
    let dust = smoothstep(-0.02, 0.4, clouds(at * 1.5 + 41.0, 6)) * (0.4 + 0.6 * band);
    let hue = smoothstep(-0.45, 0.45, noise(TWIST * direction * 1.7 + 20.0).w);
    let thin = mix(vec3f(0.02, 0.11, 0.3), vec3f(0.15, 0.03, 0.22), hue);
    let thick = mix(vec3f(0.09, 0.48, 0.56), vec3f(0.72, 0.2, 0.22), hue);
    let glow = thin * pow(gas, 2.6) * 0.8 + thick * pow(gas, 7.0) * 0.8;
    return vec4f(glow * (1.0 - 0.9 * dust), (0.5 + band) * (1.0 - 0.8 * dust));
}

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

fn sun(direction: vec3f) -> vec3f {
    let apart = length(direction - SUN);
    let rays = 1.0 + 0.22 * noise(normalize(direction - SUN * 0.999) * 7.0).w;
    let disc = 12.0 * (1.0 - smoothstep(0.016, 0.024, apart));
    let corona = 2.4 * exp(-apart * 26.0 / rays) + 0.3 * exp(-apart * 6.5 / rays);
    return vec3f(1.0, 0.68, 0.38) * (disc + corona);
}

@fragment
fn fragment(texel: Texel) -> @location(0) vec4f {
    let direction = normalize(texel.point);
    let texel_size = length(dpdx(direction));
    let cloud = nebula(direction);
    let size = max(texel_size * 0.55, 0.0007);
    let starlight = stars(direction, 110.0, size) * 0.3
        + stars(TWIST * direction, 42.0, size * 1.1) * 1.1
        + stars(direction * TWIST, 11.0, size * 1.7) * 4.0;
    var light = vec3f(0.0012, 0.0016, 0.004) + cloud.rgb + starlight * cloud.a + sun(direction);
    light = with_planet(light, direction, texel_size) + haze(direction) * 0.7;
    let dither = (random(vec3f(texel.pixel.xy, 0.0)).x - 0.5) / 255.0;
    return vec4f(develop(light) + dither, 1.0);
}
