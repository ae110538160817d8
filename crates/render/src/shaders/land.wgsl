// Everything solid on a planet. Each corner is lit twice, in the sun and out of it, and a pixel only picks between them.

const WATER = 3.0;
const LAVA = 4.0;
const LEAVES = 7.0;
const LAMPLIGHT = vec3f(1.5, 0.85, 0.32);

struct Fragment {
    @builtin(position) clip: vec4f,
    // With how strongly the grain shows.
    @location(0) sunlit: vec4f,
    @location(1) shaded: vec3f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(flat, either) grain: u32,
    @location(4) in_map: vec3f,
    // For a fine preset's lamps.
    @location(5) world: vec3f,
    @location(6) normal: vec3f,
    @location(7) albedo: vec3f,
}

// Where a point is in its grain. Level ground and the sea have it laid on from above.
fn grain_uv(in: Corner, grain: f32) -> vec2f {
    let normal = in.normal.xyz;
    let across = normalize(vec3f(normal.z + 1e-4, 0.0, -normal.x));
    let upright = vec2f(dot(in.position, across), dot(in.position, cross(normal, across)));
    let metres = select(upright, in.position.xz, grain <= LAVA || abs(normal.y) > 0.98);
    let flow = select(0.0, select(3.0, 11.0, grain == WATER), grain == WATER || grain == LAVA);
    return metres / (in.traits.y * 255.0) + flow * cycle();
}

@vertex
fn vertex(in: Corner) -> Fragment {
    var world = in.position - day.eye;
    let distance = length(world);
    let direction = world / distance;
    let normal = in.normal.xyz;
    let grain = round(in.traits.x * 255.0);
    let gust = abs(fract(cycle() * 170.0 + (in.position.x + in.position.z) * 0.06) - 0.5) * 2.0;
    let sway = (gust * gust * (3.0 - 2.0 * gust) - 0.5) * mix(1.0, 0.35, in.traits.w);
    let sunk = in.traits.w * saturate(distance / day.cover_reach * 3.0 - 2.0) * 1.3;
    world += vec3f(sway, -sunk, sway * 0.5) * in.normal.w;

    let albedo = in.colour.rgb * in.colour.rgb;
    let facing = dot(normal, day.sun);
    // The sky is a little brighter on the sun's side, which keeps shapes apart in the shade.
    let around = mix(day.bounce, day.skylight, normal.y * 0.35 + 0.6) * (1.0 + 0.2 * facing);
    // Sunlight gets through leaves.
    let ambient = around + day.sunlight * select(0.0, 0.2 + 0.1 * normal.y + 0.08 * facing, grain == LEAVES);
    let glow = in.colour.a * in.colour.a * 7.0;
    let grazing = 1.0 - abs(direction.y);
    let mirror = select(0.0, 0.08 + 0.6 * grazing * grazing * grazing * grazing, grain == WATER);
    let mirrored = direction * vec3f(1.0, -1.0, 1.0);
    let glint = saturate(dot(mirrored, day.sun) * 5.0 - 4.0);
    let haze = haziness(distance) * (1.0 - 0.5 * in.colour.a * saturate(2.0 - distance / 1000.0));
    let sky = air(vec3f(direction.x, max(direction.y, 0.0) * 0.5 + mirror * 0.15 * (1.0 - haze), direction.z));
    let clear = (1.0 - haze) * (1.0 - mirror);
    let unlit = albedo * (ambient + glow + LAMPLIGHT * in.traits.z) * clear + sky * (1.0 - clear);
    let sun = day.sunlight * (albedo * saturate(facing * 1.1) * saturate(facing * 4.0) * clear + glint * glint * mirror * 2.0 * (1.0 - haze));
    let faded = saturate(distance / day.shadow_reach * 4.0 - 3.0);

    let in_map = day.shadow_from_island * vec4f(in.position + normal * day.texel * 2.0 + day.sun * 0.05, 1.0);
    return Fragment(
        frame.clip_from_world * vec4f(world, 1.0),
        vec4f(shown(unlit + sun), 1.0 - haze),
        shown(unlit + sun * faded),
        grain_uv(in, grain),
        u32(grain),
        vec3f(in_map.xy * vec2f(0.5, -0.5) + 0.5, in_map.z),
        world,
        normal,
        albedo,
    );
}

fn sunshine(at: vec3f, offset: vec2f) -> f32 {
    return textureSampleCompareLevel(shadows, comparing, at.xy + offset * day.texel_uv, at.z);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let grain = 1.0 + (textureSampleBias(grains, repeating, in.uv, in.grain, -0.6).r - 0.5) * in.sunlit.a;
    if IS_FINE {
        let lit = sunshine(in.in_map, vec2f(0.7, 0.25)) + sunshine(in.in_map, vec2f(-0.25, 0.7))
            + sunshine(in.in_map, vec2f(-0.7, -0.25)) + sunshine(in.in_map, vec2f(0.25, -0.7));
        let light = mix(in.shaded, in.sunlit.rgb, lit * 0.25) + in.albedo * lamps(in.world, in.normal, 1.0).diffuse;
        return vec4f(max(light, vec3f(0.0)) * grain * grain * sqrt(grain), 1.0);
    }
    return vec4f(mix(in.shaded, in.sunlit.rgb, sunshine(in.in_map, vec2f(0.0))) * grain, 1.0);
}
