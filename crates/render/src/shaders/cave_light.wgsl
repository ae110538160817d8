// How a cave lights a hull: its fixed lights as one, a bright rim, and a headlight that grows with distance where the
// walls' fades, so that a ship stands out from any wall.
fn surroundings(world: vec3f, normal: vec3f, around: Around) -> Lit {
    let direction = normalize(world);
    let mirrored = reflect(direction, normal);
    let focus = length(around.toward) + 1e-4;
    let key = phong(around.light * focus, around.toward / focus, normal, mirrored, SHININESS);
    let far = saturate(length(world) / 70.0 - 0.4);
    let head = phong(vec3f(0.55 + 1.05 * far), -direction, normal, mirrored, SHININESS);
    let grazing = 1.0 - saturate(-dot(normal, direction));
    let spread = around.light * (0.22 - 0.15 * focus) + 0.16 + 0.85 * far + 0.08 * normal.y;
    return Lit(
        key.diffuse * 0.55 + head.diffuse + spread,
        key.specular * 0.7 + head.specular * 0.2 + (spread + 0.15) * (0.04 + 0.6 * grazing * grazing * grazing),
    );
}

