//! One player's beliefs beside the truth, judged as the laboratory's oracle judges them.

use beltfire_game::PlayerId;
use beltfire_game::planets::Species;
use beltfire_replay::{Belief, Place, Zone};
use beltfire_world::{Position, World};

use super::reel::Reel;

/// State as old as this does not count as knowing a ship.
const STALE_MS: u16 = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// It is truly in range, and the player knows it.
    Known,
    /// It is truly in range, and the player has nothing of it, or only old state, or an earlier ship.
    Missing,
    /// The player has it in range, and it is not.
    Phantom,
    /// It is out of range, and the player knows that.
    Beyond,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Finding {
    pub(super) player: PlayerId,
    pub(super) verdict: Verdict,
    /// Where the player shows it.
    pub(super) ghost: Option<Position>,
    /// Whether that is of the ship that the other has now.
    pub(super) is_same_ship: bool,
}

/// The verdicts and figures are as of when beliefs were last taken. Ghosts move on between those times.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Inspection {
    pub(super) findings: Vec<Finding>,
    pub(super) links: Vec<PlayerId>,
    pub(super) has_centre: bool,
    /// How many are known, of those that are truly in range.
    pub(super) recall: (usize, usize),
    /// How many are truly in range, of those that are shown so.
    pub(super) precision: (usize, usize),
    /// Over the true neighbours that are shown.
    pub(super) mean_error: Option<f32>,
    pub(super) worst_error: Option<f32>,
    pub(super) mean_age_ms: Option<f32>,
}

/// Nobody's beliefs about creatures are recorded, or judged.
pub(super) fn is_creature(zone: &Zone, player: PlayerId) -> bool {
    matches!(zone.setting.place, Place::Planet { .. }) && Species::owns(player)
}

fn belief(zone: &Zone, holder: PlayerId, about: PlayerId) -> Option<&Belief> {
    let beliefs = &zone.mind(holder)?.beliefs;
    beliefs.binary_search_by_key(&about, |belief| belief.player).ok().map(|index| &beliefs[index])
}

impl Inspection {
    /// `None` if the player's beliefs were not recorded then.
    pub(super) fn new(
        reel: &Reel,
        (now, tick): (&Zone, f64),
        player: PlayerId,
        world: Option<&World>,
    ) -> Option<Self> {
        let (taken, then) = reel.minded(now.id, tick)?;
        let (mind, here) = (then.mind(player)?, then.ship(player)?.position);
        let next = reel.after(now.id, tick).take(8).find(|(_, zone)| !zone.minds.is_empty());
        let is_in_range = |place: Position| {
            place.within(here, then.setting.vision) && !world.is_some_and(|it| it.hides(here, place))
        };

        // A ghost keeps its place beside its ship, or else by itself, and drifts toward where it is next.
        let ghost = |shown: &Belief| {
            let anchor = |zone: &Zone| {
                zone.ship(shown.player).filter(|it| it.life == shown.life).map(|it| it.position)
            };
            let later = next.and_then(|(next_taken, zone)| {
                let later = belief(zone, player, shown.player).filter(|it| it.life == shown.life)?;
                Some((
                    ((tick - taken as f64) / (next_taken - taken) as f64) as f32,
                    later.position,
                    anchor(zone),
                ))
            });
            match (anchor(then).zip(anchor(now)), later) {
                (Some((was, is)), Some((share, later, Some(will_be)))) => {
                    is + (shown.position - was).lerp(later - will_be, share)
                }
                (Some((was, is)), _) => is + (shown.position - was),
                (None, Some((share, later, _))) => shown.position + (later - shown.position) * share,
                (None, None) => shown.position,
            }
        };

        let mut it = Self { links: mind.links.clone(), has_centre: mind.has_centre, ..Self::default() };
        let others = then.ships.iter().map(|ship| ship.player).filter(|&other| !is_creature(then, other));
        let gone = mind.beliefs.iter().map(|shown| shown.player).filter(|&other| then.ship(other).is_none());
        let mut measures = Vec::new();
        for other in others.chain(gone).filter(|&other| other != player) {
            let (ship, shown) = (then.ship(other), belief(then, player, other));
            let is_neighbour = ship.is_some_and(|ship| is_in_range(ship.position));
            let is_shown_near = shown.is_some_and(|shown| is_in_range(shown.position));
            let same = ship.zip(shown).filter(|(ship, shown)| ship.life == shown.life);
            let verdict = match (is_neighbour, is_shown_near) {
                (true, _) if same.is_some_and(|(_, shown)| shown.age_ms < STALE_MS) => Verdict::Known,
                (true, _) => Verdict::Missing,
                (false, true) => Verdict::Phantom,
                (false, false) if shown.is_some() => Verdict::Beyond,
                (false, false) => continue,
            };
            it.recall.0 += usize::from(verdict == Verdict::Known);
            it.recall.1 += usize::from(is_neighbour);
            it.precision.0 += usize::from(is_shown_near && is_neighbour);
            it.precision.1 += usize::from(is_shown_near);
            if let Some((ship, shown)) = same.filter(|_| is_neighbour) {
                measures.push([shown.position.distance(ship.position), shown.age_ms.into()]);
            }
            it.findings.push(Finding {
                player: other,
                verdict,
                ghost: shown.map(ghost),
                is_same_ship: same.is_some(),
            });
        }
        let column = |index: usize| measures.iter().map(move |measure: &[f32; 2]| measure[index]);
        let mean = |index| (!measures.is_empty()).then(|| column(index).sum::<f32>() / measures.len() as f32);
        (it.mean_error, it.mean_age_ms, it.worst_error) = (mean(0), mean(1), column(0).reduce(f32::max));
        Some(it)
    }
}
