// The ringed planet, ray-traced in units of its own radius, on a rectangle that just holds it.

const PLANET = vec3f(2.0, 0.82, -3.7);
const POLE = vec3f(-0.3714, 0.9092, 0.1883);
const RINGS = vec2f(1.3, 2.25);

struct Texel {
    @builtin(position) pixel: vec4f,
    @location(0) point: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Texel {
    let wide = normalize(cross(PLANET, POLE));
    let corner = corner_of(index) * 2.0 - 1.0;
    let point = PLANET + wide * corner.x * 2.8 + normalize(cross(wide, PLANET)) * corner.y * 1.3;
    let on_face = off_cube(index / 6u, point);
    return Texel(vec4f(on_face.x, -on_face.y, 0.0, on_face.z), point);
}

// How solid the rings are at a distance from the planet's centre.
fn ring_cover(radius: f32) -> f32 {
    let grooves = 0.62 + 0.75 * clouds(vec3f(radius * 11.0, 0.3, 0.7), 5);
    let gap = smoothstep(0.02, 0.045, abs(radius - 1.88));
    let edges = smoothstep(RINGS.x, RINGS.x + 0.16, radius) * (1.0 - smoothstep(RINGS.y - 0.04, RINGS.y, radius));
    return saturate(grooves * gap * edges);
}

fn globe(normal: vec3f, direction: vec3f) -> vec3f {
    let latitude = dot(normal, POLE);
    let swirl = clouds((normal + POLE * latitude * 3.0) * 3.5, 4);
    let band = clouds(vec3f(latitude * 7.0 + swirl * 0.45, 2.5, 1.5), 4);
    var albedo = mix(vec3f(0.34, 0.11, 0.05), vec3f(0.7, 0.5, 0.3), smoothstep(-0.35, 0.25, band));
    albedo = mix(albedo, vec3f(0.16, 0.25, 0.33), smoothstep(0.5, 1.0, abs(latitude)));
    let to_rings = -latitude / dot(SUN, POLE);
    let shadow = select(0.0, ring_cover(length(normal + SUN * to_rings)), to_rings > 0.0);
    let day = dot(normal, SUN);
    let limb = pow(1.0 - saturate(dot(normal, -direction)), 3.0);
    let air = vec3f(0.25, 0.5, 0.95) * limb * (0.05 + smoothstep(-0.3, 0.5, day));
    let sunlit = SUNLIGHT * 0.45 * max(day, 0.0) * smoothstep(0.0, 0.25, day) * (1.0 - 0.8 * shadow);
    return albedo * (sunlit + vec3f(0.014, 0.026, 0.06)) + air * 0.7;
}

// Encoded as the sky is, and multiplied by its opacity.
@fragment
fn fragment(texel: Texel) -> @location(0) vec4f {
    let direction = normalize(texel.point);
    let along = dot(direction, PLANET);
    let offset = direction * along - PLANET;
    let miss = length(offset);
    let depth = sqrt(max(1.0 - miss * miss, 0.0));
    let solid = saturate((1.0 - miss) / (length(dpdx(direction)) * along * 1.5));
    let halo = exp(-max(miss - 1.0, 0.0) * 40.0) * (0.15 + smoothstep(-0.3, 0.6, dot(offset / miss, SUN)));
    let veil = haze(direction) * 0.5;
    let ball = stored(globe(normalize(offset - direction * depth), direction) + veil);
    let body = mix(vec4f(0.3, 0.48, 0.8, 0.6) * halo * 0.8, vec4f(ball, 1.0), solid);

    let to_plane = dot(PLANET, POLE) / dot(direction, POLE);
    let on_plane = direction * to_plane - PLANET;
    let radius = min(length(on_plane), 3.0);
    let sunward = dot(on_plane, SUN);
    let lit = select(smoothstep(0.96, 1.03, length(on_plane - SUN * sunward)), 1.0, sunward > 0.0);
    let tint = mix(vec3f(0.6, 0.3, 0.14), vec3f(0.5, 0.44, 0.42), smoothstep(1.4, 2.2, radius));
    let hidden = select(0.0, solid, to_plane > along - depth);
    let rings = vec4f(stored(tint * (0.02 + 0.85 * lit) + veil), 1.0);
    return mix(body, rings, ring_cover(radius) * (1.0 - hidden) * 0.92) + vec4f(vec3f(dither(texel.pixel.xy) * solid), 0.0);
}
