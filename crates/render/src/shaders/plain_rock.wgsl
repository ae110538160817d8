// Asteroids that are large in the picture, lit at their corners. A pixel's slope only raises or lowers that light.

struct Fragment {
    @builtin(position) clip: vec4f,
    // The texture coordinate, how squarely it faces the sun, and its daylight.
    @location(0) texel: vec4f,
    // All light but the sun's, with the highlights.
    @location(1) fill: vec3f,
    @location(2) veil: vec3f,
    // The way to the sun in the asteroid's own frame, and the face.
    @location(3) @interpolate(flat, either) sun: vec4f,
    // The way to the sky's light, and the glow of the cracks.
    @location(4) @interpolate(flat, either) sky: vec4f,
    @location(5) @interpolate(flat, either) tint: vec4f,
}

@vertex
fn vertex(@location(0) outward: vec3f, @location(1) texel: vec3f, rock: Instance) -> Fragment {
    let at = ground(rock, outward, texel);
    let sun = phong(SUNLIGHT, SUN, at.normal, reflect(normalize(at.world), at.normal), SHININESS);
    let near = lamps(at.world, at.normal, SHININESS);
    return Fragment(
        frame.clip_from_world * vec4f(at.world, 1.0),
        vec4f(texel.xy, dot(at.normal, SUN) * 0.9, at.daylight),
        ambient(at.normal) + near.diffuse + (sun.specular + near.specular) * 0.35,
        at.veil,
        vec4f(unrotate(rock.orientation, SUN) * 2.2, at.texel.z),
        vec4f(unrotate(rock.orientation, SKYLIGHT) * 2.8, at.texel.w),
        tint_of(rock),
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let surface = textureSample(rock_faces, smooth_sampler, in.texel.xy, i32(in.sun.w));
    let slope = surface.xyz - 0.5;
    let sunlit = saturate(in.texel.z - dot(slope, in.sun.xyz)) * saturate(in.texel.w);
    let light = SUNLIGHT * sunlit + in.fill * (1.0 - dot(slope, in.sky.xyz));
    return vec4f(shown(stone(in.tint.rgb * light, surface.a, in.sky.w) + in.veil), in.tint.a);
}
