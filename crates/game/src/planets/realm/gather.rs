//! Gathering, and props that go bare and fill again. A restart fills them all.

use std::collections::{BTreeMap, BTreeSet};

use beltfire_world::planet::{PlanetId, PropId};

use super::citizen::count;
use super::gear::{ON_FOOT, TOOL};
use super::{Actor, Realm};
use crate::Tick;
use crate::planets::carpentry::Condition;
use crate::planets::{Action, Cue, Goods, REACH, Refusal, Resource, Stat};

/// The loads in a prop, and in one of a claim's deposits, whose loads are also twice the size.
const LOADS: [u8; 2] = [5, 15];
/// A load, by resource.
const LOAD: [f32; 6] = [3.0, 3.0, 2.0, 2.0, 1.0, 1.0];
/// A load may be asked for so many ticks early, as the network bunches requests. The next is then due no sooner.
const JITTER: i64 = 20;

/// The props that have been gathered from.
#[derive(Debug, Default)]
pub(super) struct Harvest {
    /// The loads taken from each, and when it is full again.
    taken: BTreeMap<(PlanetId, PropId), (u8, i64)>,
    due: BTreeSet<(i64, PlanetId, PropId)>,
}

impl Realm {
    pub(super) fn gather(&mut self, actor: &Actor<'_>, prop: PropId) -> Result<(), Refusal> {
        let (id, (planet, _), now) = (actor.citizen, actor.ground()?, self.charter.clock);
        let found = *self.planet(planet).prop(prop).ok_or(Refusal::Gone)?;
        actor.reaches(found.at, REACH + found.size)?;
        if found.is_rich {
            self.may_use(id, (planet, prop.tile))?;
        }
        let (resource, loads) = (Resource::of(found.kind), LOADS[usize::from(found.is_rich)]);
        let (taken, was_due) = self.harvest.taken.get(&(planet, prop)).copied().unwrap_or_default();
        let next_load = self.citizen(id).session.next_load;
        (taken < loads).or_refuse(Refusal::Bare)?;
        (now + JITTER >= next_load).or_refuse(Refusal::TooFast)?;
        self.has_room(id, Goods::Resource(resource, 1))?;

        self.session(id).next_load = next_load.max(now) + Tick::count(Action::GATHER_SECONDS);
        let due = now + Tick::count(self.tuning.regrowth_time);
        self.harvest.due.remove(&(was_due, planet, prop));
        self.harvest.due.insert((due, planet, prop));
        self.harvest.taken.insert((planet, prop), (taken + 1, due));
        if taken + 1 == loads {
            self.edit_parcel((planet, prop.tile), |parcel| _ = parcel.bare.insert(prop.index));
        }

        let tool = 1.0 + self.totals(self.citizen(id), ON_FOOT).share(Stat::Yield);
        let load =
            LOAD[resource as usize] * if found.is_rich { 2.0 } else { 1.0 } * tool * self.tuning.bounty;
        // A fraction is a chance of one more, so that every percent of yield counts.
        let amount = load as u32 + u32::from(self.roll().unit() < load.fract());
        let amount = self.grant(id, resource, amount);
        count(&mut self.edit(id).tally.gathered, amount);
        self.note(id, Cue::Gathered(resource), format!("+{amount} {}", resource.name()));
        self.count_gathered(id, resource, amount);
        self.wear(id, TOOL);
        Ok(())
    }

    pub(super) fn regrow(&mut self) {
        while let Some(&(due, planet, prop)) = self.harvest.due.first()
            && due <= self.charter.clock
        {
            self.harvest.due.pop_first();
            self.harvest.taken.remove(&(planet, prop));
            if self.parcel((planet, prop.tile)).is_some_and(|parcel| parcel.bare.contains(&prop.index)) {
                self.edit_parcel((planet, prop.tile), |parcel| _ = parcel.bare.remove(&prop.index));
            }
        }
    }
}
