// Something unlit that the scene shows through.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
}

@vertex
fn vertex(in: Corner) -> Fragment {
    let world = in.position - day.eye;
    let colour = vec4f(shown(in.colour.rgb * in.colour.rgb * 1.3), in.colour.a * (1.0 - haziness(length(world))));
    return Fragment(frame.clip_from_world * vec4f(world, 1.0), colour);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return vec4f(in.colour.rgb, 1.0) * saturate(in.colour.a);
}
