// The point on the cube for a face and a texture coordinate. It mirrors `on_cube` in `cube.rs`.
fn on_cube(face: u32, uv: vec2f) -> vec3f {
    let side = select(-1.0, 1.0, face < 3u);
    let at = uv * 2.0 - 1.0;
    let point = vec3f(at.x * side, at.y, side);
    return select(select(point.yzx, point.zxy, face % 3u == 1u), point, face % 3u == 0u);
}

