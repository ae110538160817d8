//! The log's lines about players. A stranger can cause these, so each kind is rationed.

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use beltfire_assembly::Mode;
use beltfire_assembly::keys::printable;
use beltfire_game::planets::Destination;
use beltfire_game::{Name, Scope, ZoneId};
use beltfire_net::{CloseReason, Contact, Time};
use beltfire_net_quic::Dropped;
use beltfire_sync::{Guest, PROTOCOL, Refusal, Report, Whereabouts};
use beltfire_world::planet::PlanetId;
use tracing::{debug, info, warn};

use crate::Roughly;
use crate::admin::SHORT_KEY;
use crate::store::{Ban, Rated};

/// Each kind may have this many lines in a period.
const LINES: u32 = 60;
const PERIOD: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
enum Kind {
    Seats,
    Chat,
    Refusals,
    Versions,
    Offences,
    Bans,
    Rooms,
    Duels,
}

const KINDS: [&str; 8] = [
    "joining and leaving",
    "chat",
    "refusals",
    "other versions",
    "offences",
    "automatic bans",
    "rooms",
    "rated duels",
];

/// Shows text with its control characters spelled out.
pub(crate) struct Plain<'a>(pub(crate) &'a str);

impl fmt::Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(self.0))
    }
}

/// Shows a user's text in quotes that it cannot close.
pub(crate) struct Text<'a>(pub(crate) &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", Plain(&self.0.replace('\\', "\\\\").replace('"', "\\\"")))
    }
}

/// Shows a pilot: its name if it has given one, the start of its key, and its address.
struct Who<'a>(Option<&'a Name>, Contact);

impl fmt::Display for Who<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(name, Contact { key, address }) = self;
        name.map_or(Ok(()), |name| write!(f, "name={} ", Text(name.as_str())))?;
        let address = SocketAddr::new(address.ip().to_canonical(), address.port());
        write!(f, "key={:.SHORT_KEY$} address={address}", key.to_string())
    }
}

/// Where a pilot is on a duel server. Those in one room get the same name.
fn room_name(whereabouts: Whereabouts, zone: ZoneId) -> String {
    match whereabouts {
        Whereabouts::Queue => "queue".to_owned(),
        Whereabouts::Duel => format!("duel-{}", zone.0),
        Whereabouts::Practice => format!("bot-duel-{}", zone.0),
        Whereabouts::FreeForAll => format!("free-for-all-{}", zone.0),
        _ => "lobby".to_owned(),
    }
}

/// What a zone of a universe is called.
pub(crate) fn zone_name(zone: ZoneId) -> String {
    match PlanetId::ALL.get(usize::from(zone.0)) {
        Some(planet) => planet.name().to_lowercase().replace(' ', "-"),
        None if zone == Destination::Belt.zone() => "belt".to_owned(),
        None => "caverns".to_owned(),
    }
}

/// Where a pilot is, on a server with several places that each number their own seats.
pub(crate) fn room_of(guest: &Guest, is_universe: bool) -> Option<String> {
    let room = guest.whereabouts.map(|whereabouts| room_name(whereabouts, guest.zone));
    room.or_else(|| is_universe.then(|| zone_name(guest.zone)))
}

#[derive(Default)]
pub(crate) struct Log {
    /// Lines of each kind in this period, with those left out.
    counts: [u32; KINDS.len()],
    period_ends: Time,
    dropped: Dropped,
    limits_due: Time,
    is_universe: bool,
}

impl Log {
    pub(crate) fn new(mode: Mode) -> Self {
        Self { is_universe: mode == Mode::Planets, ..Self::default() }
    }

    /// A pilot's seat, or its room.
    fn seat(&self, guest: &Guest) -> String {
        room_of(guest, self.is_universe)
            .map_or(format!("seat={}", guest.player.0), |room| format!("room={room}"))
    }

    /// With its team, if it has one.
    fn seat_and_team(&self, guest: &Guest) -> String {
        let has_team =
            guest.whereabouts.is_none() && (!self.is_universe || guest.zone == Destination::Belt.zone());
        if has_team { format!("{} team={}", self.seat(guest), guest.team.name()) } else { self.seat(guest) }
    }

    pub(crate) fn tend(&mut self, now: Time) {
        if now >= self.period_ends {
            self.period_ends = now + PERIOD;
            self.flush();
        }
    }

    /// Says how many lines were left out.
    pub(crate) fn flush(&mut self) {
        let counts = std::mem::take(&mut self.counts);
        for (count, kind) in counts.into_iter().zip(KINDS).filter(|&(count, _)| count > LINES) {
            warn!("left out {} more lines about {kind}", count - LINES);
        }
    }

    fn allows(&mut self, kind: Kind) -> bool {
        let count = &mut self.counts[kind as usize];
        *count = count.saturating_add(1);
        *count <= LINES
    }

