//! Who sits where in a zone.

use std::collections::BTreeMap;

use beltfire_game::belt::{Row, Score};
use beltfire_game::planets::{Look, Whereabouts};
use beltfire_game::{Command, Life, Name, PlayerId, Rules, Ship, Team, Tick};
use beltfire_net::{Forecast, Key, Link};
use beltfire_world::Vicinity;

use super::crew;
use super::ghost::Ghost;
use super::inputs::Inputs;
use super::planet::Papers;
use super::protocol::Wish;
use super::snapshot::Foes;
use crate::Arena;
use crate::trail::Trail;

/// Someone who is about to get a seat.
pub(super) struct Applicant {
    pub(super) key: Key,
    pub(super) link: Link,
    pub(super) wish: Wish,
    /// Whether it counts toward the limit, as all but the host's own bots do.
    pub(super) counts: bool,
    pub(super) name: Option<Name>,
    pub(super) tally: Score,
    pub(super) papers: Option<Papers>,
    /// Where it was last on this planet.
    pub(super) whereabouts: Option<Whereabouts>,
}

impl Applicant {
    /// One with no link, for a seat that is free.
    pub(super) fn creature(id: PlayerId) -> Self {
        let (key, link, (name, tally, papers, whereabouts)) =
            (Key::from_bytes([0; 32]), Link::new(u32::MAX), Default::default());
        Self { key, link, wish: Wish::Same(id), counts: false, name, tally, papers, whereabouts }
    }
}

/// A player with a ship in the zone.
#[derive(Debug)]
pub(super) struct Pilot {
    pub(super) link: Link,
    /// Tells it from the seat's other occupants, and from itself with another look.
    pub(super) serial: u32,
    pub(super) name: Option<Name>,
    /// What it has done since it connected, and what it had when it began this match.
    pub(super) tally: Score,
    pub(super) opening: Score,
    /// What it did in this match before its link broke.
    pub(super) earlier: Score,
    pub(super) seated: Tick,
    pub(super) party: u32,
    pub(super) joined_party: Tick,
    pub(super) counts: bool,
    pub(super) ship: Ship,
    pub(super) around: Vicinity,
    pub(super) inputs: Inputs,
    pub(super) trail: Trail,
    /// When this ship appeared.
    pub(super) born: Tick,
    /// Whether the client's prediction is known or bound to be wrong.
    pub(super) mispredicted: bool,
    /// The most that this pilot's shots are rewound, in parts of a tick.
    pub(super) max_rewind: i64,
    /// By how many ticks its client is ahead of the server.
    pub(super) lead: u8,
    pub(super) foes: Foes,
    /// When this ship was last hit, and by whom.
    pub(super) last_hit: Option<(Tick, PlayerId)>,
    /// Those whose end it has been told of since the last snapshot.
    pub(super) told_of: Vec<PlayerId>,
    pub(super) ghost: Option<Box<Ghost>>,
    pub(super) papers: Option<Papers>,
    /// On a planet: how it looks, and a creature's controls.
    pub(super) look: Option<Look>,

    pub(super) urge: Option<Command>,
}

impl Pilot {
    fn new(who: Applicant, serial: u32, ship: Ship, tick: Tick, Arena { rules, world, .. }: &Arena) -> Self {
        Self {
            link: who.link,
            serial,
            name: who.name,
            tally: who.tally,
            opening: who.tally,
            earlier: Score::default(),
            seated: tick,
            party: rules.squad_of(ship.player).number,
            joined_party: tick,
            counts: who.counts,
            ship,
            around: Vicinity::new(world),
            inputs: Inputs::new(tick),
            trail: Trail::new(tick, ship.body.position),
            born: tick,
            mispredicted: false,
            max_rewind: 0,
            lead: 0,
            foes: Foes::default(),
            last_hit: None,
            told_of: Vec::new(),
            ghost: None,
            papers: who.papers,
            look: who.papers.filter(|_| world.planet().is_some()).map(|papers| papers.edge.look),

            urge: None,
        }
    }

    pub(super) fn row(&self) -> Row {
        Row::new(self.ship.player, self.party, self.tally.since(self.opening).plus(self.earlier))
    }

