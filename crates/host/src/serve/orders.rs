//! An admin's orders, on a running server. What needs the disk is done on the admin's own thread.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use beltfire_assembly::keys::Quoted;
use beltfire_game::Words;
use beltfire_sync::Refusal;
use tracing::info;

use super::house::House;
use super::scribe::Shelf;
use super::warden::Warden;
use crate::admin::{self, Answer, Banning, Books, Candidate, Denial, Order, Reply, Socket, pick};
use crate::log::{Plain, Text};

/// An order on its way to the tick.
pub(super) struct Errand {
    pub(super) order: Order,
    pub(super) known: Vec<Candidate>,
    pub(super) admin: SyncSender<Reply>,
}

/// Opens the admin's socket. Its few threads each wait until the tick takes their errand.
pub(super) fn listen(shelf: &Arc<Shelf>) -> (io::Result<Socket>, Receiver<Errand>) {
    let ((errands, inbox), shared) = (sync_channel(0), shelf.clone());
    let obey = move |order: Order| {
        let known = match order {
            Order::Ban { .. } => admin::known(&shared.store(), &order)?,
            _ => Vec::new(),
        };
        let (admin, reply) = sync_channel(1);
        _ = errands.send(Errand { order: order.clone(), known, admin });
        let reply = reply.recv().map_err(|_| Denial::Failed("the server is shutting down".to_owned()))?;
        // For these, the tick has only had everything saved that can be.
        match order {
            Order::Backup => Ok(admin::backed_up(&shared.back_up()?)),
            Order::Profiles { who } => admin::careers(&shared.store(), &who),
            Order::Ladder => admin::ladder(&shared.store()),
            Order::Audit => {
                // The store is free again before the counting begins.
                let books = Books::read(&shared.store())?;
                Ok(Answer::Audit(books.audit(&[])))
            }
            _ => reply,
        }
    };
    (Socket::open(shelf.store().lock(), obey), inbox)
}

impl Warden {
    /// Carries out any order but `Status`. One that changes the store is answered once it is saved.
    pub(super) fn obey(&mut self, Errand { order, known, admin }: Errand, house: &mut House) {
        let present: Vec<_> = house.people().map(Candidate::from).collect();
        let (bans, changes) = (&mut self.bans, &mut self.ledger.unsaved);
        let banning = Banning { bans, changes, now: self.date, present: &present, known: &known };
        let reply = banning.obey(&order).unwrap_or_else(|| match &order {
            Order::Kick { who, reason } => kick(who, reason.clone(), &present, house),
            Order::Announce(words) => {
                house.server.announce(words.clone());
                let (words, count) = (Text(words.as_str()), present.len());
                Ok(Answer::Done(format!(
                    "Announced {words} to {count} player{}.",
                    if count == 1 { "" } else { "s" }
                )))
            }
            Order::Match(assignments) => new_match(assignments, house),
            _ => {
                self.credit_all(house);
                Ok(Answer::Profiles(Vec::new()))
            }
        });
        if let Ok(Answer::Done(done)) = &reply {
            info!("admin: {}", Plain(done));
        }
        if matches!(order, Order::Ban { .. }) && reply.is_ok() {
            self.expel_by_order(house);
        }
        match (reply, order) {
            (
                Ok(answer),
                Order::Ban { .. }
                | Order::Unban { .. }
                | Order::Backup
                | Order::Profiles { .. }
                | Order::Ladder
                | Order::Audit,
            ) => {
                self.ledger.answer_once_saved(admin, answer);
            }
            (reply, _) => _ = admin.try_send(reply),
        }
    }

    /// Sends away everyone whom an admin has banned.
    fn expel_by_order(&self, house: &mut House) {
        for contact in house.contacts() {
            if self.bans.all_against(contact, self.date).any(|ban| ban.strikes == 0) {
                self.expel(contact, house);
            }
        }
    }
}

fn kick(who: &str, reason: Option<Words>, present: &[Candidate], house: &mut House) -> Reply {
    let absent = || Denial::Input(format!("no player here is {}; `status` lists them", Quoted(who)));
    let player = pick(who, present)?.ok_or_else(absent)?;
    house.server.dismiss(player.key, Refusal::Kicked(reason));
    Ok(Answer::Done(format!("Kicked {}.", player.describe())))
}

fn new_match(assignments: &[String], house: &mut House) -> Reply {
    house.restart(house.game().changed(assignments).map_err(|error| Denial::Input(error.to_string()))?);
    Words::new("The host has started a new match.")
        .into_iter()
        .for_each(|words| house.server.announce(words));
    if let Some(map) = house.map() {
        info!("duels begin on this map:\n{}", map.to_string().trim_end());
    }
    if house.is_universe() {
        return Ok(Answer::Done(
            "Started new matches in the belt and the caverns. The planets are as they were.".to_owned(),
        ));
    }
    Ok(Answer::Done(format!("Started a new {} match, with seed {}.", house.mode(), house.seed())))
}
