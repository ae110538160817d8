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
    @location(9) cave_light: vec3f,
    @location(10) toward_light: vec3f,
}

// What falls on a whole hull: its share of the sun, or a cave's lights and the mean of the ways to them.
struct Around {
    sunlit: f32,
    light: vec3f,
    toward: vec3f,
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