    /// Gives the pilot a new ship.
    pub(super) fn board(&mut self, ship: Ship, tick: Tick) {
        (self.ship, self.born, self.mispredicted) = (ship, tick, true);
        (self.ghost, self.last_hit) = (None, None);
        self.trail = Trail::new(tick, ship.body.position);
    }
}

#[derive(Debug, Default)]
struct Slot {
    pilot: Option<Box<Pilot>>,
    /// Lives run on from one occupant to the next, so that no ship is taken for an earlier one.
    next_life: Life,
    is_kept: bool,
}

/// A seat that waits for a pilot whose link broke.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kept {
    pub(super) row: Row,
    /// The share of its health that the ship had.
    pub(super) health: f32,
    /// The match that those are of.
    pub(super) epoch: u32,
    until: Tick,
}

/// A seat's number is its player's id.
#[derive(Debug, Default)]
pub(super) struct Seats {
    slots: Vec<Slot>,
    kept: BTreeMap<Key, Kept>,
    /// Seated pilots who count toward the limit.
    counted: usize,
    taken: u32,
    /// Whether any pilot so far has had a name.
    pub(super) has_names: bool,
}

impl Seats {
    /// Whether a seat is kept for this key, or fewer than `limit` are taken or kept.
    pub(super) fn has_room(&mut self, key: Key, tick: Tick, limit: u32) -> bool {
        self.expire(tick);
        self.kept.contains_key(&key) || self.people() < limit as usize
    }

    /// How a pilot stood when its link broke, if its seat is kept.
    pub(super) fn kept_for(&self, key: Key, tick: Tick) -> Option<Kept> {
        self.kept.get(&key).filter(|kept| kept.until >= tick).copied()
    }

    /// How many people are seated, or have a seat kept.
    pub(super) fn people(&self) -> usize {
        self.counted + self.kept.len()
    }

    /// Finds a pilot its seat, and the life of its first ship there. [`Self::take`] must follow.
    pub(super) fn find(&mut self, who: &Applicant, tick: Tick, rules: &Rules) -> (PlayerId, Life) {
        self.expire(tick);
        let kept = self.kept.remove(&who.key).map(|kept| kept.row.player);
        kept.inspect(|player| self.slots[player.0 as usize].is_kept = false);
        let player = self.choose(who, kept, rules);
        self.slots.resize_with(self.slots.len().max(player.0 as usize + 1), Slot::default);
        (player, self.slots[player.0 as usize].next_life)
    }

    /// Seats a pilot in its ship.
    pub(super) fn take(&mut self, who: Applicant, ship: Ship, tick: Tick, arena: &Arena) {
        (self.counted, self.taken) = (self.counted + usize::from(who.counts), self.taken.wrapping_add(1));
        self.has_names |= who.name.is_some();
        self.slots[ship.player.0 as usize].pilot =
            Some(Box::new(Pilot::new(who, self.taken, ship, tick, arena)));
    }

    /// Changes how a walker looks, which those around it are then told again.
    pub(super) fn dress(&mut self, player: PlayerId, look: Look) {
        let serial = self.taken.wrapping_add(1);
        if let Some(pilot) = self.get_mut(player).filter(|pilot| pilot.look != Some(look)) {
            (pilot.look, pilot.serial) = (Some(look), serial);
            self.taken = serial;
        }
    }

    /// Frees a seat, keeping it until some tick if a key is given. Gives what its pilot has done.
    pub(super) fn leave(
        &mut self,
        player: PlayerId,
        (epoch, rules): (u32, &Rules),
        keep_for: Option<(Key, Tick)>,
    ) -> Score {
        let Some(slot) = self.slots.get_mut(player.0 as usize) else { return Score::default() };
        let Some(pilot) = slot.pilot.take() else { return Score::default() };
        (slot.next_life, self.counted) = (pilot.ship.life.next(), self.counted - usize::from(pilot.counts));
        if let Some((key, until)) = keep_for.filter(|_| pilot.counts) {
            slot.is_kept = true;
            self.kept.insert(
                key,
                Kept {
                    row: pilot.row(),
                    health: (pilot.ship.health / pilot.ship.full(rules)).min(1.0),
                    epoch,
                    until,
                },
            );
        }
        pilot.tally
    }

