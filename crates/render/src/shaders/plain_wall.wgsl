// A cave's walls, lit at their corners. A pixel's slope raises or lowers that light, and glints where it mirrors it.

// Makes up for the broad highlights, which are left out.
const SHEEN = 1.35;

struct Fragment {
    @builtin(position) clip: vec4f,
    // The texture coordinate, and how the light leans along each of its axes.
    @location(0) uv: vec4f,
    // The light, and how far the coat spreads.
    @location(1) light: vec4f,
    @location(2) veil: vec3f,
    // The slope that would mirror the light into the eye, as the texture has it.
    @location(3) mirror: vec2f,
    @location(4) @interpolate(flat, either) albedo_and_gloss: vec4f,
    @location(5) @interpolate(flat, either) coat_and_grain: vec4f,
}

@vertex
fn vertex(in: Corner) -> Fragment {
    let world = in.position + air.corner;
    let distance = length(world);
    let direction = world / distance;
    let head = headlight(direction, distance);
    var light = in.baked + head * saturate(0.15 - dot(in.normal, direction));
    var toward = in.toward - direction * dot(head, vec3f(1.0));
    for (var i = 0; i < LAMPS; i++) {
        let lamp = shine(frame.lamps[i], world);
        let facing = saturate(dot(in.normal, lamp.toward));
        light += lamp.light * facing;
        toward += lamp.toward * dot(lamp.light, vec3f(min(facing * 5.0, 1.0)));
    }
    let axes = mat2x3f(in.tangent, cross(in.normal, in.tangent));
    let lean = toward * axes / (dot(light, vec3f(1.0)) + 0.3 * length(toward));
    let half = normalize(normalize(toward + in.normal * 1e-3) - direction);
    let fog = fogged(in, distance);
    return Fragment(
        frame.clip_from_world * vec4f(world, 1.0),
        vec4f(in.uv_and_exposure.xy, lean * STEEPNESS * 1.4),
        vec4f(light * fog.a * SHEEN, in.glow_and_cover.a),
        fog.rgb,
        0.5 - half * axes / (max(dot(half, in.normal), 0.25) * STEEPNESS),
        in.albedo_and_gloss,
        in.coat_and_grain,
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let texel = textureSample(grains, repeating_sampler, in.uv.xy, i32(in.coat_and_grain.a));
    let coat = coated(texel.a, in.light.a);
    let ice = coat * iciness(in.coat_and_grain.a);
    let shade = max(1.0 - dot(texel.xy - 0.5, in.uv.zw), 0.15);
    let miss = texel.xy - in.mirror;
    let glint = saturate(1.0 - dot(miss, miss) * 55.0);
    let albedo = mix(in.albedo_and_gloss.rgb, in.coat_and_grain.rgb, coat) * (texel.b * 2.0);
    let reflected = in.light.rgb * (albedo * shade + glint * glint * glint * (in.albedo_and_gloss.a + ice) * texel.b * 0.9);
    return vec4f(shown(reflected + albedo * (ice * ICE_GLOW * 0.5) + in.veil), 1.0);
}
