//! Turns a replay into scripts.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use beltfire_game::belt::{Cast, Cue, Script};
use beltfire_game::{Life, PlayerId, TICK_RATE, Tick, Weapon};
use beltfire_replay::{Deed, Ending, Frame, Place, Reader, Ship, Source, Zone};
use beltfire_world::belt::Belt;

use super::choreography::{Choreography, Stint, ticks};

/// The laboratory keeps lists by id.
const MAX_ID: u32 = 1 << 20;
/// About 2 GB.
const MAX_CUES: usize = 30_000_000;

/// One player's script so far.
struct Part {
    stint: Stint,
    script: Script,
    life: Life,
    /// Who has destroyed its ship, until its next is seen. A client learns of that some frames after its server.
    killed_by: Option<Option<PlayerId>>,
}

#[derive(Default)]
struct Parts {
    /// By the id in the replay.
    present: BTreeMap<PlayerId, Part>,
    gone: Vec<Part>,
}

/// The choreography, and a line that says what was read.
pub(super) fn read(
    bytes: &[u8],
    from: Option<Duration>,
    length: Duration,
) -> Result<(Choreography, String), String> {
    let mut reader = Reader::open(Cursor::new(bytes)).map_err(|error| error.to_string())?;
    let (setting, last) = (reader.header().setting, *reader.ticks().end());
    let war = match setting.place {
        Place::Belt { upgrade_points } => Some((Belt::new(setting.seed, upgrade_points), setting.teams)),
        Place::Plane { .. } => None,
        other => {
            return Err(format!(
                "it is a replay of the mode {}, and only a belt's can be movement",
                other.mode()
            ));
        }
    };
    let first = match from {
        Some(from) => ticks(from).0,
        None if reader.header().source == Source::Laboratory => 0,
        None => first_sight(&mut reader, |ship| ship.is_person)
            .or_else(|| first_sight(&mut reader, |_| true))
            .unwrap_or(0),
    };
    let (mut parts, mut cues) = (Parts::default(), 0);
    'chunks: for chunk in reader.chunk_at(first)..reader.chunks() {
        for frame in reader.chunk(chunk).map_err(|error| error.to_string())? {
            if frame.tick - first > ticks(length).0 + TICK_RATE {
                break 'chunks;
            }
            let Some(zone) = frame.zones.first().filter(|_| frame.tick >= first) else { continue };
            cues += zone.ships.len();
            if cues > MAX_CUES {
                return Err(format!(
                    "the run needs over {MAX_CUES} of its ship states; shorten the duration"
                ));
            }
            parts.follow(zone, frame.tick, first);
        }
    }
    let (stints, cast) = parts.finish(setting.teams)?;
    let people = stints.iter().filter(|stint| stint.is_person).count();
    let summary = format!(
        "a replay of {:.0} s{}, from {:.0} s on: {} players, {people} of them people",
        time(last).as_secs_f64(),
        if reader.ending() == Ending::Complete { "" } else { " that was cut short" },
        time(first).as_secs_f64(),
        stints.len(),
    );
    let (length, cast) = (time(last - first), cast.into());
    Ok((Choreography { stints, from: time(first), length, is_replay: true, war, input: None, cast }, summary))
}

fn time(ticks: i64) -> Duration {
    Duration::from_micros((ticks.max(0) as u64).saturating_mul(1_000_000) / TICK_RATE as u64)
}

fn first_sight(reader: &mut Reader<Cursor<&[u8]>>, is_wanted: fn(&Ship) -> bool) -> Option<i64> {
    let has_one = |frame: &Frame| frame.zones.first().is_some_and(|zone| zone.ships.iter().any(is_wanted));
    reader.frames().flatten().find(has_one).map(|frame| frame.tick)
}

impl Parts {
    fn follow(&mut self, zone: &Zone, tick: i64, first: i64) {
        let now = time(tick - first);
        for (_, mut part) in self.present.extract_if(.., |&player, _| zone.ship(player).is_none()) {
            part.stint.until = Some(now);
            part.script.end();
            self.gone.push(part);
        }
        for event in &zone.events {
            match event.deed {
                Deed::Fired(shot) if Weapon::BELT.contains(&shot.weapon) => {
                    let part = self.present.get_mut(&shot.shooter);
                    part.into_iter()
                        .for_each(|it| it.script.fire(Tick(event.tick - first), shot.weapon, shot.direction));
                }
                Deed::Destroyed { victim, killer } => {
                    self.present.get_mut(&victim).into_iter().for_each(|it| it.killed_by = Some(killer));
                }
                _ => {}
            }
        }
        for ship in &zone.ships {
            let mut cue = Cue::new(Tick(tick - first), ship.position, ship.velocity);
            (cue.pose, cue.class, cue.health) = (ship.pose, ship.class, ship.health);
            (cue.boosting, cue.is_waiting) = (ship.boosting, ship.is_waiting);
            let Some(part) = self.present.get_mut(&ship.player) else {
                let stint = Stint { player: ship.player, from: now, until: None, is_person: ship.is_person };
                self.present.insert(
                    ship.player,
                    Part { stint, script: Script::new(cue), life: ship.life, killed_by: None },
                );
                continue;
            };
            if std::mem::replace(&mut part.life, ship.life) == ship.life {
                part.script.fly(cue);
            } else if let Some(killer) = part.killed_by.take() {
                part.script.die(killer, cue);
            } else {
                part.script.jump(cue);
            }
        }
    }

    /// Gives each later holder of an id a new one.
    fn finish(self, teams: u8) -> Result<(Vec<Stint>, Cast), String> {
        let mut parts = Vec::from_iter(self.gone.into_iter().chain(self.present.into_values()));
        parts.sort_by_key(|part| (part.stint.from, part.stint.player));
        let highest =
            parts.iter().map(|part| part.stint.player.0).max().ok_or("it has no ships from there on")?;
        let (teams, mut stints, mut cast) = (u32::from(teams.max(1)), Vec::new(), BTreeMap::new());
        let mut round = highest / teams;
        for Part { mut stint, script, .. } in parts {
            if highest <= MAX_ID && cast.contains_key(&stint.player) {
                round += 1;
                stint.player = PlayerId(round * teams + stint.player.0 % teams);
            }
            if stint.player.0.max(highest) > MAX_ID {
                return Err(format!("its players' ids go beyond {MAX_ID}"));
            }
            cast.insert(stint.player, Arc::new(script));
            stints.push(stint);
        }
        Ok((stints, cast))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn someone_who_comes_back_is_a_new_player_of_the_same_team() {
        let mut parts = Parts::default();
        for (tick, ids) in [(600, &[0, 3][..]), (660, &[0]), (720, &[0, 3])] {
            let ship = |&id| Ship { player: PlayerId(id), is_person: id == 3, ..Ship::default() };
            parts.follow(&Zone { ships: ids.iter().map(ship).collect(), ..Zone::default() }, tick, 600);
        }
        let (stints, cast) = parts.finish(2).unwrap();
        let seconds =
            |it: &Stint| (it.player.0, it.from.as_secs(), it.until.map(|at| at.as_secs()), it.is_person);
        let expected = [(0, 0, None, false), (3, 0, Some(1), true), (5, 2, None, true)];
        assert_eq!((Vec::from_iter(stints.iter().map(seconds)), cast.len()), (expected.into(), 3));
    }
}
