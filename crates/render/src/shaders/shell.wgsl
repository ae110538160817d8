// A sphere of force: bright where it is seen edge-on.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    // The colour, and the strength of the ripple.
    @location(2) @interpolate(flat, either) colour: vec4f,
}

@vertex
fn vertex(@location(0) normal: vec3f, @location(1) sphere: vec4f, @location(2) colour: vec4f) -> Fragment {
    let world = sphere.xyz + normal * sphere.w;
    return Fragment(frame.clip_from_world * vec4f(world, 1.0), world, normal, colour);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let facing = abs(dot(in.normal, in.world)) * inverseSqrt(dot(in.normal, in.normal) * dot(in.world, in.world));
    let edge = 1.0 - facing;
    // Dark again at the very edge, which hides the mesh's corners.
    let rim = edge * edge * saturate(facing * 7.0 - 0.4) * 1.6 + 0.05;
    let wave = abs(fract(in.normal.y * 4.0 - frame.time * 0.63662) * 2.0 - 1.0);
    let band = wave * wave * wave * in.colour.a;
    return vec4f(in.colour.rgb * rim * (1.0 + band * 0.8), 0.0);
}
