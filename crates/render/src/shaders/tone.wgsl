// From linear light to what a display shows. A fine preset does that last of all. The other has no time for a float
// picture or a pass over it, so each shader does it for itself.

// The light of a typical dark pixel.
const SHADOW = 0.035;

// A filmic curve, then a gamma of 2. Part of it keeps the hue, so that the teams' colours hold however bright they are.
fn tone(light: vec3f) -> vec3f {
    let x = vec4f(light, max(max(light.r, light.g), light.b));
    let gain = (2.4 * x + 0.15) / (x * (2.3 * x + 1.1) + 0.48);
    return sqrt(light * mix(gain.rgb, vec3f(gain.a), 0.35) + saturate(x.a * 0.025 - 0.03));
}

// What a surface writes to the scene.
fn shown(light: vec3f) -> vec3f {
    return select(tone(max(light, vec3f(0.0))), light, IS_FINE);
}

// What a glow writes: the light to add or, in display values, the share of the way to white that it lifts a dark pixel.
fn added(light: vec3f) -> vec3f {
    let dark = tone(vec3f(SHADOW));
    return select(saturate((tone(light + SHADOW) - dark) / (1.0 - dark)), light, IS_FINE);
}

// How the sky keeps a light in bytes.
fn stored(light: vec3f) -> vec3f {
    return select(tone(light), sqrt(light), IS_FINE);
}

