// A hull that is large in the picture.

// Metres that the plating's texture spans.
const PLATING = 7.0;

struct Fragment {
    @builtin(position) clip: vec4f,
    // The place, and how much of the sun reaches it.
    @location(0) world: vec4f,
    // In the hull's own frame. Then how plated it is: glass and lamps are not.
    @location(1) normal: vec4f,
    // The plating's texture coordinate, and how much it is scorched.
    @location(2) uv: vec3f,
    // The light of the lamps as it leaves the surface, where that is worked out for each vertex.
    @location(3) lamplight: vec3f,
    @location(4) @interpolate(flat, either) orientation: vec4f,
    // The albedo, and the gloss.
    @location(5) @interpolate(flat, either) surface: vec4f,
    // Its own light and the haze's.
    @location(6) @interpolate(flat, either) emitted: vec3f,
    @location(7) @interpolate(flat, either) cave_light: vec3f,
    @location(8) @interpolate(flat, either) toward_light: vec3f,
}

@vertex
fn vertex(in: Corner) -> Fragment {
    let placed = place(in);
    var lit = Lit();
    if !IS_FINE {
        lit = lamps(placed.world, placed.normal, SHININESS * 0.3);
    }
    return Fragment(
        frame.clip_from_world * vec4f(placed.world, 1.0),
        vec4f(placed.world, 1.0 - in.shade_and_scorch.x),
        vec4f(in.normal, saturate(1.2 - in.finish.y) * f32(in.finish.z < 2.0)),
        vec3f(in.metres / PLATING, in.shade_and_scorch.y),
        placed.surface.rgb * lit.diffuse + lit.specular * placed.surface.a * 0.3,
        in.orientation,
        placed.surface,
        placed.emitted,
        in.cave_light,
        in.toward_light,
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let plate = mix(vec4f(1.0, 1.0, 0.5, 0.5), textureSample(plating, tiling_sampler, in.uv.xy), in.normal.w);
    // The texture runs along Z, and across whichever of X and Y the surface does.
    let tilt = (plate.z - 0.5) * vec3f(in.normal.y, -in.normal.x, 0.0) + vec3f(0.0, 0.0, plate.w - 0.5);
    let normal = rotate(in.orientation, normalize(in.normal.xyz + tilt * 1.6));
    var lit = surroundings(in.world.xyz, normal, Around(in.world.w, in.cave_light, in.toward_light));
    if IS_FINE {
        let near = lamps(in.world.xyz, normal, SHININESS);
        lit = Lit(lit.diffuse + near.diffuse, lit.specular + near.specular * 0.8);
    }
    let soot = 1.0 - in.uv.z * (1.0 - 0.6 * plate.y);
    let embers = vec3f(4.0, 0.7, 0.08) * in.uv.z * saturate(1.0 - plate.x * 2.2);
    let reflected = (in.surface.rgb * lit.diffuse + in.lamplight) * plate.x + lit.specular * in.surface.a * plate.y;
    return vec4f(shown(reflected * soot + in.emitted * plate.x + embers), 1.0);
}
