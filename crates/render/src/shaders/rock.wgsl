// Asteroids.

struct Fragment {
    @builtin(position) clip: vec4f,
    // In the asteroid's own frame, like the baked slope that is added to it.
    @location(0) normal: vec3f,
    @location(1) uv: vec2f,
    // Light that does not depend on the surface: haze, and the sheen of a backlit rim.
    @location(2) veil: vec3f,
    @location(3) @interpolate(flat, either) orientation: vec4f,
    // The albedo, dimmed by haze, and the opacity.
    @location(4) @interpolate(flat, either) tint: vec4f,
    @location(5) @interpolate(flat, either) face: i32,
    @location(6) daylight: f32,
}

@vertex
fn vertex(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) texel: vec3f,
    @location(3) orientation: vec4f,
    @location(4) sphere: vec4f,
    @location(5) tint_and_depth: vec4f,
) -> Fragment {
    let world = sphere.xyz + rotate(orientation, position) * sphere.w;
    let direction = normalize(world);
    let facing = rotate(orientation, normal);
    let depth = tint_and_depth.w;
    let hazy = haziness(depth);
    let edge = saturate(1.0 + dot(facing, direction));
    let rim = edge * edge * edge * 0.7;
    return Fragment(
        frame.clip_from_world * vec4f(world, 1.0),
        normal,
        texel.xy,
        haze(direction) * mix(rim, 1.0, hazy),
        orientation,
        // The fade starts at `FADE_FROM` in `rocks/mod.rs`.
        vec4f(tint_and_depth.rgb * (1.0 - hazy), saturate((1.0 - depth) * 4.0)),
        i32(texel.z),
        // Bumps on the night side are in the asteroid's own shadow.
        dot(facing, SUN) * 4.0 + 0.8,
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let surface = textureSample(rock_faces, smooth_sampler, in.uv, in.face);
    let normal = rotate(in.orientation, normalize(in.normal - (surface.xyz - 0.5) * 2.5));
    let sunlit = max(dot(normal, SUN), 0.0) * saturate(in.daylight);
    let light = in.tint.rgb * surface.a * 1.5 * (SUNLIGHT * sunlit + ambient(normal));
    return vec4f(develop(light + in.veil), in.tint.a);
}
