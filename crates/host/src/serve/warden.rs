//! The host's policy: who may come in, who is banned, and what is saved. It touches no clock or socket, and waits for the disk only at the end.

use std::time::Duration;

use beltfire_game::Name;
use beltfire_net::{Contact, Time};
use beltfire_sync::{Offence, Refusal, Report};

use super::ServeError;
use super::door::{Door, Knock};
use super::house::{House, News};
use super::ledger::{Batch, Ledger, Outcome, Settled};
use super::metrics::Metrics;
use super::offenders::Offenders;
use super::ranks::Ranks;
use super::scribe::Scribe;
use crate::bans::{Bans, refusal};
use crate::log::Log;
use crate::store::{Ban, Duel, Profile, Rated, Target};
use crate::{Date, ServerConfig};

pub(super) struct Warden {
    pub(super) bans: Bans,
    pub(super) ledger: Ledger,
    pub(super) log: Log,
    pub(super) metrics: Metrics,
    pub(super) ranks: Ranks,
    door: Door,
    offenders: Offenders,
    offences_before_ban: Option<u32>,
    first_ban: Duration,
    save_every: Duration,
    next_save: Time,
    is_closing: bool,
    /// The time of the last [`tend`](Self::tend), by the node's clock and by the calendar.
    pub(super) now: Time,
    pub(super) date: Date,
}

impl Warden {
    pub(super) fn new(config: &ServerConfig, bans: Vec<Ban>) -> Self {
        Self {
            bans: Bans::new(bans),
            ledger: Ledger::default(),
            log: Log::new(config.game.settings.mode),
            metrics: Metrics::default(),
            ranks: Ranks::default(),
            door: Door::new(config.password.clone()),
            offenders: Offenders::default(),
            offences_before_ban: config.offences_before_ban,
            first_ban: config.first_ban,
            save_every: config.save_every,
            next_save: Time::ZERO,
            is_closing: false,
            now: Time::ZERO,
            date: Date::default(),
        }
    }

    /// Deals with what has happened in the house, and with how the last batch fared if that is now known.
    pub(super) fn tend(&mut self, (now, date): (Time, Date), house: &mut House, saved: Option<Outcome>) {
        (self.now, self.date) = (now, date);
        self.log.tend(now);
        self.hear(house);
        if let Some(outcome) = saved {
            let Settled { arriving, paying, rated, standings, is_saved } = self.ledger.finish(now, outcome);
            paying.into_iter().for_each(|key| house.server.saved(key, is_saved));
            if house.is_universe() {
                house.server.committed(is_saved);
            }
            for (key, own) in arriving {
                match own {
                    Some((purse, rank)) if house.server.admit(key) => {
                        house.server.endow(key, purse);
                        self.ranks.tell(key, rank, house);
                    }
                    Some(_) => {}
                    // An empty purse in its place would be saved over the real one. The client tries again.
                    None => _ = house.server.dismiss(key, Refusal::Closing),
                }
            }
            self.ranks.update(&rated, standings, house);
            self.note_rated(&rated);
            // A purchase that failed must not go out again with its batch, so the purse without it is taken first.
            self.hear(house);
        }
        self.ranks.tend(house);
        self.door.answer(now).into_iter().for_each(|knock| self.answer(knock, house));
        if now >= self.next_save {
            self.next_save = now + self.save_every;
            self.credit_all(house);
            self.bans.prune(date, &mut self.ledger.unsaved);
        }
    }

    /// The next batch, if one is due.
    pub(super) fn poll_batch(&mut self, house: &mut House) -> Option<Batch> {
        self.hear(house);
        self.ledger.poll_batch(self.now, &mut house.server)
    }

    /// Waits until all is saved, once it is [closed](Self::close).
    pub(super) fn save_all(&mut self, house: &mut House, scribe: &Scribe) -> Result<(), ServeError> {
        self.hear(house);
        self.await_batch(scribe);
        scribe.save(self.ledger.take_batch(&mut house.server));
        self.await_batch(scribe);
        self.log.flush();
        match (self.ledger.trouble(), self.ledger.unsaved.len()) {
            (Some(cause), rows @ 1..) => Err(ServeError::Unsaved { cause: cause.to_owned(), rows }),
            _ => Ok(()),
        }
    }

