// Asteroids that are small in the picture, each on a square that faces the eye. Directions are in its own frame.

struct Fragment {
    @builtin(position) clip: vec4f,
    // From its centre, in radii.
    @location(0) across: vec3f,
    // All light but the sun's, as it leaves the surface, and the haze's.
    @location(1) fill: vec3f,
    // The way to the eye, and the shape.
    @location(2) @interpolate(flat, either) back: vec4f,
    // The way to the sun, and the radius in pixels.
    @location(3) @interpolate(flat, either) sun: vec4f,
    // The way to the sky's light, shortened by haze.
    @location(4) @interpolate(flat, either) sky: vec3f,
    // The sun's light as it leaves the surface, and the opacity.
    @location(5) @interpolate(flat, either) tint: vec4f,
}

@vertex
fn vertex(@location(0) corner: vec3f, rock: Instance) -> Fragment {
    let plane = facing_eye(rock.sphere.xyz);
    let offset = plane * corner * MAX_RADIUS;
    let world = rock.sphere.xyz + offset * rock.sphere.w;
    let normal = normalize(offset + plane[2]);
    let hazy = haziness(rock.tint_and_depth.w);
    // As light as the baked surface is on average.
    let tint = tint_of(rock) * vec4f(vec3f(0.7), 1.0);
    return Fragment(
        frame.clip_from_world * vec4f(world, 1.0),
        unrotate(rock.orientation, offset),
        tint.rgb * (ambient(normal) + lamps(world, normal, 1.0).diffuse) + haze(-plane[2]) * mix(0.06, 1.0, hazy),
        vec4f(unrotate(rock.orientation, plane[2]), rock.look.x),
        vec4f(unrotate(rock.orientation, SUN), rock.sphere.w * frame.focal_px / length(rock.sphere.xyz)),
        unrotate(rock.orientation, SKYLIGHT) * 0.5 * (1.0 - hazy),
        vec4f(tint.rgb * SUNLIGHT, tint.a),
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let out = length(in.across);
    let shape = shape_at(in.back.w, in.across + in.back.xyz * sqrt(saturate(0.92 - out * out)));
    let cover = saturate((shape.w - out) * in.sun.w + 0.5);
    if cover < 0.05 {
        discard;
    }
    let light = in.tint.rgb * saturate(dot(shape.xyz, in.sun.xyz)) + in.fill * (1.0 + dot(shape.xyz, in.sky));
    return vec4f(shown(light), in.tint.a * cover);
}
