// What near and far hulls share.

const SHININESS = 22.0;

struct Corner {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) metres: vec2f,
    @location(3) albedo: vec3f,
    // How tinted, glowing and glossy the plate is.
    @location(4) finish: vec3f,
    @location(5) orientation: vec4f,
    @location(6) place_and_scale: vec4f,
    @location(7) colour_and_depth: vec4f,
    @location(8) shade_and_scorch: vec2f,
}

struct Placed {
    world: vec3f,
    normal: vec3f,
    // The albedo, and the gloss.
    surface: vec4f,
    // Its own light and the haze's.
    emitted: vec3f,
}

fn place(in: Corner) -> Placed {
    let world = in.place_and_scale.xyz + rotate(in.orientation, in.position) * in.place_and_scale.w;
    let hazy = haziness(in.colour_and_depth.w) * 0.6;
    let colour = mix(in.albedo, in.colour_and_depth.rgb, in.finish.x);
    let emitted = colour * in.finish.y + haze(normalize(world)) * hazy;
    return Placed(world, rotate(in.orientation, in.normal), vec4f(colour, in.finish.z) * (1.0 - hazy), emitted);
}

// The sun and the sky, with a fill light at the eye so that no ship is a blot.
fn daylight(world: vec3f, normal: vec3f, sunlit: f32) -> Lit {
    let direction = normalize(world);
    let mirrored = reflect(direction, normal);
    let sun = phong(SUNLIGHT * sunlit, SUN, normal, mirrored, SHININESS);
    let facing = saturate(-dot(normal, direction));
    let grazing = (1.0 - facing) * (1.0 - facing);
    return Lit(
        sun.diffuse * 0.65 + ambient(normal) * 0.9 + vec3f(0.19, 0.18, 0.19) * facing,
        sun.specular * 0.8 + ambient(mirrored) * (0.08 + 0.6 * grazing),
    );
}

