//! CPU time, and the figures of repeated turns.

use cpu_time::ProcessTime;

/// The CPU seconds that the whole process spends while `work` runs, and what that gives.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = ProcessTime::now();
    let outcome = work();
    (start.elapsed().as_secs_f64(), outcome)
}

/// One figure from each turn. There is at least one.
pub struct Series(Vec<f64>);

impl Series {
    pub fn of<T>(turns: &[T], figure: impl Fn(&T) -> f64) -> Self {
        Self(turns.iter().map(figure).collect())
    }

    /// Each turn's figure, divided by the other's of the same turn.
    pub fn over(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(above, below)| above / below).collect())
    }

    /// The median, the least and the greatest.
    pub fn spread(&self) -> [f64; 3] {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let last = sorted.len() - 1;
        [sorted[last / 2].midpoint(sorted[last.div_ceil(2)]), sorted[0], sorted[last]]
    }
}
