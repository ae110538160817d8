// The ringed planet, ray-traced in units of its own radius.

const PLANET = vec3f(2.0, 0.82, -3.7);
const POLE = vec3f(-0.3714, 0.9092, 0.1883);
const RINGS = vec2f(1.3, 2.25);

// How solid the rings are at a distance from the planet's centre.
fn ring_cover(radius: f32) -> f32 {
    let grooves = 0.62 + 0.75 * clouds(vec3f(radius * 9.0, 0.3, 0.7), 4);
    let gap = smoothstep(0.02, 0.045, abs(radius - 1.88));
    let edges = smoothstep(RINGS.x, RINGS.x + 0.16, radius) * (1.0 - smoothstep(RINGS.y - 0.04, RINGS.y, radius));
    return saturate(grooves * gap * edges);
}

fn globe(normal: vec3f, direction: vec3f) -> vec3f {
    let latitude = dot(normal, POLE);
    let swirl = clouds((normal + POLE * latitude * 3.0) * 3.5, 4);
    let band = clouds(vec3f(latitude * 7.0 + swirl * 0.45, 2.5, 1.5), 4);
    var albedo = mix(vec3f(0.36, 0.15, 0.07), vec3f(0.68, 0.52, 0.33), smoothstep(-0.35, 0.25, band));
    albedo = mix(albedo, vec3f(0.16, 0.25, 0.33), smoothstep(0.5, 1.0, abs(latitude)));
    let to_rings = -latitude / dot(SUN, POLE);
    let shadow = select(0.0, ring_cover(length(normal + SUN * to_rings)), to_rings > 0.0);
    let day = dot(normal, SUN);
    let limb = pow(1.0 - saturate(dot(normal, -direction)), 3.0);
    let air = vec3f(0.25, 0.5, 0.95) * limb * (0.05 + smoothstep(-0.3, 0.5, day));
    let sunlit = SUNLIGHT * 0.52 * max(day, 0.0) * smoothstep(0.0, 0.25, day) * (1.0 - 0.8 * shadow);
    return albedo * (sunlit + vec3f(0.008, 0.014, 0.028)) + air * 0.6;
}

// Lays the planet over the light that comes from behind it.
fn with_planet(behind: vec3f, direction: vec3f, texel_size: f32) -> vec3f {
    let along = dot(direction, PLANET);
    let offset = direction * along - PLANET;
    let miss = length(offset);
    if along < 0.0 || miss > RINGS.y {
        return behind;
    }
    let depth = sqrt(max(1.0 - miss * miss, 0.0));
    let halo = exp(-max(miss - 1.0, 0.0) * 45.0) * (0.04 + smoothstep(-0.3, 0.6, dot(offset / miss, SUN)));
    let solid = saturate((1.0 - miss) / (texel_size * along * 1.5));
    var light = behind + vec3f(0.15, 0.3, 0.6) * halo * 0.6;
    light = mix(light, globe(normalize(offset - direction * depth), direction), solid);

    let to_plane = dot(PLANET, POLE) / dot(direction, POLE);
    let on_plane = direction * to_plane - PLANET;
    let radius = min(length(on_plane), 3.0);
    let sunward = dot(on_plane, SUN);
    let lit = select(smoothstep(0.96, 1.03, length(on_plane - SUN * sunward)), 1.0, sunward > 0.0);
    let tint = mix(vec3f(0.42, 0.27, 0.16), vec3f(0.45, 0.42, 0.4), smoothstep(1.4, 2.1, radius));
    let hidden = select(0.0, solid, to_plane > along - depth);
    return mix(light, tint * (0.02 + 0.8 * lit), ring_cover(radius) * (1.0 - hidden) * 0.9);
}

