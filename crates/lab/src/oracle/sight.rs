//! How well one view matches the truth at one instant.

use beltfire_game::{PlayerId, Rules, View};
use glam::Vec3;

use super::truth::Truth;
use crate::spread::{Ratio, Samples};

/// The cosine of 10°, within which an enemy counts as aimed at.
const AIM_CONE: f32 = 0.984_807_7;

/// One thing that was found of a view.
#[derive(Clone, Copy, Debug)]
pub(super) enum Finding {
    /// A ship is truly in range. If the view has it, `seen` is its error in metres and its age in seconds.
    Neighbour { player: PlayerId, distance: f32, is_known: bool, seen: Option<[f32; 2]> },
    /// The view places a ship in range.
    Shown { is_there: bool },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sight {
    pub(crate) neighbours: Ratio,
    pub(crate) recall: Ratio,
    pub(crate) precision: Ratio,
    pub(crate) position_error: Samples,
    pub(crate) update_age_ms: Samples,
    pub(crate) target_error: Samples,
    pub(crate) target_missing: Ratio,
    pub(crate) display_delay_ms: Samples,
    pub(crate) input_delay_ms: Samples,
}

/// All that was found of one view.
#[derive(Debug, Default)]
pub(super) struct Verdict {
    pub(super) findings: Vec<Finding>,
    /// Its recall and precision.
    pub(super) shares: [Ratio; 2],
    /// In seconds: how late the pilot's own ship is shown, and each neighbour that is.
    input_delay: f32,
    display_delays: Vec<f32>,
    /// If an enemy is aimed at: how far off it is shown, if it is.
    target: Option<Option<f32>>,
}

impl Verdict {
    /// Judges the view of a pilot whose guns point along `aim`.
    pub(super) fn find(&mut self, view: &View, aim: Vec3, truth: &Truth, rules: &Rules) {
        let here = view.own.body.position;
        self.findings.clear();
        self.display_delays.clear();
        self.input_delay = view.delay;
        // The cosine to the best target so far, and how far off it is shown, if it is.
        let mut target: Option<(f32, Option<f32>)> = None;
        for ship in truth.neighbours((view.own.player, here), rules.vision) {
            let seen = ship.in_view(view).map(|shown| (shown, shown.position.distance(ship.position)));
            let (offset, is_known) =
                (ship.position - here, seen.is_some_and(|(shown, _)| ship.is_fresh(shown.newest)));
            self.display_delays.extend(seen.map(|(shown, _)| ship.now.seconds_since(shown.shown)));
            let figures = seen.map(|(shown, error)| [error, ship.age(shown)]);
            let (player, distance) = (ship.player, offset.length());
            self.findings.push(Finding::Neighbour { player, distance, is_known, seen: figures });
            let cosine = offset.normalize_or_zero().dot(aim);
            let is_fair_game = rules.are_foes(player, view.own.player) && distance <= view.own.gun.range;
            if is_fair_game && cosine >= target.map_or(AIM_CONE, |(best, _)| best) {
                target = Some((cosine, seen.map(|(_, error)| error)));
            }
        }
        self.target = target.filter(|_| view.own.wreck.is_none()).map(|(_, error)| error);
        let is_in_range = |place| truth.is_in_range((view.own.player, here), place, rules.vision);
        for shown in view.ships.iter().filter(|shown| is_in_range(shown.position)) {
            let ship = truth.get(shown.player).filter(|_| !truth.are_apart(view.own.player, shown.player));
            let is_there = ship.is_some_and(|ship| is_in_range(ship.position));
            self.findings.push(Finding::Shown { is_there });
        }
        self.shares = Default::default();
        for finding in &self.findings {
            match *finding {
                Finding::Neighbour { is_known, .. } => self.shares[0].count(is_known),
                Finding::Shown { is_there } => self.shares[1].count(is_there),
            }
        }
    }
}

impl Sight {
    pub(super) fn count(&mut self, verdict: &Verdict) {
        let [recall, precision] = verdict.shares;
        self.recall += recall;
        self.precision += precision;
        self.neighbours += Ratio { part: recall.whole, whole: 1 };
        self.input_delay_ms.add(f64::from(verdict.input_delay) * 1e3);
        verdict.display_delays.iter().for_each(|&delay| self.display_delay_ms.add(f64::from(delay) * 1e3));
        for finding in &verdict.findings {
            if let Finding::Neighbour { seen: Some([error, age]), .. } = *finding {
                self.position_error.add(error.into());
                self.update_age_ms.add(f64::from(age) * 1e3);
            }
        }
        if let Some(error) = verdict.target {
            self.target_missing.count(error.is_none());
            error.inspect(|&error| self.target_error.add(error.into()));
        }
    }
}

#[cfg(test)]
mod tests {
    use beltfire_game::{Life, Tick, ZoneId};

