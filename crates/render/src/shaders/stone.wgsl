// What near and far asteroids share.

// The lightness below which the surface is a crack.
const CRACK = 0.34;
const SHININESS = 7.0;

struct Instance {
    @location(2) orientation: vec4f,
    @location(3) sphere: vec4f,
    @location(4) tint_and_depth: vec4f,
    // Its shape, the glow of its cracks, and its opacity.
    @location(5) look: vec3f,
}

// A shape's normal and radius in a direction. `rocks/atlas.rs` writes them.
fn shape_at(shape: f32, direction: vec3f) -> vec4f {
    let on = direction / dot(abs(direction), vec3f(1.0));
    let unfolded = on.xy + select(vec2f(-1.0), vec2f(1.0), on.xy >= vec2f(0.0)) * max(-on.z, 0.0);
    let uv = (unfolded * (0.5 - 0.5 / TILE) + vec2f(shape + 0.5, 0.5)) * vec2f(1.0 / SHAPES, 1.0);
    let texel = textureSampleLevel(rock_shapes, smooth_sampler, uv, 0.0);
    return vec4f(texel.xyz * 2.0 - 1.0, mix(MIN_RADIUS, MAX_RADIUS, texel.w));
}

// How much of the haze's light a surface has, before it and as the sheen of a backlit rim.
fn veiled(normal: vec3f, direction: vec3f, hazy: f32) -> f32 {
    let edge = saturate(1.0 + dot(normal, direction));
    return mix(edge * edge * 0.45, 1.0, hazy);
}

// The albedo, dimmed by haze, and the opacity.
fn tint_of(rock: Instance) -> vec4f {
    return vec4f(rock.tint_and_depth.rgb * (1.0 - haziness(rock.tint_and_depth.w)), rock.look.z);
}

// A corner of an asteroid's mesh.
struct Ground {
    world: vec3f,
    normal: vec3f,
    own_normal: vec3f,
    // Below 1 toward the night side, where bumps are in the asteroid's own shadow.
    daylight: f32,
    // The texture coordinate, the face, and the glow of the cracks.
    texel: vec4f,
    veil: vec3f,
}

fn ground(rock: Instance, outward: vec3f, texel: vec3f) -> Ground {
    let shape = shape_at(rock.look.x, outward);
    let world = rock.sphere.xyz + rotate(rock.orientation, outward) * shape.w * rock.sphere.w;
    let direction = normalize(world);
    let normal = rotate(rock.orientation, shape.xyz);
    let hazy = haziness(rock.tint_and_depth.w);
    let embers = rock.look.y * (1.0 - hazy) * (0.8 + 0.25 * sin(frame.time * 1.3 + rock.sphere.w));
    let veil = haze(direction) * veiled(normal, direction, hazy);
    return Ground(world, normal, shape.xyz, dot(normal, SUN) * 4.0 + 0.8, vec4f(texel.xy, texel.z + 0.5, embers), veil);
}

// The light that leaves the baked surface.
fn stone(reflected: vec3f, lightness: f32, embers: f32) -> vec3f {
    let opened = saturate(1.0 - lightness / CRACK);
    let core = opened * opened * opened;
    return reflected * max(lightness, 0.26) * 1.5 + vec3f(0.5 * opened + 4.0 * core, 0.04 * opened + 1.3 * core, 0.12 * core) * embers;
}

