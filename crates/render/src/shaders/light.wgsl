// The light of the belt, shared by the sky and by what stands before it. Colours are linear.

const SUNLIGHT = vec3f(3.3, 2.65, 2.0);
// The way to the brightest of the nebula.
const SKYLIGHT = vec3f(0.7, 0.45, -0.55);

// Sunlit dust, thickest in the belt's plane and brightest toward the sun.
fn haze(direction: vec3f) -> vec3f {
    let sunward = dot(direction, SUN) * 0.5 + 0.5;
    let s2 = sunward * sunward;
    let thickness = 1.0 / (1.0 + 9.0 * direction.y * direction.y);
    let tint = mix(vec3f(0.008, 0.028, 0.066), vec3f(0.2, 0.075, 0.03), s2 * s2 * s2 * s2);
    return tint * (0.12 + 0.88 * thickness);
}

// How much haze lies before something, where `depth` is 1 at the limit of sight.
fn haziness(depth: f32) -> f32 {
    return min(depth * depth * (2.5 - 1.6 * depth), 1.0);
}

// The nebula as a light: blue from the side away from the sun, and a little violet from below.
fn ambient(normal: vec3f) -> vec3f {
    let cool = max(dot(normal, SKYLIGHT) * 0.7 + 0.3, 0.0);
    let warm = max(dot(normal, vec3f(0.1, -0.8, 0.6)), 0.0);
    return vec3f(0.035, 0.042, 0.07) + vec3f(0.06, 0.2, 0.42) * cool * cool + vec3f(0.13, 0.035, 0.11) * warm;
}

