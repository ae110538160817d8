//! Who owns which site: the land office, and co-owners.

use std::collections::BTreeMap;

use beltfire_world::planet::{PlanetId, SiteKind, Spot, Tile};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::hoard::Hoard;
use super::records::Key;
use super::{Actor, Address, Realm};
use crate::PlayerId;
use crate::planets::carpentry::Condition;
use crate::planets::{Action, Character, Choice, CitizenId, Cue, Deed, Refusal, Title};

/// The most claims that one citizen owns.
const CLAIMS: usize = 4;
/// The most co-owners of a site, and the most sites that one citizen is a co-owner of.
pub(super) const SHARERS: usize = 8;

/// An owned site.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Plot {
    pub(super) owner: CitizenId,
    pub(super) sharers: Vec<CitizenId>,
    pub(super) price: u32,
    /// The oldest first.
    pub(super) ratings: Vec<(CitizenId, u8)>,
    pub(super) chests: BTreeMap<Spot, Hoard>,
}

impl Plot {
    pub(super) fn members(&self) -> impl Iterator<Item = CitizenId> {
        [self.owner].into_iter().chain(self.sharers.iter().copied())
    }
}

impl Realm {
    /// Where the feet of a citizen who has died on a planet stand again: on its house plot there, or with `None` the pad.
    pub fn home(&self, citizen: CitizenId, planet: PlanetId) -> Option<Vec3> {
        self.knows(citizen).then_some(())?;
        let house = self.owned(citizen, SiteKind::House).find(|title| title.planet == planet)?;
        Some(self.planet(planet).site(house.tile)?.gate())
    }

    pub(super) fn titles(&self, id: CitizenId) -> impl Iterator<Item = Title> {
        self.citizen(id).sites.iter().filter_map(move |&(planet, tile)| {
            let is_owner = self.plots.get(&(planet, tile))?.owner == id;
            Some(Title { planet, tile, kind: self.planet(planet).site(tile)?.kind, is_owner })
        })
    }

    fn owned(&self, id: CitizenId, kind: SiteKind) -> impl Iterator<Item = Title> {
        self.titles(id).filter(move |title| title.is_owner && title.kind == kind)
    }

    /// Whether a citizen may build, open and mine on a site.
    pub(super) fn may_use(&self, id: CitizenId, address: Address) -> Result<(), Refusal> {
        let plot = self.plots.get(&address).ok_or(Refusal::Unclaimed)?;
        plot.members().any(|member| member == id).or_refuse(Refusal::NotYours)
    }

    fn own_plot(&self, id: CitizenId, address: Address) -> Result<&Plot, Refusal> {
        self.may_use(id, address)?;
        self.plots.get(&address).filter(|plot| plot.owner == id).ok_or(Refusal::OwnerOnly)
    }

    /// What a citizen's next site of a kind costs, if it may have one.
    fn land_price(&self, id: CitizenId, kind: SiteKind) -> Result<u32, Refusal> {
        match (kind, self.owned(id, kind).count()) {
            (SiteKind::House, 0) => Ok(self.tuning.plot_price as u32),
            (SiteKind::House, _) => Err(Refusal::OnePlot),
            (SiteKind::Claim, held @ ..CLAIMS) => Ok((self.tuning.claim_price * (held + 1) as f32) as u32),
            (SiteKind::Claim, _) => Err(Refusal::TooManyClaims),
        }
    }

    /// What the Registrar offers.
    pub(super) fn land_choices(&self, id: CitizenId) -> Vec<Choice> {
        let mut choices = Vec::new();
        for kind in [SiteKind::House, SiteKind::Claim] {
            let Ok(price) = self.land_price(id, kind) else { continue };
            for (&planet, country) in PlanetId::ALL[1..].iter().zip(["forest", "desert", "snow", "lava"]) {
                let text = format!("A {} on {} ({country}): {price} credits", noun(kind), planet.name());
                choices.push(Choice { text, action: Action::Claim(planet, kind) });
            }
        }
        for Title { planet, tile, kind, .. } in self.titles(id).filter(|title| title.is_owner) {
            if self.building((planet, tile)).is_none() {
                let refund = self.plots[&(planet, tile)].price / 2;
                let text =
                    format!("Give up my empty {} on {} for {refund} credits", noun(kind), planet.name());
                choices.push(Choice { text, action: Action::Release(planet, tile) });
            }
        }
        choices
    }

