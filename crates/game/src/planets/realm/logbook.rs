//! How a job reads, as an offer and in the quest log.

use super::Realm;
use super::jobs::{Job, Task};
use crate::planets::{Character, CitizenId, Marker, Quest};

impl Job {
    pub(super) fn title(&self) -> String {
        let planet = self.planet.name();
        match self.task {
            Task::Hunt(species) => format!("Cull {} {}s on {planet}", self.needed, species.name()),
            Task::Gather(resource) => format!("Gather {} {}", self.needed, resource.name()),
            Task::Deliver(from, _) => format!("Take the {}'s crate to {planet}", from.name()),
            Task::Explore(_) => format!("Survey three places on {planet}"),
        }
    }

    pub(super) fn reward(&self) -> String {
        format!(
            "{} credits and {}",
            self.credits,
            if self.pays_blueprint { "a blueprint" } else { "an item" }
        )
    }
}

impl Realm {
    pub(super) fn job_quest(&self, id: CitizenId, job: &Job) -> Quest {
        let (citizen, planet) = (self.citizen(id), job.planet.name());
        let place = job.goal().map(|goal| Marker::Place(job.planet, goal));
        let (story, step, marker) = match job.task {
            Task::Hunt(species) => {
                let (name, far) = (species.name(), species.remoteness());
                let haunt = if far > 0.0 {
                    format!(" They keep {far:.0} m or more from the pad.")
                } else {
                    String::new()
                };
                let marker = match citizen.planet == Some(job.planet) {
                    true => Marker::Creature(Some(species)),
                    false => Marker::Place(job.planet, self.planet(job.planet).pad()),
                };
                let story = format!("My census finds too many {name}s on {planet}.{haunt}");
                (story, format!("Kill {name}s on {planet}"), Some(marker))
            }
            Task::Gather(resource) => {
                let name = resource.name().to_lowercase();
                let story = format!(
                    "The public works are short of {name}. Fresh, please, from any planet: I can tell."
                );
                match job.done >= job.needed && citizen.pack.stock[resource] >= job.needed {
                    true => (
                        story,
                        format!("Bring the {name} to the Steward"),
                        Some(Marker::Character(Character::Steward)),
                    ),
                    false => {
                        (story, format!("Gather {} {name}", job.needed), Some(Marker::Resource(resource)))
                    }
                }
            }
            Task::Deliver(from, _) => {
                let story = format!(
                    "A field party on {planet} is waiting for supplies. The crate will not survive your death."
                );
                match job.done {
                    0 => (
                        story,
                        format!("Fetch the crate from the {}", from.name()),
                        Some(Marker::Character(from)),
                    ),
                    _ => (story, format!("Carry the crate to the drop on {planet}"), place),
                }
            }
            Task::Explore(_) => {
                let story = format!(
                    "My maps of {planet} have three blanks. Stand in each, and I shall see what you see."
                );
                (story, format!("Reach the marked place on {planet}"), place)
            }
        };
        let (title, progress) = (job.title(), (job.done, job.needed));
        Quest { id: job.id, kind: job.kind(), title, story, step, progress, reward: job.reward(), marker }
    }
}
