//! Beliefs and links. A belief is stored against the truth: a ship is expected to be shown where it was, going
//! straight, as long ago as the view's delay.

use std::collections::BTreeMap;

use beltfire_game::{Life, PlayerId};

use super::ships::{Track, Tracks};
use super::tape::Column::{Ages, Errors, Members};
use super::tape::{Code, Tape};
use super::{FAR, by_id, nearest, players, position, steps};
use crate::{Belief, Mind};

/// The steps of a position in one of a belief's, which is 1/8 m.
const COARSE: i64 = 8;
/// Milliseconds in one step of an age or a delay.
const MS: i64 = 4;

#[derive(Default)]
struct Memory {
    /// The age and the delay of each belief.
    beliefs: BTreeMap<PlayerId, [i64; 2]>,
    links: Vec<u64>,
}

/// As of the last frame that had any.
#[derive(Default)]
pub(super) struct Minds(BTreeMap<PlayerId, Memory>);

impl Minds {
    pub(super) fn code(&mut self, tape: &mut impl Tape, minds: &[Mind], ships: &Tracks) -> Vec<Mind> {
        if !tape.flag(Members, !minds.is_empty()) {
            return Vec::new();
        }
        let (given, mut before) = (by_id(minds, |mind| mind.player.0.into()), std::mem::take(&mut self.0));
        let ids = tape.ids(Members, given.keys().copied(), before.keys().map(|player| player.0.into()));
        let blank = Mind::default();
        let code = |player: PlayerId| {
            let memory = self.0.entry(player).or_insert(before.remove(&player).unwrap_or_default());
            memory.code(tape, (player, given.get(&player.0.into()).unwrap_or(&&blank)), ships)
        };
        players(ids).map(code).collect()
    }
}

impl Memory {
    fn code(&mut self, tape: &mut impl Tape, (player, mind): (PlayerId, &Mind), ships: &Tracks) -> Mind {
        self.links = tape.ids(Members, mind.links.iter().map(|it| it.0.into()), self.links.iter().copied());
        let has_centre = tape.flag(Members, mind.has_centre);
        let (given, before) =
            (by_id(&mind.beliefs, |it| it.player.0.into()), std::mem::take(&mut self.beliefs));
        let ids = tape.ids(Members, given.keys().copied(), before.keys().map(|player| player.0.into()));
        let (unknown, mut neighbour) = (Track::default(), [0; 2]);
        let code = |about: PlayerId| {
            let belief = given.get(&about.0.into()).map_or_else(Belief::default, |belief| **belief);
            let times = [belief.age_ms.into(), belief.delay_ms.into()].map(|ms: i64| ms.div_euclid(MS));
            let [age, delay] = tape.ints(Ages, times, *before.get(&about).unwrap_or(&neighbour), 1 << 14);
            neighbour = [age, delay];
            self.beliefs.insert(about, neighbour);
            let truth = ships.0.get(&about).unwrap_or(&unknown);
            let coarse = |steps: [i64; 3]| steps.map(|steps| nearest(steps, COARSE));
            let guess = coarse(truth.after(-delay * MS - MS / 2, 1000));
            let shown = tape.ints(Errors, coarse(steps(belief.position)), guess, FAR / COARSE);
            Belief {
                player: about,
                life: Life(tape.raw(Members, belief.life.0.into(), truth.life()) as u8),
                position: position(shown.map(|coarse| coarse * COARSE)),
                age_ms: (age * MS) as u16,
                delay_ms: (delay * MS) as i16,
            }
        };
        let beliefs = players(ids).map(code).collect();
        Mind { player, beliefs, links: players(self.links.clone()).collect(), has_centre }
    }
}