    /// Where it sat before its link broke, unless it now wants another team, or else what it wishes for.
    fn choose(&self, who: &Applicant, kept: Option<PlayerId>, rules: &Rules) -> PlayerId {
        match (who.wish, kept) {
            (Wish::Team(team), _) if rules.all_teams().any(|other| other == team) => kept
                .filter(|&kept| rules.team_of(kept) == team)
                .unwrap_or_else(|| self.free_in(team, who.counts, rules)),
            (_, Some(kept)) => kept,
            (Wish::Player(player) | Wish::Same(player), _) if self.is_free(player) => player,
            _ if rules.planets.is_some() => self.free_in(Team::default(), false, rules),
            _ => self.free_in(self.smallest_team(rules), who.counts, rules),
        }
    }

    /// The team with the fewest people, and of those the one with the fewest ships.
    fn smallest_team(&self, rules: &Rules) -> Team {
        let size = |team: &Team| {
            let pilots = || self.iter().filter(|pilot| rules.team_of(pilot.ship.player) == *team);
            (pilots().filter(|pilot| pilot.counts).count(), pilots().count())
        };
        rules.all_teams().min_by_key(size).unwrap_or_default()
    }

    /// People are put in a squad with other people, which is then their party.
    fn free_in(&self, team: Team, is_person: bool, rules: &Rules) -> PlayerId {
        let people = self.iter().filter(|pilot| is_person && pilot.counts);
        let squads = people.map(|pilot| rules.squad_of(pilot.ship.player)).filter(|squad| squad.team == team);
        let in_order = (team.index() as u32..).step_by(rules.teams.into()).map(PlayerId);
        let mut candidates = squads.flat_map(|squad| rules.members(squad)).chain(in_order);
        candidates.find(|&player| self.is_free(player)).expect("seats beyond the last are free")
    }

    fn is_free(&self, player: PlayerId) -> bool {
        self.slots.get(player.0 as usize).is_none_or(|slot| slot.pilot.is_none() && !slot.is_kept)
    }

    pub(super) fn expire(&mut self, tick: Tick) {
        for (_, kept) in self.kept.extract_if(.., |_, kept| kept.until < tick) {
            self.slots[kept.row.player.0 as usize].is_kept = false;
        }
    }

    /// One more than the highest id that has been given out.
    pub(super) fn extent(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn get(&self, player: PlayerId) -> Option<&Pilot> {
        self.slots.get(player.0 as usize)?.pilot.as_deref()
    }

    pub(super) fn get_mut(&mut self, player: PlayerId) -> Option<&mut Pilot> {
        self.slots.get_mut(player.0 as usize)?.pilot.as_deref_mut()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Pilot> {
        self.slots.iter().filter_map(|slot| slot.pilot.as_deref())
    }

    /// Every `step`th seat, from the `first`.
    pub(super) fn every(&self, first: u32, step: u32) -> impl Iterator<Item = &Pilot> {
        self.slots.iter().skip(first as usize).step_by(step as usize).filter_map(|slot| slot.pilot.as_deref())
    }

    /// A [pass](crew::gather) over the pilots.
    pub(super) fn gather<R: Send>(
        &mut self,
        foresee: impl Fn(&Pilot, u8) + Sync,
        work: impl Fn(&mut Pilot, &mut Vec<R>) + Sync,
    ) -> Vec<R> {
        crew::gather(
            &mut self.slots,
            |slot, step| slot.pilot.iter().for_each(|pilot| foresee(pilot, step)),
            |slot, found| slot.pilot.iter_mut().for_each(|pilot| work(pilot, found)),
        )
    }

    /// One that picks something out of each, and reads little but its ship.
    pub(super) fn pick<R: Send>(&mut self, pick: impl Fn(&Pilot) -> Option<R> + Sync) -> Vec<R> {
        self.gather(
            |pilot, step| {
                if step == 0 {
                    Forecast::fetch(&pilot.ship)
                }
            },
            |pilot, found| found.extend(pick(pilot)),
        )
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Pilot> {
        self.slots.iter_mut().filter_map(|slot| slot.pilot.as_deref_mut())
    }
}
