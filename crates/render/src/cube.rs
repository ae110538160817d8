//! A sphere made of a cube's six faces, which lets six flat textures cover it without a pole.

use glam::{Vec2, Vec3};

use crate::buffers::Mesh;

/// The point on the cube for a face and a texture coordinate. It mirrors `on_cube` in `cube.wgsl`.
fn on_cube(face: u16, uv: Vec2) -> Vec3 {
    let sign = if face < 3 { 1.0 } else { -1.0 };
    let at = uv * 2.0 - 1.0;
    let point = Vec3::new(at.x * sign, at.y, sign);
    match face % 3 {
        0 => point,
        1 => Vec3::new(point.z, point.x, point.y),
        _ => Vec3::new(point.y, point.z, point.x),
    }
}

/// A sphere with `steps` squared quads a face, seen from outside. `vertex` is given a unit direction,
/// and a texture coordinate whose third part is the face.
pub(crate) fn sphere<V>(steps: u16, mut vertex: impl FnMut(Vec3, Vec3) -> V) -> Mesh<V> {
    let mut mesh = Mesh { vertices: Vec::new(), indices: Vec::new() };
    // Equal angles rather than equal lengths, or the corners would get most of the triangles.
    let along = |i: u16| {
        let angle = (f32::from(i) / f32::from(steps) - 0.5) * std::f32::consts::FRAC_PI_2;
        angle.tan() * 0.5 + 0.5
    };
    for face in 0..6 {
        for (row, column) in (0..=steps).flat_map(|row| (0..=steps).map(move |column| (row, column))) {
            let here = mesh.vertices.len() as u16;
            let uv = Vec2::new(along(column), along(row));
            mesh.vertices.push(vertex(on_cube(face, uv).normalize(), uv.extend(f32::from(face))));
            if row < steps && column < steps {
                let above = here + steps + 1;
                mesh.indices.extend([here, here + 1, above + 1, here, above + 1, above]);
            }
        }
    }
    mesh
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encloses_the_volume_of_a_ball_and_faces_outward() {
        let mesh = sphere(16, |direction, _| direction);
        let corner = |index: u16| mesh.vertices[usize::from(index)];
        let volume: f32 =
            mesh.indices.chunks(3).map(|t| corner(t[0]).dot(corner(t[1]).cross(corner(t[2]))) / 6.0).sum();
        assert!((volume / (4.0 / 3.0 * std::f32::consts::PI) - 1.0).abs() < 0.01, "{volume}");
    }
}
