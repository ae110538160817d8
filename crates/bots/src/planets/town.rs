//! A colonist's dealings in the capital.

use beltfire_game::planets::{Action, Character, Goods, Marker, QuestKind, REACH, Resource, Talk};
use beltfire_world::planet::{PlanetId, SiteKind, flat};

use super::errands::travel;
use super::{Colonist, Errand, Scene, pack};

/// Whom it calls on when it is in town.
const ROUND: [Character; 5] =
    [Character::Trader, Character::Smith, Character::Steward, Character::Ranger, Character::Registrar];

impl Colonist {
    /// A call that a quest asks for. One that cannot pay for a plot gathers, and sells that.
    pub(super) fn call_on(&mut self, scene: Scene<'_>, character: Character) -> Option<Errand> {
        let (dossier, credits) = (scene.dossier, scene.view.purse.credits);
        let heap = dossier.stock.iter().max_by_key(|it| it.1);
        let needs_plot =
            character == Character::Registrar && dossier.titles.iter().all(|title| !title.is_owner);
        if needs_plot && (credits as f32) < self.tuning.plot_price {
            return match heap.filter(|heap| heap.1 >= 60) {
                Some((resource, amount)) => {
                    meet(scene, Character::Trader, |_| Action::Sell(Goods::Resource(resource, amount)))
                }
                None => Some(self.gather(scene, Resource::Timber)),
            };
        }
        let is_lesson = dossier.quests.first().is_some_and(|quest| {
            quest.kind == QuestKind::Opening && quest.marker == Some(Marker::Character(character))
        });
        meet(scene, character, |_| match character {
            Character::Trader if is_lesson => {
                let token = heap.map(|(resource, _)| Goods::Resource(resource, 1));
                pack::surplus(dossier).or(token).map_or(Action::Buy(0, 1), Action::Sell)
            }
            Character::Registrar if needs_plot => {
                Action::Claim(PlanetId::ALL[1 + self.draw.below(4)], SiteKind::House)
            }
            _ => Action::Talk(character),
        })
    }

    /// The next call of its round, if it has not been all the way.
    pub(super) fn go_round(&mut self, scene: Scene<'_>) -> Option<Errand> {
        let character = *ROUND.get(self.calls)?;
        let is_ready = self.wait <= 0.0 && pack::chore(scene).is_none();
        meet(scene, character, |talk| {
            let deal = self.deal(scene, talk);
            // Selling goes on while there is anything to sell. Any other deal is the call's last.
            self.calls += usize::from(is_ready && !matches!(deal, Some(Action::Sell(_))));
            deal.unwrap_or(Action::Close)
        })
    }

    fn deal(&mut self, scene: Scene<'_>, talk: &Talk) -> Option<Action> {
        let (dossier, credits) = (scene.dossier, scene.view.purse.credits);
        let mut choices = talk.choices.iter().map(|choice| choice.action.clone());
        match talk.character {
            Character::Trader => pack::surplus(dossier).map(Action::Sell).or_else(|| {
                let offer = talk.offers.get(self.draw.below(talk.offers.len().max(1)))?;
                let times = if offer.resource.is_some() { 10 } else { 1 };
                (offer.price.saturating_mul(times) <= credits).then_some(Action::Buy(offer.number, times))
            }),
            Character::Steward => {
                let jobs: Vec<_> = choices.filter(|it| matches!(it, Action::Accept(_))).collect();
                jobs.get(self.draw.below(jobs.len().max(1))).cloned()
            }
            Character::Registrar
                if dossier.titles.len() == 1 && credits as f32 >= self.tuning.claim_price =>
            {
                choices.find(|it| *it == Action::Claim(dossier.titles[0].planet, SiteKind::Claim))
            }
            _ => None,
        }
    }
}

/// Goes to a character, begins a talk, and then answers.
fn meet(scene: Scene<'_>, character: Character, answer: impl FnOnce(&Talk) -> Action) -> Option<Errand> {
    let Some((post, _)) = character.post(scene.planet) else { return travel(scene, PlanetId::CAPITAL) };
    let errand = Errand::go(post, REACH - 1.5);
    let is_there = flat(post - scene.feet).length() <= errand.within;
    let talk = scene.dossier.talk.as_ref().filter(|talk| is_there && talk.character == character);
    Some(errand.then(talk.map_or(Action::Talk(character), answer)))
}
