// How the belt lights a hull: the sun and the sky, with a fill light at the eye so that no ship is a blot.
fn surroundings(world: vec3f, normal: vec3f, around: Around) -> Lit {
    let direction = normalize(world);
    let mirrored = reflect(direction, normal);
    let sun = phong(SUNLIGHT * around.sunlit, SUN, normal, mirrored, SHININESS);
    let facing = saturate(-dot(normal, direction));
    let grazing = (1.0 - facing) * (1.0 - facing);
    return Lit(
        sun.diffuse * 0.65 + ambient(normal) * 0.9 + vec3f(0.19, 0.18, 0.19) * facing,
        sun.specular * 0.8 + ambient(mirrored) * (0.08 + 0.6 * grazing),
    );
}

