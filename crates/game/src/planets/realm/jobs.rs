//! Generated quests that have been taken on, and what moves them along.

use beltfire_world::planet::{PlanetId, flat};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::citizen::count;
use super::design::{any_category, lucky};
use super::knowledge::LIBRARY;
use super::{Actor, Realm};
use crate::planets::carpentry::Condition;
use crate::planets::{
    Character, CitizenId, Cue, QuestId, QuestKind, Rarity, Refusal, Resource, Species, Stock,
};

pub(super) const KINDS: [QuestKind; 4] =
    [QuestKind::Hunt, QuestKind::Gather, QuestKind::Deliver, QuestKind::Explore];
/// A place has been reached within so many metres.
const ARRIVED: f32 = 14.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Job {
    pub(super) id: QuestId,
    pub(super) planet: PlanetId,
    pub(super) task: Task,
    pub(super) done: u32,
    pub(super) needed: u32,
    pub(super) credits: u32,
    /// The jobs done when it was offered, which sets the worth of its prize.
    pub(super) rank: u32,
    pub(super) pays_blueprint: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Task {
    Hunt(Species),
    /// It must be gathered, not bought, and brought to the Steward.
    Gather(Resource),
    /// A crate is fetched from someone, and is lost by dying.
    Deliver(Character, Vec3),
    Explore([Vec3; 3]),
}

impl Job {
    pub(super) fn kind(&self) -> QuestKind {
        match self.task {
            Task::Hunt(_) => QuestKind::Hunt,
            Task::Gather(_) => QuestKind::Gather,
            Task::Deliver(..) => QuestKind::Deliver,
            Task::Explore(_) => QuestKind::Explore,
        }
    }

    /// Where the next step is done by arriving.
    pub(super) fn goal(&self) -> Option<Vec3> {
        match self.task {
            Task::Deliver(_, to) => Some(to).filter(|_| self.done > 0),
            Task::Explore(places) => places.get(self.done as usize).copied(),
            _ => None,
        }
    }
}

impl Realm {
    pub(super) fn abandon(&mut self, id: CitizenId, quest: QuestId) -> Result<(), Refusal> {
        self.opening_quest(id).is_none_or(|it| it.id != quest).or_refuse(Refusal::Essential)?;
        match self.citizen(id).jobs.iter().position(|job| job.id == quest) {
            Some(index) => drop(self.edit(id).jobs.remove(index)),
            None => self.abandon_trail(id, quest)?,
        }
        self.note(id, Cue::Lost, "Quest given up");
        Ok(())
    }

    pub(super) fn count_slain(&mut self, id: CitizenId, species: Species, planet: PlanetId) {
        self.advance(id, 1, |job| {
            job.planet == planet && matches!(job.task, Task::Hunt(it) if it == species)
        });
    }

    pub(super) fn count_gathered(&mut self, id: CitizenId, resource: Resource, amount: u32) {
        self.advance(id, amount, |job| matches!(job.task, Task::Gather(it) if it == resource));
    }

    pub(super) fn advance_jobs(&mut self, actor: &Actor<'_>) {
        if let Some((planet, feet)) = actor.place {
            let is_there = |goal: Vec3| flat(goal - feet).length() < ARRIVED;
            self.advance(actor.citizen, 1, |job| job.planet == planet && job.goal().is_some_and(is_there));
        }
    }

    /// A talk fetches a crate, or hands in what was gathered.
    pub(super) fn do_errands(&mut self, id: CitizenId, with: Character) {
        self.advance(id, 1, |job| {
            job.done == 0 && matches!(job.task, Task::Deliver(from, _) if from == with)
        });
        let due = self.citizen(id).jobs.iter().enumerate().find_map(|(index, job)| match job.task {
            Task::Gather(resource) if job.done >= job.needed => {
                Some((index, Stock::of(&[(resource, job.needed)])))
            }
            _ => None,
        });
        if let Some((index, load)) = due.filter(|_| with == Character::Steward)
            && self.consume(id, load).is_ok()
        {
            self.finish_job(id, index);
        }
    }

    pub(super) fn lose_cargo(&mut self, id: CitizenId) {
        let is_carried = |job: &Job| job.done > 0 && job.kind() == QuestKind::Deliver;
        if let Some(index) = self.citizen(id).jobs.iter().position(is_carried) {
            self.edit(id).jobs[index].done = 0;
            self.note(id, Cue::QuestStep, "The crate was smashed. Fetch another.");
        }
    }

    /// Moves on the first unfinished job of which something holds.
    fn advance(&mut self, id: CitizenId, by: u32, applies: impl Fn(&Job) -> bool) {
        let jobs = &self.citizen(id).jobs;
        let Some(index) = jobs.iter().position(|job| job.done < job.needed && applies(job)) else { return };
        let job = &mut self.edit(id).jobs[index];
        job.done = job.done.saturating_add(by).min(job.needed);
        let (job, is_done) = (job.clone(), job.done == job.needed);
        match (job.kind() == QuestKind::Gather, is_done) {
            (false, true) => self.finish_job(id, index),
            (true, false) => {}
            _ => {
                let step = self.job_quest(id, &job).step;
                self.note(id, Cue::QuestStep, format!("{step} ({}/{})", job.done, job.needed));
            }
        }
    }

    fn finish_job(&mut self, id: CitizenId, index: usize) {
        let job = self.edit(id).jobs.remove(index);
        count(&mut self.edit(id).tally.jobs_done, 1);
        self.finish_quest(id, &job.title(), job.credits);
        let mut draw = self.roll();
        let rarity = lucky(Rarity::ALL[(job.rank as usize / 8).min(2)], 0.35, &mut draw);
        let (fate, category) = (self.charter.fate, any_category(&mut draw));
        match job.pays_blueprint && self.citizen(id).blueprints.len() < LIBRARY {
            true => self.teach(id, fate.invent(category, rarity, &mut draw), "From the Steward's archive"),
            false => self.award(id, fate.find(job.planet, category, rarity, &mut draw)),
        }
    }
}
