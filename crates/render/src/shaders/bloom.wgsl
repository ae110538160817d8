// The steps that make the veil: light that is laid over the scene, and in `a` how much of the scene it replaces.

const BLOOM = select(0.2, 0.24, IS_FINE);
const STREAK_TAPS = select(8, 16, IS_FINE);

fn read_around(uv: vec2f, reach: vec2f) -> mat4x4f {
    let other = vec2f(reach.x, -reach.y);
    return mat4x4f(read(uv - reach), read(uv + reach), read(uv - other), read(uv + other));
}

fn mean_around(uv: vec2f, reach: vec2f) -> vec4f {
    return read_around(uv, reach) * vec4f(0.25);
}

// The light that blooms from a texel of the first level.
fn bright(texel: vec4f) -> vec3f {
    let peak = max(max(texel.r, texel.g), max(texel.b, 0.01));
    let squared = peak * peak;
    return texel.rgb * select(texel.rgb * texel.a / squared, vec3f(squared / (squared + 0.7 + 9.0 * lens.daylight)), IS_FINE);
}

// Makes the first level from the scene. If that is in display values, `a` is a guess at the light that was too bright for them.
@fragment
fn gather(in: Fragment) -> @location(0) vec4f {
    let taps = read_around(in.uv, in.texel);
    let channels = transpose(taps);
    let peaks = saturate(max(channels[0], max(channels[1], channels[2])) * 2.2 - 1.2);
    // Bounded, so that no one pixel can flood the picture.
    return vec4f(clamp((taps * vec4f(0.25)).rgb, vec3f(0.0), vec3f(40.0)), dot(peaks * peaks, peaks));
}

@fragment
fn brights(in: Fragment) -> @location(0) vec4f {
    return vec4f(bright(mean_around(in.uv, in.texel * 0.75)), 0.0);
}

@fragment
fn shrink(in: Fragment) -> @location(0) vec4f {
    return mean_around(in.uv, in.texel * 0.75) * 0.93;
}

// Smears the glow around the sun outward, so that whatever stands before it casts a shadow on the dust.
@fragment
fn shafts(in: Fragment) -> @location(0) vec4f {
    let away = in.uv - lens.sun_uv;
    let apart = length(away * vec2f(in.texel.y / in.texel.x, 1.0)) + 1e-4;
    let stride = away * min(0.3 / apart, 1.0) / f32(2 * STREAK_TAPS);
    var sum = vec3f(0.0);
    for (var i = 0; i < 2 * STREAK_TAPS; i++) {
        let seen = read(lens.sun_uv + stride * (f32(i) + 0.5)).rgb;
        sum += select(seen * seen * seen * 1.2, min(seen, vec3f(1.2)), IS_FINE);
    }
    return vec4f(sum / f32(2 * STREAK_TAPS) * vec3f(1.0, 0.8, 0.6) * lens.shafts * 2.6 * exp(-apart * 4.5), 0.0);
}

// The bloom, and a share of a blurred scene.
fn veil_of(uv: vec2f, blurred: vec3f, share: f32) -> vec4f {
    let bloom = (read_overlay(uv).rgb + bright(read(uv)) * 0.6) * BLOOM;
    if IS_FINE {
        return vec4f(bloom + blurred * share, share);
    }
    let glow = added(bloom);
    let kept = (1.0 - dot(glow, vec3f(0.33))) * (1.0 - 0.4 * off_centre(uv));
    return vec4f(glow + blurred * share * kept, 1.0 - kept * (1.0 - share));
}

@fragment
fn veil(in: Fragment) -> @location(0) vec4f {
    return veil_of(in.uv, vec3f(0.0), 0.0);
}

// The middle, where the pilot aims and the ship flies, stays sharp.
@fragment
fn veil_and_blur(in: Fragment) -> @location(0) vec4f {
    let share = smoothstep(0.17, 0.5, length((in.uv - vec2f(0.5, 0.56)) * vec2f(1.0, 0.8)));
    let stride = (in.uv - 0.5) * lens.blur * (0.04 + 0.07 * share) / f32(STREAK_TAPS);
    let first = in.uv + stride * (grain(in.pixel.xy) * 0.4 + f32(STREAK_TAPS) * 0.25);
    var sum = vec3f(0.0);
    for (var i = 0; i < STREAK_TAPS; i++) {
        sum += min(read(first - stride * f32(i)).rgb, vec3f(1.5));
    }
    return veil_of(in.uv, sum / f32(STREAK_TAPS), share * min(lens.blur * 1.6, 0.92));
}

