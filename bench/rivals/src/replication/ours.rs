//! The recording through `beltfire-sync`'s snapshots and baselines, over `Connection`s.

use beltfire_game::TICK_RATE;
use beltfire_net::{Action, Delivery, Link, Outbox, Time, Traffic};
use beltfire_sync::Netcode;
use beltfire_sync::bench::{Receiver, Sender};

use super::recording::{LEAD_IN, Recording};
use super::{Cost, DELAY, GAP, audit};
use crate::Result;
use crate::measure::timed;

const SIDE: &str = "beltfire-sync";

/// The server runs at every tick, since it serves a share of its clients in each.
pub fn run(recording: &Recording) -> Result<Cost> {
    let Recording { arena, players, frames } = recording;
    let mut netcode = Netcode::default();
    netcode.send_rate = (TICK_RATE as usize / GAP) as u8;
    let mut server = Sender::new(Time::ZERO, frames[0].tick, arena.clone(), netcode, *players);
    let mut clients =
        Vec::from_iter((0..*players).map(|number| Receiver::new(Time::ZERO, Link::new(number))));
    // What was sent down and up in each of the latest ticks.
    let mut wire: [(Outbox, Outbox); DELAY] = Default::default();
    let (mut cost, mut down, mut up) = <(Cost, Outbox, Outbox)>::default();
    for (index, frame) in frames.iter().enumerate() {
        if index == LEAD_IN {
            cost = Cost::default();
        }
        let now = Time::from_micros(index as u64 * 1_000_000 / TICK_RATE as u64);
        let (to_clients, to_server) = &mut wire[index % DELAY];
        server.place(&frame.ships);
        let (server_seconds, served) = timed(|| {
            down.clear();
            datagrams(to_server).try_for_each(|(link, bytes)| server.receive(now, link, bytes))?;
            server.send(now, frame.tick, &mut down);
            Some(())
        });
        let (client_seconds, heard) = timed(|| {
            up.clear();
            hear(now, &mut clients, to_clients, &mut up)
        });
        served.and(heard).ok_or("beltfire-sync could not read its own datagram")?;
        (cost.server, cost.clients) = (cost.server + server_seconds, cost.clients + client_seconds);
        (cost.down, cost.up) = (cost.down + size(&down), cost.up + size(&up));
        std::mem::swap(to_clients, &mut down);
        std::mem::swap(to_server, &mut up);
        if index >= LEAD_IN && index % GAP == 0 {
            check(recording, index, &clients)?;
        }
    }
    Ok(cost)
}

/// Each client that is sent anything reads it all, and then acknowledges it. In the game, acknowledgements ride
/// with commands, and here with an empty message.
fn hear(now: Time, clients: &mut [Receiver], arriving: &Outbox, out: &mut Outbox) -> Option<()> {
    let mut arriving = datagrams(arriving).peekable();
    while let Some((link, bytes)) = arriving.next() {
        let client = &mut clients[link.index()];
        client.receive(now, bytes)?;
        if arriving.peek().is_none_or(|&(next, _)| next != link) {
            client.connection.send(Traffic::Upkeep, Delivery::Unreliable, &[]).ok()?;
            client.connection.flush(now, out);
        }
    }
    Some(())
}

/// Every client must have had a snapshot since the last check.
fn check(recording: &Recording, index: usize, clients: &[Receiver]) -> Result<()> {
    let newest = recording.frames[index - DELAY].tick;
    clients.iter().enumerate().try_for_each(|(viewer, client)| {
        let frame = recording.frame(client.tick).filter(|frame| newest - frame.tick < GAP as i64);
        let frame = frame.ok_or_else(|| format!("{SIDE}'s client {viewer} missed a snapshot"))?;
        audit::check(SIDE, recording, frame, viewer, client.ships().collect())
    })
}

fn datagrams(outbox: &Outbox) -> impl Iterator<Item = (Link, &[u8])> {
    outbox.actions().filter_map(|action| match action {
        Action::Send { link, bytes, .. } => Some((link, bytes)),
        _ => None,
    })
}

fn size(outbox: &Outbox) -> usize {
    datagrams(outbox).map(|(_, bytes)| bytes.len()).sum()
}