    pub(super) fn claim(
        &mut self,
        actor: &mut Actor<'_>,
        planet: PlanetId,
        kind: SiteKind,
    ) -> Result<(), Refusal> {
        let id = actor.citizen;
        self.is_with(actor, Character::Registrar)?;
        (!planet.is_capital()).or_refuse(Refusal::Capital)?;
        let price = self.land_price(id, kind)?;
        let mut sites = self.planet(planet).sites().into_iter();
        let free = sites.find(|site| site.kind == kind && !self.plots.contains_key(&(planet, site.tile)));
        let site = free.ok_or(Refusal::SoldOut)?;
        self.charge(actor, price)?;
        self.convey(id, (planet, site.tile), price);
        let way = super::ruins::bearing(site.centre() - self.planet(planet).pad());
        let text = format!("The {} {way} of the pad on {} is yours.", noun(kind), planet.name());
        self.note(id, Cue::Land, &text);
        self.reply(
            id,
            Character::Registrar,
            format!("Stamped and filed. {text} The launch pad will take you."),
        );
        Ok(())
    }

    pub(super) fn convey(&mut self, owner: CitizenId, address: Address, price: u32) {
        let plot = Plot { owner, sharers: Vec::new(), price, ratings: Vec::new(), chests: BTreeMap::new() };
        self.plots.insert(address, plot);
        self.edit(owner).sites.insert(address);
        self.edit_plot(address, |_| ());
    }

    pub(super) fn release(&mut self, actor: &Actor<'_>, address: Address) -> Result<(), Refusal> {
        self.is_with(actor, Character::Registrar)?;
        let plot = self.own_plot(actor.citizen, address)?;
        self.building(address).is_none().or_refuse(Refusal::NotEmpty)?;
        let (members, refund) = (plot.members().collect::<Vec<_>>(), plot.price / 2);
        for member in members {
            self.edit(member).sites.remove(&address);
            self.note(member, Cue::Land, format!("A site on {} was given up.", address.0.name()));
        }
        self.plots.remove(&address);
        self.edit_plot(address, |_| ());
        self.pay(actor.citizen, refund);
        self.reply(actor.citizen, Character::Registrar, "Struck from the register. Anything else?");
        Ok(())
    }

    pub(super) fn share(&mut self, actor: &Actor<'_>, tile: Tile, player: PlayerId) -> Result<(), Refusal> {
        let (id, address) = (actor.citizen, (actor.ground()?.0, tile));
        let (plot, (sharer, _)) = (self.own_plot(id, address)?, self.other(actor, player)?);
        (!plot.sharers.contains(&sharer)).or_refuse(Refusal::AlreadyShared)?;
        let shared = self.titles(sharer).filter(|title| !title.is_owner).count();
        (plot.sharers.len().max(shared) < SHARERS).or_refuse(Refusal::TooManySharers)?;
        self.edit(sharer).sites.insert(address);
        // Its rating stays, or an owner could strike out any that it disliked.
        self.edit_plot(address, |plot| plot.sharers.push(sharer));
        self.note(id, Cue::Land, format!("{} is now a co-owner.", self.citizen(sharer).name));
        self.note(sharer, Cue::Land, format!("{} has made you a co-owner of a site.", self.citizen(id).name));
        Ok(())
    }

    /// A co-owner may also strike itself off.
    pub(super) fn unshare(
        &mut self,
        actor: &Actor<'_>,
        tile: Tile,
        sharer: CitizenId,
    ) -> Result<(), Refusal> {
        let (id, address) = (actor.citizen, (actor.ground()?.0, tile));
        if sharer != id {
            self.own_plot(id, address)?;
        }
        self.plots
            .get(&address)
            .is_some_and(|plot| plot.sharers.contains(&sharer))
            .or_refuse(Refusal::Gone)?;
        self.edit(sharer).sites.remove(&address);
        self.session(sharer).chest.take_if(|open| open.0 == address);
        self.edit_plot(address, |plot| plot.sharers.retain(|&it| it != sharer));
        self.note(sharer, Cue::Land, format!("You no longer share a site on {}.", address.0.name()));
        if sharer != id {
            self.note(id, Cue::Land, format!("{} is no longer a co-owner.", self.citizen(sharer).name));
        }
        Ok(())
    }

    /// Changes a plot, if there is one, and has it saved and shown as it now is.
    pub(super) fn edit_plot(&mut self, address: Address, change: impl FnOnce(&mut Plot)) {
        self.plots.entry(address).and_modify(change);
        self.unsaved.insert(Key::Plot(address));
        self.publish_deed(address);
    }

    pub(super) fn publish_deed(&mut self, address: Address) {
        let named = |id: CitizenId| (id, self.citizen(id).name.to_string());
        let deed = self.plots.get(&address).map(|plot| Deed {
            owner: named(plot.owner),
            sharers: plot.sharers.iter().copied().map(named).collect(),
            stars: plot.stars(),
            ratings: plot.ratings.len() as u32,
        });
        self.edit_parcel(address, |parcel| parcel.deed = deed);
    }
}

fn noun(kind: SiteKind) -> &'static str {
    ["house plot", "mining claim"][kind as usize]
}
