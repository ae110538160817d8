// A cave's walls, under Phong lighting for each pixel.

// How many times finer the second layer of grain is, on rock.
const FINER = 4.3;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec3f,
    // The texture coordinate, and how far the coat spreads.
    @location(3) uv: vec3f,
    @location(4) baked: vec3f,
    @location(5) fog: vec4f,
    @location(6) seen: vec4f,
    @location(7) @interpolate(flat, either) albedo_and_gloss: vec4f,
    @location(8) @interpolate(flat, either) coat_and_grain: vec4f,
    @location(9) @interpolate(flat, either) lights: vec4u,
}

@vertex
fn vertex(in: Corner) -> Fragment {
    let world = in.position + air.corner;
    return Fragment(
        frame.clip_from_world * vec4f(world, 1.0),
        world,
        in.normal,
        in.tangent,
        vec3f(in.uv_and_exposure.xy, in.glow_and_cover.a),
        in.baked,
        fogged(in, length(world)),
        in.seen,
        in.albedo_and_gloss,
        in.coat_and_grain,
        in.lights,
    );
}

fn fixed_lamp(index: u32) -> Lamp {
    let light = fixed_lights[index];
    let parts = vec4f((vec4u(light.light) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
    return Lamp(vec4f(light.place + air.corner, 1.0 / (LIGHT_REACH * LIGHT_REACH)), parts * parts.a * 16.0);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let grain = i32(in.coat_and_grain.a);
    let natural = iciness(in.coat_and_grain.a);
    let texel = textureSample(grains, repeating_sampler, in.uv.xy, grain);
    let fine = (textureSample(grains, repeating_sampler, in.uv.xy * FINER, grain) - 0.5) * natural;
    let coat = coated(texel.a + fine.b * 0.12, in.uv.z);
    let ice = coat * natural;
    let slope = ((texel.xy - 0.5) * (1.15 - 0.25 * ice) + fine.xy * (0.7 - 0.3 * ice)) * STEEPNESS;
    let normal = normalize(in.normal - in.tangent * slope.x - cross(in.normal, in.tangent) * slope.y);
    let distance = length(in.world);
    let direction = in.world / distance;
    let mirrored = reflect(direction, normal);
    let shininess = mix(9.0, 16.0, ice);

    var lit = lamps(in.world, normal, shininess);
    let head = phong(headlight(direction, distance), -direction, normal, mirrored, shininess);
    lit = Lit(lit.diffuse + head.diffuse + in.baked * (0.5 + 0.5 * dot(normal, in.normal)), lit.specular + head.specular);
    for (var i = 0; i < 4; i++) {
        let lamp = shine(fixed_lamp(in.lights[i]), in.world);
        let one = phong(lamp.light * saturate(in.seen[i]), lamp.toward, normal, mirrored, shininess);
        lit = Lit(lit.diffuse + one.diffuse, lit.specular + one.specular);
    }
    let lightness = texel.b * 2.0 * (1.0 + fine.b * (1.0 - 0.6 * ice));
    // Ice is frosted at its edges and along its flaws, and clear and dark where it is thick.
    let frost = saturate(1.0 - (texel.a + in.uv.z - 1.0) * 9.0) * 0.6 + saturate(-fine.b * 3.5);
    let coating = in.coat_and_grain.rgb * mix(vec3f(1.0), mix(vec3f(0.35, 0.6, 0.8), vec3f(2.2, 1.7, 1.4), frost), natural);
    let albedo = mix(in.albedo_and_gloss.rgb, coating, coat) * lightness;
    let reflected = albedo * (lit.diffuse + ice * ICE_GLOW) + lit.specular * (in.albedo_and_gloss.a + ice * 1.2) * lightness;
    return vec4f(max(reflected * in.fog.a + in.fog.rgb, vec3f(0.0)), 1.0);
}
