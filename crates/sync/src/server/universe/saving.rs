//! What a host saves of a universe, and when players hear of it.

use beltfire_game::Purse;
use beltfire_game::planets::Record;
use beltfire_net::Key;

use crate::server::Server;

/// All that has changed in a universe since the last cut. It must be saved in one transaction.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Cut {
    /// The realm's records.
    pub records: Vec<Record>,
    /// The citizens' purses that have changed, oldest first. They are newer than any that were reported before.
    pub purses: Vec<(Key, Purse)>,
}

impl Server {
    /// Has the host call [`cut`](Self::cut) and [`committed`](Self::committed). Otherwise nothing waits to be saved.
    pub fn saving(mut self) -> Self {
        self.universe.iter_mut().for_each(|universe| universe.is_saved = true);
        self
    }

    /// Whether a cut is due.
    pub fn is_unsaved(&self) -> bool {
        self.universe.as_ref().is_some_and(|universe| {
            universe.realm.is_unsaved()
                || !universe.departed.is_empty()
                || self
                    .visitors
                    .iter()
                    .any(|visitor| visitor.resident.is_some() && visitor.account.has_traded())
        })
    }

    /// What has changed. Take one for every transaction that saves any purse, once all reports have been polled.
    pub fn cut(&mut self) -> Cut {
        let Some(universe) = &mut self.universe else { return Cut::default() };
        let mut cut =
            Cut { records: universe.realm.records(), purses: std::mem::take(&mut universe.departed) };
        universe.is_awaited = true;
        for visitor in self.visitors.iter_mut() {
            let Some(resident) = &mut visitor.resident else { continue };
            // A purse that is back where it was may have been reported in between.
            let (has_traded, purse) = (visitor.account.has_traded(), visitor.account.cut());
            let is_news = std::mem::replace(&mut resident.saved, purse) != purse || has_traded;
            cut.purses.extend(is_news.then_some((visitor.contact.key, purse)));
        }
        self.compose();
        cut
    }

    /// Says whether every cut so far is now on the disk. If so, players are told of what was in them. If not, the host
    /// must keep them for its next transaction, and actions are refused meanwhile.
    pub fn committed(&mut self, is_saved: bool) {
        if let Some(universe) = &mut self.universe {
            (universe.is_awaited, universe.is_failing) = (!is_saved, !is_saved);
            is_saved.then(|| self.release());
        }
    }

    /// Tells players what needs no saving, or all if nobody saves, and sends what their links have room for.
    pub(in crate::server) fn publish(&mut self) -> Option<()> {
        let universe = self.universe.as_mut()?;
        if !universe.is_saved {
            universe.realm.skip_records();
            self.visitors.iter_mut().for_each(|visitor| _ = visitor.account.cut());
        }
        if !universe.is_awaited && !self.is_unsaved() {
            self.compose();
            self.release();
        }
        self.visitors.iter_mut().for_each(|visitor| _ = visitor.deliver());
        Some(())
    }

    /// Works out what each citizen should be told of the realm as it is now.
    fn compose(&mut self) -> Option<()> {
        let realm = &mut self.universe.as_mut()?.realm;
        let changes = realm.changes();
        for visitor in self.visitors.iter_mut() {
            let Some(((zone, player), resident)) = visitor.seat().zip(visitor.resident.as_mut()) else {
                continue;
            };
            let zone = &mut self.zones[usize::from(zone.0)];
            let planet = zone.arena.world.planet().map(|planet| planet.id());
            if changes.citizens.contains(&resident.citizen) {
                zone.present(player, resident.papers(realm, planet));
            }
            let feet = zone.seats.get(player).map(|pilot| pilot.ship.body.feet());
            resident.compose(realm, planet.zip(feet), &changes);
        }
        Some(())
    }

    fn release(&mut self) {
        let mut paid = Vec::new();
        for visitor in self.visitors.iter_mut() {
            visitor.resident.iter_mut().for_each(|resident| resident.release());
            paid.extend(visitor.account.release().then(|| visitor.connection.link()));
        }
        paid.into_iter().for_each(|link| _ = self.show_purse(link));
    }
}
