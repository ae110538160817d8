// The surface that all asteroids share: its slope in `rgb`, and its lightness in `a`.

// At most one crater in each cell of a lattice, wholly inside it: the slope, and the change in shade.
fn crater(point: vec3f) -> vec4f {
    let dice = random(floor(point));
    let radius = 0.1 + 0.24 * dice.w * dice.w;
    let offset = fract(point) - 0.5 - (dice.xyz - 0.5) * (1.0 - 2.9 * radius);
    let across = length(offset) / radius;
    let bowl = across * across * (1.0 - smoothstep(0.88, 1.03, across));
    let rim = smoothstep(0.92, 1.06, across) * (1.0 - smoothstep(1.0, 1.45, across));
    let shade = 0.1 * rim - 0.12 * (1.0 - smoothstep(0.6, 1.0, across));
    return vec4f(normalize(offset) * (0.85 * bowl - 0.35 * rim), shade);
}

@fragment
fn fragment(texel: Texel) -> @location(0) vec4f {
    let direction = normalize(texel.point);
    let texel_size = length(dpdx(direction));
    let rough = 0.8 + 0.55 * noise(direction * 2.3 + 9.0).w;
    var basis = TWIST;
    var frequency = 3.4;
    var sum = vec4f(0.0);
    for (var octave = 0; octave < 8; octave++) {
        // Leaving out what is finer than a texel is what filters the smaller levels.
        let kept = saturate(1.6 - frequency * texel_size * 2.6);
        let point = basis * direction * frequency + f32(octave) * 7.3;
        let bump = noise(point);
        // Folding the coarse octaves gives ridges and cracks.
        let fold = select(1.0, -clamp(bump.w * 9.0, -1.0, 1.0), octave < 4);
        let pit = crater(point * 0.7) * saturate(1.5 - frequency * texel_size * 5.0);
        let slope = bump.xyz * fold * 0.105 * rough + pit.xyz * 0.8;
        sum += kept * vec4f(slope * basis, bump.w * 0.085 + pit.w);
        basis = TWIST * basis;
        frequency *= 1.93;
    }
    let slope = sum.xyz - direction * dot(sum.xyz, direction);
    // Cracks, in patches. They alone are darker than `CRACK` in `stone.wgsl`.
    let width = max(0.2, texel_size * 12.0);
    let crack = saturate(1.0 - abs(noise(direction * 2.9 + 3.0).w + sum.w * 0.35) / width);
    let cracked = crack * crack * smoothstep(0.6, 1.0, rough) * sqrt(0.2 / width);
    return vec4f(slope * 0.4 + 0.5, mix(max(sum.w + 0.5, 0.34), 0.0, cracked));
}
