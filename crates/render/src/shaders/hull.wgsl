// Plated metal: Blinn-Phong under the sun, with a fill light at the eye so that no ship is a blot.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) across: vec2f,
    @location(2) @interpolate(flat, either) normal: vec3f,
    // The albedo, and the gloss.
    @location(3) @interpolate(flat, either) surface: vec4f,
    // Its own light and the haze's.
    @location(4) @interpolate(flat, either) emitted: vec3f,
}

@vertex
fn vertex(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) across: vec2f,
    @location(3) albedo: vec3f,
    // How tinted, glowing and glossy the plate is.
    @location(4) finish: vec3f,
    @location(5) orientation: vec4f,
    @location(6) place: vec4f,
    @location(7) colour_and_depth: vec4f,
) -> Fragment {
    let world = place.xyz + rotate(orientation, position) * place.w;
    let colour = mix(albedo, colour_and_depth.rgb * colour_and_depth.rgb, finish.x);
    let hazy = haziness(colour_and_depth.w) * 0.7;
    return Fragment(
        frame.clip_from_world * vec4f(world, 1.0),
        world,
        across,
        rotate(orientation, normal),
        vec4f(colour, finish.z) * (1.0 - hazy),
        colour * finish.y + haze(normalize(world)) * hazy,
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let to_eye = -normalize(in.world);
    let sunlit = max(dot(in.normal, SUN), 0.0);
    let facing = saturate(dot(in.normal, to_eye));
    let diffuse = SUNLIGHT * 0.6 * sunlit + ambient(in.normal) * 1.3 + vec3f(0.1, 0.11, 0.13) * facing;
    let highlight = pow(max(dot(in.normal, normalize(SUN + to_eye)), 0.0), 36.0) * min(sunlit * 4.0, 1.0);
    let grazing = (1.0 - facing) * (1.0 - facing);
    let shine = SUNLIGHT * highlight * 0.45 + ambient(reflect(-to_eye, in.normal)) * grazing * 0.3;

    // Seams are a pixel wide, and vanish on plates too small to carry them.
    let per_px = max(fwidth(in.across), vec2f(1e-5));
    let lines = saturate(1.1 - min(in.across, 1.0 - in.across) / per_px) * saturate(1.0 - per_px * 6.0);
    let plate = 1.0 - 0.7 * max(lines.x, lines.y);
    return vec4f(develop((in.surface.rgb * diffuse + shine * in.surface.a) * plate + in.emitted), 1.0);
}
