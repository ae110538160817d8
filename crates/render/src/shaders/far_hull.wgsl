// A hull that is small in the picture. Its triangles are a few pixels each, so all the work is at their corners.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) light: vec3f,
}

@vertex
fn vertex(in: Corner) -> Fragment {
    let placed = place(in);
    let day = surroundings(placed.world, placed.normal, Around(1.0 - in.shade_and_scorch.x, in.cave_light, in.toward_light));
    let diffuse = day.diffuse + lamps(placed.world, placed.normal, 1.0).diffuse;
    // As dark as the plating is on average.
    let reflected = placed.surface.rgb * diffuse * 0.75 + day.specular * placed.surface.a * 0.6;
    let light = reflected * (1.0 - 0.6 * in.shade_and_scorch.y) + placed.emitted;
    return Fragment(frame.clip_from_world * vec4f(placed.world, 1.0), shown(light));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return vec4f(max(in.light, vec3f(0.0)), 1.0);
}
