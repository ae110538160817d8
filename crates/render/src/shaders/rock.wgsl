// Asteroids that are large in the picture, with every light worked out for each pixel.

struct Fragment {
    @builtin(position) clip: vec4f,
    // In the asteroid's own frame, like the baked slope that is added to it. Then its daylight.
    @location(0) normal: vec4f,
    // The texture coordinate, the face, and the glow of the cracks.
    @location(1) texel: vec4f,
    @location(2) veil: vec3f,
    @location(3) world: vec3f,
    @location(4) @interpolate(flat, either) orientation: vec4f,
    @location(5) @interpolate(flat, either) tint: vec4f,
}

@vertex
fn vertex(@location(0) outward: vec3f, @location(1) texel: vec3f, rock: Instance) -> Fragment {
    let at = ground(rock, outward, texel);
    let clip = frame.clip_from_world * vec4f(at.world, 1.0);
    return Fragment(clip, vec4f(at.own_normal, at.daylight), at.texel, at.veil, at.world, rock.orientation, tint_of(rock));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let face = i32(in.texel.z);
    let surface = textureSample(rock_faces, tiling_sampler, in.texel.xy, face);
    let grain = textureSample(rock_faces, tiling_sampler, in.texel.xy * 5.0, face).xyz - 0.5;
    let normal = rotate(in.orientation, normalize(in.normal.xyz - (surface.xyz - 0.5 + grain * 0.45) * 2.7));
    let sun = phong(SUNLIGHT * saturate(in.normal.w), SUN, normal, reflect(normalize(in.world), normal), SHININESS);
    let near = lamps(in.world, normal, SHININESS);
    let light = sun.diffuse + near.diffuse + ambient(normal) + (sun.specular + near.specular) * surface.a * 0.9;
    return vec4f(stone(in.tint.rgb * light, surface.a, in.texel.w) + in.veil, in.tint.a);
}