    fn await_batch(&mut self, scribe: &Scribe) {
        if let Some(outcome) = self.ledger.is_saving().then(|| scribe.wait()).flatten() {
            let settled = self.ledger.finish(self.now, outcome);
            self.note_rated(&settled.rated);
        }
    }

    fn note_rated(&mut self, rated: &[Rated]) {
        rated.iter().for_each(|rated| self.log.rated(rated));
        self.metrics.rated_duels.inc_by(rated.len() as u64);
    }

    pub(super) fn credit_all(&mut self, house: &House) {
        house.people().for_each(|guest| self.ledger.credit(self.now, self.date, &guest));
    }

    /// Tells everyone, and whoever still comes, that the server is shutting down.
    pub(super) fn close(&mut self, house: &mut House) {
        self.is_closing = true;
        self.credit_all(house);
        house.contacts().iter().for_each(|contact| _ = house.server.dismiss(contact.key, Refusal::Closing));
    }

    /// Sends a pilot away if it is banned. Says whether it is.
    pub(super) fn expel(&self, contact: Contact, house: &mut House) -> bool {
        let ban = self.bans.against(contact, self.date);
        ban.inspect(|ban| _ = house.server.dismiss(contact.key, refusal(ban, self.date))).is_some()
    }

    fn hear(&mut self, house: &mut House) {
        house.collect_reports();
        while let Some(news) = house.poll() {
            match news {
                News::Connected(contact) if self.is_closing => {
                    house.server.dismiss(contact.key, Refusal::Closing);
                }
                // One that only sends garbage never knocks.
                News::Connected(contact) if self.expel(contact, house) => {
                    self.refused(contact, None, "banned")
                }
                News::Connected(_) => {}
                News::Closed(key) => {
                    self.door.forget(key);
                    self.ledger.forget(key);
                    self.ranks.forget(key);
                }
                News::Report(report) => self.read(report, house),
            }
        }
    }

    fn read(&mut self, report: Report, house: &mut House) {
        self.log.report(&report);
        self.metrics.count(&report);
        match report {
            Report::Knocked { contact, name, password, .. } => {
                self.door.knock(contact, name, password.as_deref())
            }
            Report::MatchEnded { zone, .. } => house.end_match(zone),
            Report::Saving { key, purse, .. } => self.ledger.confirm_once_saved(self.date, key, purse),
            Report::Duelled { pilots, is_draw, is_forfeit, .. } => {
                self.ledger.unsaved.rate(Duel { pilots, is_draw, is_forfeit, at: self.date })
            }
            Report::Seated(guest) => self.ledger.seat(self.now, &guest),
            Report::Left { guest, .. } => self.ledger.unseat(self.now, self.date, &guest),
            Report::Offended { contact, name, offence, .. } => self.punish(contact, name, offence, house),
            _ => {}
        }
    }

    fn answer(&mut self, Knock { contact, name, is_right }: Knock, house: &mut House) {
        if self.expel(contact, house) {
            return;
        }
        if is_right == Some(true) {
            self.ledger.unsaved.credit(contact.key, Profile::seen(name.as_str(), self.date));
            self.ledger.admit_once_saved(contact.key);
        } else {
            house.server.dismiss(contact.key, Refusal::Password);
            self.refused(contact, Some(&name), is_right.map_or("no password", |_| "wrong password"));
        }
    }

    fn refused(&mut self, contact: Contact, name: Option<&Name>, why: &'static str) {
        self.log.refusal(contact, name, why);
        self.metrics.refused(why);
    }

    /// Others who are playing from a place that earns a ban may stay.
    fn punish(&mut self, contact: Contact, name: Option<Name>, offence: Offence, house: &mut House) {
        let Some(limit) = self.offences_before_ban else { return };
        for target in self.offenders.note(self.now, contact, limit) {
            let mut ban = Ban::new(target, self.date);
            (ban.name, ban.reason) = match target {
                Target::Key(_) => (name.clone().map(String::from), Some(offence.to_string())),
                Target::Place(_) => (None, Some("repeated offences from this address".to_owned())),
            };
            if let Some(ban) = self.bans.strike(ban, self.first_ban, &mut self.ledger.unsaved) {
                self.log.automatic_ban(&ban, contact, name.as_ref());
                self.metrics.automatic_bans.inc();
            }
        }
        self.expel(contact, house);
    }
}
