//! The forwarding pool. A sender with more subscribers than its uplink can serve hands lists of them to peers that
//! have upload to spare, and sends each of those one copy to pass on.

use std::time::Duration;

use super::Message;
use super::uplink::Uplink;
use crate::overlay::PresenceId;
use crate::overlay::stack::{Care, Core, PeerId};
use crate::{Contact, Time};

/// The most recipients in one list, and the most lists that a peer serves.
const MAX_LIST: usize = 64;
const MAX_DUTIES: usize = 256;
/// A list lapses when nothing has come for it for so long. Its sender repeats it sooner.
const DUTY_LIFE: Duration = Duration::from_secs(3);
const RENEWAL: Duration = Duration::from_secs(2);
/// How long a member that has refused some of a list is given no longer one.
const RESPITE: Duration = Duration::from_secs(5);

/// A list that this peer has handed to a member of the pool.
#[derive(Debug)]
struct Order {
    presence: PresenceId,
    member: PeerId,
    recipients: Vec<PeerId>,
    sent: Option<Time>,
}

/// A list that this peer serves.
#[derive(Debug)]
struct Duty {
    sender: PeerId,
    presence: PresenceId,
    recipients: Vec<Contact>,
    bytes_per_s: f64,
    used: Time,
}

#[derive(Debug, Default)]
pub(super) struct Pool {
    orders: Vec<Order>,
    duties: Vec<Duty>,
    /// Members that have refused, with how many recipients they took and when.
    limits: Vec<(PeerId, usize, Time)>,
    turn: usize,
}

impl Pool {
    /// Shares a presence's subscribers between this peer, which can afford `streams`, and some of `members`.
    pub(super) fn plan(
        &mut self,
        core: &mut Core,
        (presence, subscribers): (PresenceId, &[PeerId]),
        (streams, bytes_per_s): (usize, f64),
        members: impl FnOnce(&Core) -> Vec<PeerId>,
    ) {
        let mut orders: Vec<_> = self.orders.extract_if(.., |order| order.presence == presence).collect();
        if subscribers.len() <= streams {
            return;
        }
        orders.retain(|order| core.links.is_live(order.member));
        for order in &mut orders {
            let before = order.recipients.len();
            order.recipients.retain(|peer| subscribers.contains(peer));
            order.sent = order.sent.filter(|_| order.recipients.len() == before);
        }
        let mut members = members(core);
        // A member that is a subscriber needs the copy anyway.
        members.sort_by_key(|member| subscribers.contains(member));
        members.retain(|&member| {
            orders.iter().all(|order| order.member != member && !order.recipients.contains(&member))
        });
        while copies(&orders, subscribers).len() > streams {
            let is_free = |peer: &&PeerId| {
                orders.iter().all(|order| order.member != **peer && !order.recipients.contains(peer))
            };
            let Some(&recipient) =
                subscribers.iter().filter(is_free).min_by_key(|peer| members.contains(peer))
            else {
                break;
            };
            members.retain(|&member| member != recipient);
            if let Some(order) =
                orders.iter_mut().find(|order| order.recipients.len() < self.limit(order.member))
            {
                order.recipients.push(recipient);
                order.sent = None;
            } else if let Some(member) =
                std::iter::from_fn(|| members.pop()).find(|&member| self.limit(member) > 0)
            {
                orders.push(Order { presence, member, recipients: vec![recipient], sent: None });
            } else {
                break;
            }
        }
        orders.retain(|order| !order.recipients.is_empty());
        let now = core.now();
        for order in orders.iter_mut().filter(|order| order.sent.is_none_or(|at| now - at > RENEWAL)) {
            order.sent = Some(now);
            let recipients =
                order.recipients.iter().filter_map(|&peer| Some(core.links.get(peer)?.contact)).collect();
            core.confide(
                order.member,
                Care::SURELY,
                &Message::Delegate { presence, recipients, bytes_per_s: bytes_per_s as u32 },
            );
        }
        self.orders.extend(orders);
    }

