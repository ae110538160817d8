// The point on the cube for a face and a texture coordinate. It mirrors `on_cube` in `cube.rs`.
fn on_cube(face: u32, uv: vec2f) -> vec3f {
    let side = select(-1.0, 1.0, face < 3u);
    let at = uv * 2.0 - 1.0;
    let point = vec3f(at.x * side, at.y, side);
    return select(select(point.yzx, point.zxy, face % 3u == 1u), point, face % 3u == 0u);
}

// The reverse: a point across, down and toward a face.
fn off_cube(face: u32, point: vec3f) -> vec3f {
    let side = select(-1.0, 1.0, face < 3u);
    return select(select(point.zxy, point.yzx, face % 3u == 1u), point, face % 3u == 0u) * vec3f(side, 1.0, side);
}

// Each face is two triangles. This is the texture coordinate of a corner of one.
fn corner_of(index: u32) -> vec2f {
    return vec2f((vec2u(0x26u, 0x32u) >> vec2u(index % 6u)) & vec2u(1u));
}