    use super::super::fixtures::{shown, true_ship, truth, view};
    use super::*;

    impl Sight {
        fn judge(&mut self, view: &View, aim: Vec3, truth: &Truth, rules: &Rules) {
            let mut verdict = Verdict::default();
            verdict.find(view, aim, truth, rules);
            self.count(&verdict);
        }
    }

    #[test]
    fn each_figure_is_what_counting_by_hand_gives() {
        // Five ships are in range of player 0, and player 6 is not.
        let truth =
            truth([(0, 0.0), (1, 100.0), (2, 200.0), (3, 300.0), (4, 400.0), (5, 990.0), (6, 1010.0)]);
        let mut view = view(0, [(1, 103.0), (2, 205.0), (3, 300.0), (5, 1012.0), (6, 995.0), (7, 50.0)]);
        view.ships[0].newest = Tick(594);
        view.ships[1].newest = Tick(480);
        view.ships[2].life = Life(9);
        (view.ships[0].shown, view.delay) = (Tick(582).into(), 0.125);
        let mut sight = Sight::default();
        sight.judge(&view, Vec3::Y, &truth, &Rules::default());

        assert_eq!(sight.neighbours.value(), Some(5.0));
        // Of those, 2 is two seconds old, 3 is an earlier ship and 4 is not there.
        assert_eq!(sight.recall, Ratio { part: 2, whole: 5 });
        // Of 1, 2, 3, 6 and 7, which are shown in range, 6 has left it and 7 is offline.
        assert_eq!(sight.precision, Ratio { part: 3, whole: 5 });
        let (error, age) = (sight.position_error.spread(), sight.update_age_ms.spread());
        assert_eq!((error.mean, error.max), (Some((3.0 + 5.0 + 22.0) / 3.0), Some(22.0)));
        assert_eq!((age.mean, age.max), (Some((100.0 + 2000.0 + 0.0) / 3.0), Some(2000.0)));
        assert_eq!(sight.display_delay_ms.mean.value(), Some(300.0 / 3.0));
        assert_eq!(sight.input_delay_ms.mean.value(), Some(125.0));
        assert_eq!(sight.target_missing.whole, 0, "nobody is near the aim");
    }

    #[test]
    fn someone_at_the_same_place_on_another_planet_is_no_neighbour() {
        let mut ships = [0, 2, 4, 6].map(|player| true_ship(player, Vec3::X * player as f32));
        (ships[2].zone, ships[3].zone) = (ZoneId(1), ZoneId(2));
        let (mut truth, mut sight) = (Truth::default(), Sight::default());
        truth.fill(ships.into_iter());
        sight.judge(&view(0, [(2, 2.0), (4, 4.0)]), Vec3::Y, &truth, &Rules::default());
        assert_eq!(
            (sight.recall, sight.precision),
            (Ratio { part: 1, whole: 1 }, Ratio { part: 1, whole: 2 })
        );
    }

    #[test]
    fn the_target_is_the_enemy_nearest_the_aim_within_ten_degrees_and_range() {
        let at = |player, x: f32, y: f32| true_ship(player, Vec3::new(x, y, 0.0));
        // A friend dead ahead, an enemy dead ahead but too far, and enemies 5.7° and 8.5° off.
        let ships =
            [at(0, 0.0, 0.0), at(2, 100.0, 0.0), at(1, 701.0, 0.0), at(3, 500.0, 50.0), at(5, 200.0, 30.0)];
        let mut truth = Truth::default();
        truth.fill(ships.into_iter());
        let (mut view, mut sight) = (view(0, []), Sight::default());
        sight.judge(&view, Vec3::X, &truth, &Rules::default());
        view.ships = vec![shown(3, Vec3::new(504.0, 53.0, 0.0)), shown(5, Vec3::ZERO)];
        sight.judge(&view, Vec3::X, &truth, &Rules::default());
        sight.judge(&view, Vec3::new(1.0, -0.09, 0.0).normalize(), &truth, &Rules::default());

        assert_eq!(sight.target_missing, Ratio { part: 1, whole: 2 });
        assert_eq!(sight.target_error.spread().mean, Some(5.0));
    }
}
