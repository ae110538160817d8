//! Who is in which party. A pilot starts in its squad's, so only those who have gone to another are listed.

use std::collections::BTreeSet;

use beltfire_game::view::Party;
use beltfire_game::{Denial, PlayerId, Squad, Tick};

use super::seats::Pilot;
use super::zone::Zone;

/// Each guest, under the squad whose party it is in.
pub(super) type Guests = BTreeSet<(Squad, PlayerId)>;

impl Zone {
    /// Everyone in a pilot's party, itself included.
    pub(super) fn party_of(&self, pilot: &Pilot) -> impl Iterator<Item = &Pilot> {
        let squad = self.squad_hosting(pilot, pilot.party);
        let members = self.arena.rules.members(squad).chain(self.guests_of(squad));
        members.filter_map(|player| self.seats.get(player)).filter(move |other| other.party == squad.number)
    }

    pub(super) fn join_party(&mut self, tick: Tick, player: PlayerId, number: u32) -> Result<(), Denial> {
        let Some(pilot) =
            self.seats.get(player).filter(|pilot| pilot.party != number && self.arena.rules.is_belt())
        else {
            return Ok(());
        };
        let squad = self.squad_hosting(pilot, number);
        let is_guest = squad != self.arena.rules.squad_of(player);
        if is_guest && self.guests_of(squad).count() >= Party::MAX_GUESTS {
            return Err(Denial::PartyFull);
        }
        self.leave_party(player);
        self.guests.extend(is_guest.then_some((squad, player)));
        self.seats
            .get_mut(player)
            .into_iter()
            .for_each(|pilot| (pilot.party, pilot.joined_party) = (number, tick));
        Ok(())
    }

    /// The host's bots may have filled every squad. A person who is alone among them is put with other people, or
    /// else with bots.
    pub(super) fn find_company(&mut self, tick: Tick, player: PlayerId) {
        let (rules, Some(pilot)) = (&self.arena.rules, self.seats.get(player)) else { return };
        let team =
            || self.seats.iter().filter(|other| rules.team_of(other.ship.player) == rules.team_of(player));
        if !pilot.counts || self.party_of(pilot).count() > 1 || team().all(|other| other.counts) {
            return;
        }
        let others = team().filter(|other| other.party != pilot.party);
        let parties: BTreeSet<_> = others.map(|other| (!other.counts, other.party)).collect();
        _ = parties.into_iter().find(|&(_, number)| self.join_party(tick, player, number).is_ok());
    }

    pub(super) fn leave_party(&mut self, player: PlayerId) {
        if let Some(pilot) = self.seats.get(player) {
            self.guests.remove(&(self.squad_hosting(pilot, pilot.party), player));
        }
    }

    fn squad_hosting(&self, pilot: &Pilot, number: u32) -> Squad {
        Squad { team: self.arena.rules.team_of(pilot.ship.player), number }
    }

    fn guests_of(&self, squad: Squad) -> impl Iterator<Item = PlayerId> {
        self.guests.range((squad, PlayerId(0))..=(squad, PlayerId(u32::MAX))).map(|&(_, player)| player)
    }
}
