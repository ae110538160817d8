//! What the people of the capital say.

use std::collections::BTreeMap;

use beltfire_world::planet::PlanetId;

use super::opening::Lesson;
use super::{Actor, Realm};
use crate::planets::carpentry::Condition;
use crate::planets::{Action, Character, Choice, CitizenId, REACH, Refusal, Stock, Talk};

/// Who can be asked what, and the answer. A topic is its place here; the Ranger's planets follow.
#[rustfmt::skip]
const TOPICS: [(Character, &str, &str); 6] = [
    (Character::Steward, "Where am I safe?", "In this town, beside any launch pad, and on any owned house plot. On Concord people cannot hurt each other at all. Elsewhere they can, and the fallen drop a quarter of their resources."),
    (Character::Trader, "Why so little for my finds?", "I pay for what you can tell me about a thing. Use it first, and if it proves rare, so much the better. Keep it mended, too."),
    (Character::Registrar, "What is a claim good for?", "Four times the ground, twice the height, and rich deposits that only you and your co-owners may mine. It is no sanctuary, mind."),
    (Character::Registrar, "How do buildings win prizes?", "Visitors rate them on the spot. The best are on the board by the launch pad, and their owners are paid every quarter of an hour, present or not."),
    (Character::Smith, "How do I come by blueprints?", "Use a thing until you know it: simple ones come sooner. Or examine one that is in good condition and was never patched up, which is the end of it. The Steward pays in them too, and so do the Ranger and I."),
    (Character::Smith, "My gear is wearing out.", "Below half its condition a thing weakens, and at nothing it breaks. Repair it from your pack, for a third of what a new one takes."),
];

impl Realm {
    /// Whether a citizen stands by a character. Dealing with one needs no more than that.
    pub(super) fn is_with(&self, actor: &Actor<'_>, character: Character) -> Result<(), Refusal> {
        let post = actor.place.and_then(|(planet, _)| character.post(self.planet(planet)));
        post.is_some_and(|(feet, _)| actor.reaches(feet, REACH + 1.5).is_ok())
            .or_refuse(Refusal::Away(character))
    }

    pub(super) fn talk(&mut self, actor: &Actor<'_>, character: Character) -> Result<(), Refusal> {
        let id = actor.citizen;
        self.is_with(actor, character)?;
        self.do_errands(id, character);
        let text = match character {
            Character::Steward => self.meet_steward(id),
            Character::Trader => "New wares every ten minutes, and I buy anything. No refunds.".into(),
            Character::Registrar => {
                "One house plot to a citizen, and claims for those who can afford them. You get the free site nearest the pad."
                    .into()
            }
            Character::Smith => self.meet_smith(id),
            Character::Ranger => self.meet_ranger(id),
        };
        self.say(id, character, text);
        Ok(())
    }

    fn meet_steward(&mut self, id: CitizenId) -> String {
        let name = self.citizen(id).name.clone();
        if !self.citizen(id).tally.has_reported {
            self.edit(id).tally.has_reported = true;
            return format!(
                "Welcome to Concord, {name}. I govern here, and I mean to make a colonist of you. Begin with the trees outside \
                 the town. I shall follow your progress and pay as you go, so there is no need to walk back."
            );
        }
        match self.opening_quest(id).filter(|_| self.lesson(id) <= Some(Lesson::Trade)) {
            Some(quest) => format!("{} {}.", quest.story, quest.step),
            None => format!("There is always work, {name}. The more you finish, the better it pays."),
        }
    }

    pub(super) fn ask(&mut self, actor: &Actor<'_>, topic: u8) -> Result<(), Refusal> {
        let (id, topic) = (actor.citizen, usize::from(topic));
        let character = TOPICS.get(topic).map_or(Character::Ranger, |it| it.0);
        self.is_with(actor, character)?;
        let answer = match TOPICS.get(topic) {
            Some(&(_, _, answer)) => answer.into(),
            None => self.mark_trail(id, *PlanetId::ALL.get(topic - TOPICS.len()).ok_or(Refusal::NotOffered)?),
        };
        self.say(id, character, answer);
        Ok(())
    }

    /// Goes on with a talk, if the citizen is having one.
    pub(super) fn reply(&mut self, id: CitizenId, character: Character, text: impl Into<String>) {
        if self.citizen(id).session.talk.is_some() {
            self.say(id, character, text.into());
        }
    }

    fn say(&mut self, id: CitizenId, character: Character, text: String) {
        let ask = |text: String, topic: usize| Choice { text, action: Action::Ask(topic as u8) };
        let ruins =
            |planet: PlanetId| ask(format!("Any ruins on {}?", planet.name()), TOPICS.len() + planet.index());
        let mut choices = match character {
            Character::Steward => self.job_choices(id),
            Character::Registrar => self.land_choices(id),
            Character::Ranger => PlanetId::ALL.map(ruins).into(),
            _ => Vec::new(),
        };
        let topics = TOPICS.iter().enumerate().filter(|(_, it)| it.0 == character && it.2 != text);
        choices.extend(topics.map(|(topic, it)| ask(it.1.into(), topic)));
        let talk = Talk {
            character,
            text,
            choices,
            offers: Vec::new(),
            bids: BTreeMap::new(),
            rates: Stock::default(),
        };
        let session = self.session(id);
        (session.talk, session.chest) = (Some(talk), None);
    }

    pub(super) fn leave_talk(&mut self, actor: &Actor<'_>) {
        let talk = self.citizen(actor.citizen).session.talk.as_ref();
        if talk.is_some_and(|talk| self.is_with(actor, talk.character).is_err()) {
            self.session(actor.citizen).talk = None;
        }
    }
}
