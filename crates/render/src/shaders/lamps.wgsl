// Phong lighting, from the sun and from point lights.

struct Lit {
    diffuse: vec3f,
    specular: vec3f,
}

// `mirrored` is the line of sight, reflected in the surface. The power is Schlick's approximation.
fn phong(light: vec3f, toward: vec3f, normal: vec3f, mirrored: vec3f, shininess: f32) -> Lit {
    let facing = max(dot(normal, toward), 0.0);
    let aligned = saturate(dot(mirrored, toward));
    let lobe = aligned / (shininess - (shininess - 1.0) * aligned);
    return Lit(light * facing, light * (lobe * lobe * min(facing * 5.0, 1.0)));
}

struct Shine {
    light: vec3f,
    toward: vec3f,
}

// A lamp's light at a place, and the way to it.
fn shine(lamp: Lamp, world: vec3f) -> Shine {
    let offset = lamp.place.xyz - world;
    let squared = dot(offset, offset) + 0.01;
    let reached = squared * lamp.place.w;
    let left = saturate(1.0 - reached);
    return Shine(lamp.light.rgb * (left * left / (1.0 + 6.0 * reached)), offset * inverseSqrt(squared));
}

fn lamps(world: vec3f, normal: vec3f, shininess: f32) -> Lit {
    let mirrored = reflect(normalize(world), normal);
    var sum = Lit();
    for (var i = 0; i < LAMPS; i++) {
        let lamp = shine(frame.lamps[i], world);
        let lit = phong(lamp.light, lamp.toward, normal, mirrored, shininess);
        sum = Lit(sum.diffuse + lit.diffuse, sum.specular + lit.specular);
    }
    return sum;
}

