// How a cave lights a hull: its fixed lights as one, and more of the headlight than a wall gets, with a bright rim, so
// that a ship stands out in the darkest corridor.
fn surroundings(world: vec3f, normal: vec3f, around: Around) -> Lit {
    let direction = normalize(world);
    let mirrored = reflect(direction, normal);
    let focus = length(around.toward) + 1e-4;
    let key = phong(around.light * focus, around.toward / focus, normal, mirrored, SHININESS);
    let head = phong(vec3f(0.5, 0.49, 0.48), -direction, normal, mirrored, SHININESS);
    let grazing = 1.0 - saturate(-dot(normal, direction));
    let spread = around.light * (0.4 - 0.3 * focus) + 0.1 + 0.06 * normal.y;
    return Lit(
        key.diffuse * 0.8 + head.diffuse + spread,
        key.specular * 0.7 + head.specular * 0.2 + (spread + 0.15) * (0.04 + 0.6 * grazing * grazing * grazing),
    );
}

