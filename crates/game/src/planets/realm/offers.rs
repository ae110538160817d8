//! The Steward's endless work: one offer of each kind at a time, which grows with the work already done.

use std::f32::consts::TAU;

use beltfire_world::Draw;
use beltfire_world::planet::{Planet, PlanetId, SiteKind, flat};
use glam::Vec3;

use super::citizen::count;
use super::fate::Purpose;
use super::jobs::{Job, KINDS, Task};
use super::opening::Lesson;
use super::trader::RATES;
use super::{Actor, Realm};
use crate::planets::{
    Action, Character, Choice, CitizenId, Cue, Quest, QuestId, QuestKind, Refusal, Resource, Species,
};

/// Lower ids are the opening chain's and the trails'.
const FIRST: u32 = 100;
/// Work grows no harder after so many jobs.
const VETERAN: u32 = 30;

impl Realm {
    /// Work is offered from when a newcomer first needs credits.
    fn offers(&self, id: CitizenId) -> impl Iterator<Item = Job> {
        let (citizen, is_ready) = (self.citizen(id), self.lesson(id).is_none_or(|it| it > Lesson::Trade));
        let is_free =
            move |index: &usize| is_ready && citizen.jobs.iter().all(|job| job.kind() != KINDS[*index]);
        (0..KINDS.len()).filter(is_free).map(move |index| self.devise(id, index))
    }

    fn devise(&self, id: CitizenId, index: usize) -> Job {
        let tally = &self.citizen(id).tally;
        // Taking one job leaves the other offers as they are. Finishing or giving up any changes them.
        let round = tally.jobs_taken.wrapping_sub(self.citizen(id).jobs.len() as u32) % (1 << 28);
        let (number, rank) =
            (FIRST + round * KINDS.len() as u32 + index as u32, tally.jobs_done.min(VETERAN));
        let mut draw = self.charter.fate.draw(Purpose::Job, [id.0.into(), number.into()]);
        let planet = self.planet(PlanetId::ALL[draw.below((2 + rank as usize / 2).min(PlanetId::ALL.len()))]);
        let range = 160.0 + 15.0 * rank as f32;
        let (task, needed, effort) = match KINDS[index] {
            QuestKind::Hunt => {
                let is_fair = |it: &&Species| it.weight(planet.id().biome()) > 1 && it.remoteness() < range;
                let quarry: Vec<_> = Species::ALL.iter().filter(is_fair).collect();
                let species = quarry.get(draw.below(quarry.len().max(1))).map_or(Species::Strider, |it| **it);
                let needed =
                    (3 + rank / 4 + draw.below(2) as u32).div_ceil(1 + u32::from(species.health() > 150.0));
                (
                    Task::Hunt(species),
                    needed,
                    needed as f32 * (12.0 + species.health() / 8.0 + species.damage()),
                )
            }
            QuestKind::Gather => {
                let resource = Resource::ALL[draw.below(if rank < 3 { 4 } else { 5 })];
                let needed = (40 + 4 * rank + 5 * draw.below(4) as u32) / RATES[resource as usize];
                (Task::Gather(resource), needed, 1.8 * (needed * RATES[resource as usize]) as f32)
            }
            QuestKind::Deliver => {
                let to = landmark(planet, Vec3::ZERO, range + 60.0, &mut draw);
                (Task::Deliver(Character::ALL[1 + draw.below(4)], to), 2, 30.0 + flat(to).length() / 5.0)
            }
            _ => {
                let first = landmark(planet, Vec3::ZERO, range, &mut draw);
                let second = landmark(planet, first, 150.0, &mut draw);
                (
                    Task::Explore([first, second, landmark(planet, second, 150.0, &mut draw)]),
                    3,
                    55.0 + range / 5.0,
                )
            }
        };
        let danger = if matches!(task, Task::Gather(_)) { 0.0 } else { 0.1 * planet.id().index() as f32 };
        let credits = (effort * (1.0 + 0.06 * rank as f32 + danger) / 5.0) as u32 * 5;
        let pays_blueprint = draw.unit() < 0.35;
        Job { id: QuestId(number), planet: planet.id(), task, done: 0, needed, credits, rank, pays_blueprint }
    }

    pub(super) fn job_choices(&self, id: CitizenId) -> Vec<Choice> {
        let choice = |job: Job| Choice {
            text: format!("{}: {}", job.title(), job.reward()),
            action: Action::Accept(job.id),
        };
        self.offers(id).map(choice).collect()
    }

    pub(super) fn accept(&mut self, actor: &Actor<'_>, quest: QuestId) -> Result<(), Refusal> {
        let id = actor.citizen;
        self.is_with(actor, Character::Steward)?;
        let job = self.offers(id).find(|job| job.id == quest).ok_or(Refusal::NotOffered)?;
        let Quest { story, step, .. } = self.job_quest(id, &job);
        let citizen = self.edit(id);
        citizen.jobs.push(job);
        count(&mut citizen.tally.jobs_taken, 1);
        self.note(id, Cue::QuestStep, step);
        self.reply(id, Character::Steward, story);
        Ok(())
    }
}

/// A place on dry land about so far from another, to which the straight way has no sea or cliff if any such is found.
fn landmark(planet: &Planet, from: Vec3, metres: f32, draw: &mut Draw) -> Vec3 {
    let mut best = (0, from);
    for _ in 0..8 {
        let (sin, cos) = libm::sincosf(draw.between(0.0, TAU));
        let at = |stride: u32| {
            let place = from + Vec3::new(cos, 0.0, sin) * 12.0 * stride as f32;
            place.with_y(planet.rough_height(place))
        };
        let (strides, mut last) = ((metres / 12.0) as u32, at(0));
        let is_easy = |&(_, next): &(u32, Vec3)| {
            next.y > 1.0 && (next.y - std::mem::replace(&mut last, next).y).abs() < 8.0
        };
        // A claim is wide enough to wall a place in.
        let is_open =
            |&(_, place): &(u32, Vec3)| planet.site_at(place).is_none_or(|it| it.kind != SiteKind::Claim);
        let reached =
            (1..=strides).map(|stride| (stride, at(stride))).take_while(is_easy).filter(is_open).last();
        best = reached.filter(|it| it.0 > best.0).unwrap_or(best);
        if best.0 == strides {
            break;
        }
    }
    planet.below(best.1)
}
