//! The two characters who watch how a citizen behaves, and reward it with blueprints.

use super::Realm;
use crate::planets::{Category, CitizenId, Rarity};

/// The practice with one category of weapon for which the Smith gives each gift.
const PRACTICE: [u32; 4] = [60, 300, 900, 2500];
/// The regard for which the Ranger gives each, and what it is.
const REGARD: [(i64, Category); 4] =
    [(12, Category::Medicine), (50, Category::Tool), (140, Category::Armour), (350, Category::Armour)];
/// So many harmless creatures may be taken before the Ranger minds.
const FOR_THE_POT: u32 = 10;

impl Realm {
    /// Gives what the Smith says.
    pub(super) fn meet_smith(&mut self, id: CitizenId) -> String {
        let tally = &self.citizen(id).tally;
        let most = Category::ALL.iter().zip(tally.practice).max_by_key(|it| it.1).filter(|it| it.1 > 0);
        let Some((&category, practice)) = most else {
            return "Clean hands. Go and use a weapon, any weapon, and I'll know what to make of you.".into();
        };
        let habit = [
            "A pistol hand: quick, and never still.",
            "You like a rifle, and your trouble far away.",
            "A scattergun. No patience for aiming, eh?",
            "A blade! Few have the nerve to get that close.",
        ][category as usize];
        let gifts = usize::from(tally.gifts[0]);
        let more = match PRACTICE.get(gifts) {
            None => "I have nothing left to teach you.",
            Some(&needed) if practice < needed => "Stay with it, and I'll have a design for you.",
            Some(_) => {
                self.present(id, 0, category, "The Smith drew it for your hand");
                "I drew this with you in mind. Take it."
            }
        };
        format!("{habit} {more}")
    }

    /// Gives what the Ranger says.
    pub(super) fn meet_ranger(&mut self, id: CitizenId) -> String {
        let (citizen, tally) = (self.citizen(id), &self.citizen(id).tally);
        let (poached, murders) = (tally.harmless_slain.saturating_sub(FOR_THE_POT), tally.people_slain);
        let regard = 2 * i64::from(tally.dangerous_slain) + 6 * citizen.searched.len() as i64
            - i64::from(poached)
            - 10 * i64::from(murders);
        match REGARD.get(usize::from(tally.gifts[1])) {
            _ if regard < 0 && murders > 0 => "You have killed people. I keep my craft for those who guard them.",
            _ if regard < 0 => "You shoot what only wants to graze. Hunt what hunts us, and we'll talk again.",
            None => "You know the wild as well as I do now.",
            Some(&(needed, _)) if regard < needed => {
                "Thin out the biters, spare the grazers and visit the old stones. I share my craft with those who do."
            }
            Some(&(_, category)) => {
                self.present(id, 1, category, "The Ranger trusts you with it");
                "The paths are safer for you. Here is something that I show to few."
            }
        }
        .into()
    }

    /// Each gift is rarer than that patron's last.
    fn present(&mut self, id: CitizenId, patron: usize, category: Category, how: &str) {
        let gifts = &mut self.edit(id).tally.gifts[patron];
        *gifts += 1;
        let (rarity, mut draw) = (Rarity::ALL[usize::from(*gifts)], self.roll());
        self.teach(id, self.charter.fate.invent(category, rarity, &mut draw), how);
    }
}
