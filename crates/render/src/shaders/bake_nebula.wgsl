// All that is smooth in the sky: its light in `rgb`, and in `a` how much starlight its dust lets through.

// The pole of the great circle that the nebula lies along.
const GALAXY = vec3f(0.42, 0.88, -0.22);

fn corona(direction: vec3f) -> vec3f {
    let apart = length(direction - SUN);
    let rays = 1.0 + 0.25 * noise(normalize(direction - SUN * 0.999) * 7.0).w;
    return vec3f(1.0, 0.55, 0.24) * (2.6 * exp(-apart * 28.0 / rays) + 0.3 * exp(-apart * 6.5 / rays));
}

@fragment
fn fragment(texel: Texel) -> @location(0) vec4f {
    let direction = normalize(texel.point);
    let warp = noise(direction * 2.1 + 3.0).xyz * 0.12 + noise(TWIST * direction * 5.3).xyz * 0.045;
    let at = direction * 2.4 + warp;
    let off_plane = dot(direction + warp * 0.3, GALAXY);
    let band = exp(-off_plane * off_plane * 4.5);
    let gas = max(0.3 + 0.36 * band + 0.72 * clouds(at + 11.0, 7), 0.0);
    let soot = clouds(at * 1.5 + 41.0, 7);
    let dust = smoothstep(0.02, 0.3, soot) * (0.45 + 0.55 * band);
    // Gas glows brightest where it meets the dust.
    let front = exp(-abs(soot - 0.02) * 11.0);
    let hue = smoothstep(-0.4, 0.4, noise(TWIST * direction * 1.7 + 20.0).w);
    let thin = mix(vec3f(0.012, 0.1, 0.32), vec3f(0.17, 0.02, 0.24), hue);
    let thick = mix(vec3f(0.06, 0.55, 0.62), vec3f(0.95, 0.22, 0.17), hue);
    let dense = min(gas, 1.02);
    let glow = thin * pow(gas, 2.8) * 0.9 + thick * pow(dense, 6.5) * (0.5 + 0.8 * front);
    let light = vec3f(0.001, 0.0014, 0.004) + glow * (1.0 - 0.93 * dust) + corona(direction) + haze(direction) * 0.55;
    return vec4f(light, (0.5 + band) * (1.0 - 0.8 * dust));
}
