//! Makes a part cheaper for drawing from afar, by leaving out the ribs and corners that change its shape least.

use glam::Vec3;

use super::parts::Rib;

/// The same solid, to within about `tolerance` metres at each step. `None` if it is too slight to see at all.
pub(super) fn simplify(mut ribs: Vec<Rib>, tolerance: f32) -> Option<Vec<Rib>> {
    let corners = || ribs.iter().flat_map(|(outline, _)| outline.iter().copied());
    let extent = corners().reduce(Vec3::max)? - corners().reduce(Vec3::min)?;
    let middling = extent.element_sum() - extent.max_element() - extent.min_element();
    if middling < (2.6 * tolerance).min(1.9) {
        return None;
    }
    while let Some(i) = slightest(1..ribs.len() - 1, tolerance, |i| rib_error(&ribs[i - 1..=i + 1])) {
        let [before, after] = [i - 1, i].map(|i| ribs[i].0[0].distance(ribs[i + 1].0[0]));
        ribs[i - 1].1 = ribs[i - 1].1.toward(ribs[i].1, after / (before + after).max(1e-6));
        ribs.remove(i);
    }
    while let sides @ 4.. = ribs[0].0.len()
        && let Some(i) = slightest(0..sides, tolerance, |i| corner_error(&ribs, i))
    {
        ribs.iter_mut().for_each(|(outline, _)| _ = outline.remove(i));
    }
    Some(ribs)
}

fn slightest(choices: std::ops::Range<usize>, tolerance: f32, error: impl Fn(usize) -> f32) -> Option<usize> {
    let least = choices.map(|i| (error(i), i)).min_by(|a, b| a.0.total_cmp(&b.0));
    least.filter(|&(error, _)| error < tolerance).map(|(_, i)| i)
}

/// How far the middle of three ribs is from a skin over the other two.
fn rib_error(three: &[Rib]) -> f32 {
    (0..three[0].0.len()).map(|i| bulge(three[0].0[i], three[1].0[i], three[2].0[i])).fold(0.0, f32::max)
}

fn corner_error(ribs: &[Rib], i: usize) -> f32 {
    let of = |outline: &[Vec3]| {
        let at = |step: usize| outline[(i + step) % outline.len()];
        bulge(at(outline.len() - 1), at(0), at(1))
    };
    ribs.iter().map(|(outline, _)| of(outline)).fold(0.0, f32::max)
}

/// How far a point is from the straight way between two others.
fn bulge(from: Vec3, point: Vec3, to: Vec3) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}
