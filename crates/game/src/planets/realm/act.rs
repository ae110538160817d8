//! Where actions and visits come in.
//!
//! Every action checks all that it needs before it changes anything, so a refusal leaves no trace but its note.

use beltfire_world::planet::PlanetId;
use glam::Vec3;

use super::{Actor, Realm};
use crate::PlayerId;
use crate::planets::carpentry::Condition;
use crate::planets::{Action, CitizenId, Cue, Goods, REACH, Refusal};

/// The metres by which a player may be further off than its screen showed.
const SLACK: f32 = 1.5;

impl Actor<'_> {
    pub(super) fn ground(&self) -> Result<(PlanetId, Vec3), Refusal> {
        self.place.ok_or(Refusal::Aloft)
    }

    /// Whether a place on its planet is within so many metres.
    pub(super) fn reaches(&self, place: Vec3, metres: f32) -> Result<(), Refusal> {
        (self.ground()?.1.distance(place) <= metres + SLACK).or_refuse(Refusal::TooFar)
    }
}

impl Realm {
    /// Does what is asked, or nothing. A refusal is also noted in the dossier.
    pub fn act(&mut self, mut actor: Actor<'_>, action: &Action) -> Result<(), Refusal> {
        self.knows(actor.citizen).or_refuse(Refusal::Gone)?;
        let outcome = self.perform(&mut actor, action);
        match outcome {
            Ok(()) => self.follow_up(&mut actor),
            Err(refusal) => self.refuse(actor.citizen, refusal),
        }
        outcome
    }

    /// Notes a refusal of the server's own in a dossier.
    pub fn refuse(&mut self, citizen: CitizenId, refusal: Refusal) {
        self.note(citizen, Cue::Refused(refusal), refusal.to_string());
    }

    /// Call it a few times a second for each citizen who is online. It pays what is owed, moves quests on, and closes
    /// what has been walked away from.
    pub fn visit(&mut self, mut actor: Actor<'_>) {
        if self.knows(actor.citizen) {
            self.follow_up(&mut actor);
        }
    }

    fn follow_up(&mut self, actor: &mut Actor<'_>) {
        let (id, planet) = (actor.citizen, actor.place.map(|place| place.0));
        if self.citizen(id).planet != planet {
            self.edit(id).planet = planet;
        }
        self.citizens[id.0 as usize].session.feet = actor.place.unwrap_or_default().1;
        self.leave_talk(actor);
        self.leave_chest(actor);
        self.wear_off(id);
        self.advance_lessons(id);
        self.advance_jobs(actor);
        self.pay_out(actor);
    }

    fn perform(&mut self, actor: &mut Actor<'_>, action: &Action) -> Result<(), Refusal> {
        let id = actor.citizen;
        match *action {
            Action::Gather(prop) => self.gather(actor, prop),
            Action::PickUp(loot) => self.pick_up(actor, loot),
            Action::Drop(goods) => self.put_down(actor, goods),
            Action::Equip(item) => self.equip(id, item),
            Action::Unequip(item) => self.unequip(id, item),
            Action::Use(item) => self.take_medicine(actor, item),
            Action::Examine(item) => self.examine(id, item),
            Action::Repair(item) => self.repair(id, item),
            Action::Give(player, goods) => self.give(actor, player, goods),
            Action::Open(tile, spot) => self.open(actor, tile, spot),
            Action::Store(goods) => self.store(actor, goods),
            Action::Take(goods) => self.retrieve(actor, goods),
            Action::Close => {
                let session = self.session(id);
                (session.talk, session.chest) = (None, None);
                Ok(())
            }
            Action::Craft(design) => self.craft(id, design),
            Action::LookUp(ref words) => {
                self.note(id, Cue::Answer, self.look_up(id, words.as_str()));
                Ok(())
            }
            Action::Talk(character) => self.talk(actor, character),
            Action::Ask(topic) => self.ask(actor, topic),
            Action::Accept(quest) => self.accept(actor, quest),
            Action::Abandon(quest) => self.abandon(id, quest),
            Action::Buy(number, times) => self.buy(actor, number, times),
            Action::Sell(goods) => self.sell(actor, goods),
            Action::Claim(planet, kind) => self.claim(actor, planet, kind),
            Action::Release(planet, tile) => self.release(actor, (planet, tile)),
            Action::Search => self.search(actor),
            Action::Build(tile, spot, piece) => self.build(actor, tile, spot, piece),
            Action::Demolish(tile, spot) => self.demolish(actor, tile, spot),
            Action::Share(tile, player) => self.share(actor, tile, player),
            Action::Unshare(tile, sharer) => self.unshare(actor, tile, sharer),
            Action::Rate(tile, stars) => self.rate(actor, tile, stars),
        }
    }

    /// Another player on the actor's planet, and its feet.
    pub(super) fn other(&self, actor: &Actor<'_>, player: PlayerId) -> Result<(CitizenId, Vec3), Refusal> {
        (actor.others)(player).filter(|&(id, _)| id != actor.citizen && self.knows(id)).ok_or(Refusal::Nobody)
    }

    fn give(&mut self, actor: &mut Actor<'_>, player: PlayerId, goods: Goods) -> Result<(), Refusal> {
        let (from, (to, feet)) = (actor.citizen, self.other(actor, player)?);
        actor.reaches(feet, REACH)?;
        let what = if let Goods::Credits(credits) = goods {
            (credits > 0).or_refuse(Refusal::NoAmount)?;
            let owed = self.citizen(to).owed.checked_add(credits).ok_or(Refusal::TheirPackFull)?;
            self.withdraw(actor, credits)?;
            self.edit(to).owed = owed;
            format!("{credits} credits")
        } else {
            self.citizen(from).pack.holds(goods)?;
            self.has_room(to, goods).or(Err(Refusal::TheirPackFull))?;
            let thing = self.surrender(from, goods)?;
            let what = thing.name();
            self.receive(to, thing);
            what
        };
        self.note(from, Cue::Lost, format!("You gave {what} to {}.", self.citizen(to).name));
        self.note(to, Cue::Gained, format!("{} gave you {what}.", self.citizen(from).name));
        Ok(())
    }
}
