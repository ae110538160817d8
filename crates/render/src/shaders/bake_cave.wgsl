// A cave's grains, each of which repeats without a seam: the slope in `rg`, the lightness in `b`, and in `a` the
// pattern, whose highest parts a coat covers first.

fn wrapped(cell: vec2f, period: vec2f) -> vec2f {
    return cell - floor((cell + 0.5) / period) * period;
}

// Value noise from -1 to 1 in `z`, and its gradient in `xy`. It has `period` cells across the texture.
fn swell(uv: vec2f, period: vec2f) -> vec3f {
    let f = fract(uv * period);
    let blend = f * f * (3.0 - 2.0 * f);
    let low = vec2u(wrapped(floor(uv * period), period)) * STRIDES.xy;
    let high = vec2u(wrapped(floor(uv * period) + 1.0, period)) * STRIDES.xy;
    let corners = hash(vec4u(low.x, high.x, low.x, high.x) + vec4u(low.yy, high.yy) + u32(period.x) * STRIDES.z);
    let edge = mix(corners.xy, corners.zw, blend.y);
    let slope = vec2f(edge.y - edge.x, mix(corners.z - corners.x, corners.w - corners.y, blend.x));
    return vec3f(slope * 12.0 * f * (1.0 - f), mix(edge.x, edge.y, blend.x) * 2.0 - 1.0);
}

// How much of a detail of this period a level keeps. Leaving out what is finer than a texel is what filters it.
fn kept(period: f32, blur: f32) -> f32 {
    return saturate(1.5 - period * blur * 2.5);
}

fn rough(uv: vec2f, first: vec2f, blur: f32) -> vec3f {
    var sum = vec3f(0.0);
    var period = first;
    var weight = 0.5;
    for (var octave = 0; octave < 5; octave++) {
        sum += swell(uv, period) * vec3f(0.2, 0.2, weight) * kept(period.y, blur);
        period = period * 2.0 + 1.0;
        weight *= 0.62;
    }
    return sum;
}

// The cell of a mosaic that a point is in.
struct Shard {
    dice: vec4f,
    // From its middle, and how far from its edge, in cells.
    offset: vec2f,
    inset: f32,
    // The way to that edge.
    out: vec2f,
}

fn shard(uv: vec2f, period: vec2f) -> Shard {
    let at = uv * period;
    var dice = vec4f(0.0);
    var nearest = vec3f(9.0);
    var second = vec3f(9.0);
    for (var i = 0; i < 9; i++) {
        let cell = floor(at) + vec2f(f32(i % 3), f32(i / 3)) - 1.0;
        let thrown = random(vec3f(wrapped(cell, period), period.x));
        let offset = at - cell - thrown.xy;
        let this_one = vec3f(offset, length(offset));
        let is_nearest = this_one.z < nearest.z;
        second = select(select(second, this_one, this_one.z < second.z), nearest, is_nearest);
        dice = select(dice, fract(thrown * 37.0), is_nearest);
        nearest = select(nearest, this_one, is_nearest);
    }
    return Shard(dice, nearest.xy, second.z - nearest.z, normalize(nearest.xy - second.xy));
}

// Slope, lightness about 1, and pattern. Blasted rock is facets upon facets, some with a crack between.
fn rock(uv: vec2f, blur: f32) -> vec4f {
    let grit = rough(uv, vec2f(11.0, 15.0), blur);
    let bend = swell(uv, vec2f(4.0, 3.0));
    let at = uv + vec2f(0.011, 0.008) * grit.z + vec2f(0.0, 0.035) * bend.z;
    var slope = grit.xy * 0.42;
    var lightness = 1.0 + 0.3 * grit.z + 0.2 * swell(at, vec2f(2.0, 26.0)).z * kept(26.0, blur);
    var period = vec2f(4.0, 9.0);
    var vein = 0.0;
    for (var octave = 0; octave < 3; octave++) {
        let piece = shard(at, period);
        let strength = kept(period.y * 2.0, blur) * (1.0 - 0.24 * f32(octave));
        let open = saturate(swell(uv, period + 1.0).z * 1.4 + 0.55) * strength;
        let width = max(0.06, period.y * blur * 2.0);
        slope += (piece.dice.xy - 0.5) * 0.75 * strength - piece.out * saturate(1.0 - piece.inset * 4.5) * open * 0.7;
        lightness *= (1.0 + (piece.dice.z - 0.5) * 0.45 * strength) * (1.0 - 0.8 * saturate(1.0 - piece.inset / width) * open * sqrt(0.06 / width));
        vein += (piece.dice.w - 0.5) * 0.13 * strength;
        period = floor(period * vec2f(2.8, 2.3));
    }
    let seam = abs(swell(at + vec2f(at.y, 0.0), vec2f(3.0, 4.0)).z + 0.22 * grit.z + vein);
    return vec4f(slope, lightness, 1.0 - sqrt(seam) * 0.85);
}

