//! What a bot flies, and what it spends its credits on.

use beltfire_game::{Class, Outfit, Request, Spread, Upgrade, View, Ware, Weapon};
use beltfire_world::Draw;

/// The ways to spend levels that bots choose among: the default, and one for each branch.
const PLANS: [&[Upgrade]; 4] = [
    &[Upgrade::Health, Upgrade::Energy, Upgrade::Boost],
    &[Upgrade::Damage, Upgrade::FireRate, Upgrade::Energy],
    &[Upgrade::Boost, Upgrade::Agility, Upgrade::Health],
    &[Upgrade::Health, Upgrade::Regeneration, Upgrade::Energy],
];
/// Seconds to wait for the answer to a request.
const PATIENCE: f32 = 3.0;

#[derive(Debug)]
pub(crate) struct Quartermaster {
    outfit: Outfit,
    /// What it is saving for.
    wish: Ware,
    wait: f32,
}

impl Quartermaster {
    pub(crate) fn new(draw: &mut Draw) -> Self {
        let mut outfit = Outfit::new(pick(Class::ALL, draw), pick(Weapon::BELT, draw));
        outfit.spread = Spread::evenly(pick(&PLANS, draw));
        Self { outfit, wish: pick(Ware::ALL, draw), wait: 0.0 }
    }

    pub(crate) fn review(&mut self, view: &View, draw: &mut Draw) -> Option<Request> {
        self.wait -= crate::THINK_SECONDS;
        if self.wait > 0.0 {
            return None;
        }
        let request = if view.own.next_outfit != self.outfit {
            Request::Refit(self.outfit)
        } else {
            Request::Buy(self.shop(view, draw)?)
        };
        self.wait = PATIENCE;
        Some(request)
    }

    /// A ware that lasts one life is bought for a new ship. Spare credits go on platforms.
    fn shop(&mut self, view: &View, draw: &mut Draw) -> Option<Ware> {
        let is_timely = view.own.invulnerable || self.wish == Ware::Platform;
        if is_timely && view.may_buy(self.wish).is_ok() {
            return Some(std::mem::replace(&mut self.wish, pick(Ware::ALL, draw)));
        }
        let is_rich = view.purse.credits >= self.wish.price() + Ware::Platform.price();
        if is_rich && view.own.invulnerable {
            self.wish = pick(Ware::ALL, draw);
        }
        (is_rich && view.may_buy(Ware::Platform).is_ok()).then_some(Ware::Platform)
    }
}

fn pick<T: Copy>(choices: &[T], draw: &mut Draw) -> T {
    choices[draw.below(choices.len())]
}
