//! A citizen's dossier: the one way by which its affairs reach its client.

use std::collections::BTreeMap;

use beltfire_world::planet::PlanetId;

use super::Realm;
use super::citizen::Citizen;
use super::hoard::Hoard;
use crate::planets::{Blueprint, Card, Character, Chest, CitizenId, Dossier, ItemId};

impl Realm {
    /// What a citizen may know of its own affairs.
    pub fn dossier(&self, citizen: CitizenId) -> Dossier {
        let id = citizen;
        let Some(citizen) = self.citizens.get(id.0 as usize) else { return Dossier::default() };
        let session = &citizen.session;
        let blueprint = |&design| {
            (design, Blueprint { card: self.card(citizen, design, None), cost: self.cost(citizen, design) })
        };
        let jobs = citizen.jobs.iter().map(|job| self.job_quest(id, job));
        let trails = citizen.trails.iter().filter_map(|(&planet, &trail)| self.trail_quest(planet, trail));
        let mut talk = session.talk.clone();
        if let Some(talk) = talk.as_mut().filter(|talk| talk.character == Character::Trader) {
            self.quote(citizen, talk);
        }
        Dossier {
            citizen: id,
            revision: citizen.revision,
            look: Some(citizen.look(id)),
            stock: citizen.pack.stock,
            items: self.cards(citizen, &citizen.pack),
            blueprints: citizen.blueprints.iter().map(blueprint).collect(),
            quests: self.opening_quest(id).into_iter().chain(jobs).chain(trails).collect(),
            quests_done: citizen.tally.quests_done,
            titles: self.titles(id).collect(),
            talk,
            chest: session.chest.and_then(|(address, spot)| {
                let chest = self.chest((address, spot))?;
                Some(Chest { at: (address.1, spot), stock: chest.stock, items: self.cards(citizen, chest) })
            }),
            honours: if citizen.planet == Some(PlanetId::CAPITAL) { self.honours() } else { Vec::new() },
            notes: session.notes.clone(),
        }
    }

    fn cards(&self, citizen: &Citizen, hoard: &Hoard) -> BTreeMap<ItemId, Card> {
        let cards = hoard.items.iter().map(|(&id, item)| {
            let is_equipped = citizen.equipped.contains(&Some(id));
            (id, Card { is_equipped, ..self.card(citizen, item.design, Some(item)) })
        });
        cards.collect()
    }
}