fn gravel(uv: vec2f, blur: f32) -> vec4f {
    let grit = rough(uv, vec2f(9.0), blur);
    let wet = 0.5 + 0.42 * swell(uv, vec2f(3.0)).z + 0.2 * grit.z;
    var slope = grit.xy * 0.3;
    var lightness = 1.0 + 0.35 * grit.z;
    for (var period = 43.0; period > 10.0; period -= 29.0) {
        let stone = shard(uv + grit.z * 0.006, vec2f(period));
        let size = min(stone.inset * 5.0 - 0.3, (stone.dice.z * 0.75 - 0.1 - length(stone.offset)) * 9.0);
        let on = saturate(size * 3.0) * kept(period * 2.0, blur);
        slope = mix(slope, slope + (stone.dice.xy - 0.5) * 0.7 - stone.out * saturate(1.2 - size) * 1.1, on);
        lightness *= mix(1.0 - 0.45 * saturate(size + 1.0) * kept(period * 2.0, blur), 0.7 + 0.7 * stone.dice.w, on);
    }
    return vec4f(slope * saturate(6.2 - wet * 7.5), lightness, wet);
}

// From 0 to 1 and back, so many times across the texture. It is a half where that is too fine to show.
fn wave(along: f32, period: f32, blur: f32) -> f32 {
    return mix(0.5, abs(fract(along * period) * 2.0 - 1.0), kept(period, blur));
}

fn panels(uv: vec2f, blur: f32) -> vec4f {
    let grime = rough(uv, vec2f(5.0), blur);
    let within = fract(uv * vec2f(3.0, 4.0)) - 0.5;
    let inset = (0.5 - abs(within)) / vec2f(3.0, 4.0);
    let seam = saturate((0.004 - min(inset.x, inset.y)) / blur + 0.5) * min(0.008 / blur, 1.0);
    let bevel = -sign(within) * saturate((0.014 - inset) * 150.0) * kept(50.0, blur);
    let rivet = (inset - 0.032) * sign(within) * 80.0;
    let on_rivet = f32(length(rivet) < 1.0) * kept(60.0, blur);
    let panel = random(vec3f(floor(uv * vec2f(3.0, 4.0)), 5.0)).x;
    let lightness = (0.82 + 0.3 * panel + 0.45 * grime.z) * (1.0 - 0.7 * seam);
    return vec4f(bevel * 0.6 + rivet * on_rivet + grime.xy * 0.08, lightness, wave(uv.x + uv.y, 4.0, blur) + 0.06 * grime.z);
}

// It runs along the first axis.
fn grating(uv: vec2f, blur: f32) -> vec4f {
    let plate = panels(uv, blur);
    let out = abs(uv.y - 0.5);
    let slat = wave(uv.x, 10.0, blur);
    let rail = saturate((0.022 - abs(out - 0.2)) / blur + 0.5);
    let gaps = f32(out < 0.26) * (1.0 - rail);
    let slope = vec2f(sin(uv.x * 62.832) * 0.6 * kept(10.0, blur), 0.0);
    let lightness = mix(plate.b + rail * 0.9, plate.b * (0.12 + saturate(slat * 4.0 - 1.6)), gaps);
    let kerb = f32(out > 0.37);
    return vec4f(mix(plate.xy * (1.0 - rail), slope, gaps), lightness * mix(1.0, mix(0.2, 1.0, saturate(plate.a * 12.0 - 5.5)), kerb), plate.a * kerb);
}

@fragment
fn fragment(texel: Texel) -> @location(0) vec4f {
    let blur = dpdx(texel.uv.x);
    var grain: vec4f;
    switch texel.face {
        case 0u: { grain = rock(texel.uv, blur); }
        case 1u: { grain = gravel(texel.uv, blur); }
        case 2u: { grain = panels(texel.uv, blur); }
        default: { grain = grating(texel.uv, blur); }
    }
    return vec4f(grain.xy / 2.6 + 0.5, grain.z * 0.5, grain.w);
}