    fn limit(&self, member: PeerId) -> usize {
        self.limits.iter().find(|limit| limit.0 == member).map_or(MAX_LIST, |limit| limit.1)
    }

    /// Who gets a copy of an update from this peer, and whether to pass on. If even the pool is not enough, the
    /// subscribers that are left take turns.
    pub(super) fn recipients(
        &mut self,
        presence: PresenceId,
        subscribers: &[PeerId],
        streams: usize,
    ) -> Vec<(PeerId, bool)> {
        let mut copies = copies(self.orders.iter().filter(|order| order.presence == presence), subscribers);
        let members = copies.partition_point(|&(_, passes_on)| passes_on);
        if copies.len() > streams.max(members + 1) {
            let (rest, served) = (&mut copies[members..], streams.saturating_sub(members).max(1));
            self.turn = (self.turn + served) % rest.len();
            rest.rotate_left(self.turn);
            copies.truncate(members + served);
        }
        copies
    }

    /// Takes on as much of a list as the uplink has room for, beside the `own` streams of this peer.
    pub(super) fn serve(
        &mut self,
        core: &mut Core,
        (sender, presence): (PeerId, PresenceId),
        (mut recipients, bytes_per_s): (Vec<Contact>, f64),
        (uplink, own): (&Uplink, usize),
    ) {
        self.duties.retain(|duty| (duty.sender, duty.presence) != (sender, presence));
        let taken: f64 = self.duties.iter().map(|duty| duty.recipients.len() as f64 * duty.bytes_per_s).sum();
        let room = uplink.for_streams().filter(|_| self.duties.len() < MAX_DUTIES).unwrap_or(0.0);
        let bytes_per_s = bytes_per_s.max(100.0);
        // It keeps half for subscribers of its own that are yet to come.
        let most = ((room / 2.0 - taken - own as f64 * uplink.one_stream()) / bytes_per_s) as usize;
        if recipients.len() > most.min(MAX_LIST) {
            recipients.truncate(most.min(MAX_LIST));
            core.confide(sender, Care::SURELY, &Message::Decline { presence, taken: recipients.len() as u8 });
        }
        if !recipients.is_empty() {
            self.duties.push(Duty { sender, presence, recipients, bytes_per_s, used: core.now() });
        }
    }

    pub(super) fn declined(&mut self, now: Time, member: PeerId, presence: PresenceId, taken: usize) {
        if let Some(order) =
            self.orders.iter_mut().find(|order| (order.member, order.presence) == (member, presence))
        {
            order.recipients.truncate(taken);
            self.limits.retain(|limit| limit.0 != member);
            self.limits.push((member, taken, now));
        }
    }

    /// Whom this peer passes a sender's update on to.
    pub(super) fn duty(&mut self, core: &mut Core, sender: PeerId, presence: PresenceId) -> Vec<PeerId> {
        let Some(duty) =
            self.duties.iter_mut().find(|duty| (duty.sender, duty.presence) == (sender, presence))
        else {
            return Vec::new();
        };
        duty.used = core.now();
        duty.recipients
            .iter()
            .filter_map(|&contact| core.links.open(contact))
            .filter(|&peer| peer != sender)
            .collect()
    }

    pub(super) fn tick(&mut self, core: &Core) {
        self.duties.retain(|duty| core.now() - duty.used < DUTY_LIFE);
        self.limits.retain(|limit| core.now() - limit.2 < RESPITE);
        self.orders.retain(|order| core.space.own().any(|own| own.presence.id == order.presence));
    }
}

/// The peers that a sender serves itself: the members that it has given lists to, and then the rest.
fn copies<'a>(
    orders: impl IntoIterator<Item = &'a Order> + Clone,
    subscribers: &[PeerId],
) -> Vec<(PeerId, bool)> {
    let is_covered = |peer: &PeerId| {
        orders.clone().into_iter().any(|order| order.member == *peer || order.recipients.contains(peer))
    };
    let rest = subscribers.iter().filter(|peer| !is_covered(peer)).map(|&peer| (peer, false));
    orders.clone().into_iter().map(|order| (order.member, true)).chain(rest).collect()
}