    pub(crate) fn refusal(&mut self, contact: Contact, name: Option<&Name>, why: &str) {
        if self.allows(Kind::Refusals) {
            info!("refused ({why}): {}", Who(name, contact));
        }
    }

    /// A peer has linked to this one for the first time.
    pub(crate) fn meeting(&mut self, contact: Contact) {
        if self.allows(Kind::Seats) {
            info!("linked: {}", Who(None, contact));
        }
    }

    /// The last of a peer's links has closed.
    pub(crate) fn solitude(&mut self) {
        if self.allows(Kind::Seats) {
            info!("linked to nobody");
        }
    }

    /// Says what the transport's limits have turned away since the last time.
    pub(crate) fn limits(&mut self, now: Time, dropped: Dropped) {
        if now < self.limits_due {
            return;
        }
        let was = std::mem::replace(&mut self.dropped, dropped);
        for (count, what) in [
            (dropped.crowded - was.crowded, "connections over max_per_address"),
            (dropped.busy - was.busy, "connections over handshakes_per_s"),
            (dropped.full - was.full, "connections far over max_players"),
            (dropped.flood - was.flood, "packets of floods"),
        ] {
            if count > 0 {
                warn!("turned away {what}: {count}");
                self.limits_due = now + PERIOD;
            }
        }
    }

    pub(crate) fn automatic_ban(&mut self, ban: &Ban, contact: Contact, name: Option<&Name>) {
        if self.allows(Kind::Bans) {
            let length = Roughly(ban.until.unwrap_or_default() - ban.since);
            let reason = ban.reason.as_deref().unwrap_or_default();
            warn!("banned {} for {length} ({reason}): {}", ban.target, Who(name, contact));
        }
    }

    /// The winner comes first.
    pub(crate) fn rated(&mut self, Rated { duel, ranks }: &Rated) {
        if self.allows(Kind::Duels) {
            let [first, second] = [0, 1].map(|side| {
                let ((key, name), rank) = (&duel.pilots[side], ranks[side]);
                let (name, key, change) =
                    (Text(name.as_str()), key.to_string(), rank.change.unwrap_or_default());
                format!("name={name} key={key:.SHORT_KEY$} rating={} change={change:+}", rank.rating)
            });
            let how = if duel.is_forfeit { " (forfeit)" } else { "" };
            info!("rated{how}: {first} {} {second}", if duel.is_draw { "drew with" } else { "beat" });
        }
    }

    pub(crate) fn report(&mut self, report: &Report) {
        match report {
            Report::Seated(guest) if self.allows(Kind::Seats) => {
                let who = Who(Some(&guest.name), guest.contact);
                info!("joined: {who} {}", self.seat_and_team(guest));
            }
            Report::Moved(guest) if self.allows(guest.whereabouts.map_or(Kind::Seats, |_| Kind::Rooms)) => {
                let who = Who(Some(&guest.name), guest.contact);
                info!("changed seats: {who} {}", self.seat_and_team(guest));
            }
            Report::Left { guest, reason, .. } if self.allows(Kind::Seats) => {
                let how = match reason {
                    CloseReason::Local => "was sent away",
                    CloseReason::TimedOut => "lost its connection",
                    CloseReason::Replaced => "is reconnecting",
                    _ => "left",
                };
                info!("{how}: {}", Who(Some(&guest.name), guest.contact));
            }
            Report::Refused { contact, refusal: Refusal::Version(_), version, .. }
                if self.allows(Kind::Versions) =>
            {
                let older = if *version < PROTOCOL { "that player" } else { "this server" };
                warn!(
                    "refused (it speaks protocol version {version} and this server {PROTOCOL}, so {older} needs a \
                     newer Beltfire): {}",
                    Who(None, *contact)
                );
            }
            Report::Refused { refusal: Refusal::Version(_), .. } => {}
            Report::Refused { contact, refusal, .. } => self.refusal(*contact, None, &refusal.to_string()),
            Report::Offended { contact, name, offence, .. } if self.allows(Kind::Offences) => {
                warn!("offence ({offence}): {}", Who(name.as_ref(), *contact));
            }
            Report::Said { guest, scope, words, .. } if self.allows(Kind::Chat) => {
                let (name, words) = (Text(guest.name.as_str()), Text(words.as_str()));
                match scope {
                    Scope::All => info!("chat: name={name} {} said={words}", self.seat(guest)),
                    _ => debug!("chat ({scope:?}): name={name} {} said={words}", self.seat(guest)),
                }
            }
            Report::MatchEnded { winner, .. } => {
                info!("the match ended: winner={}", winner.map_or("none", |team| team.name()));
            }
            _ => {}
        }
    }
}
