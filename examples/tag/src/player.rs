//! The game: whoever is *it* chases the others. It knows nothing of sockets, simulators or any one overlay.

use beltfire_net::overlay::{ChannelId, ObjectId, OverlayError, OverlayEvent, Presence, PresenceId};
use beltfire_net::{Key, Peer};

pub(crate) const SIGHT: u64 = 400;
const FIELD: i64 = 600;
const BODY: PresenceId = PresenceId(0);
/// Its state is the key of whoever is it.
const IT: ObjectId = ObjectId(0);

pub(crate) struct Player {
    pub key: Key,
    body: Presence,
    it: Option<Key>,
    /// How many frames it has to stand still.
    rest: u32,
    frames: u64,
}

impl Player {
    pub(crate) fn new(peer: &mut Peer, team: u8) -> Result<Self, OverlayError> {
        let body = Presence { id: BODY, team, position: spot(peer.key(), 0), range: SIGHT };
        peer.place(body)?;
        peer.watch(IT)?;
        peer.subscribe(ChannelId(team.into()))?;
        Ok(Self { key: peer.key(), body, it: None, rest: 0, frames: 0 })
    }

    pub(crate) fn listen(&mut self, peer: &mut Peer) -> Result<(), OverlayError> {
        let mut buffer = Vec::new();
        while let Some(event) = peer.poll(&mut buffer) {
            match event {
                OverlayEvent::Status(status) => println!("{:.4}: {status:?}", self.key),
                OverlayEvent::Changed { state, .. } => self.learn(peer, state)?,
                OverlayEvent::Published { peer: mate, payload, .. } if mate != self.key => {
                    println!("{:.4} hears {mate:.4}: {:?}", self.key, String::from_utf8_lossy(payload));
                }
                // The overlay makes one peer the referee, and another when that one goes.
                OverlayEvent::Coordinating { state: Some(state), .. } => self.learn(peer, state)?,
                OverlayEvent::Request { peer: tagger, payload, .. }
                    if self.it.is_none_or(|it| it == tagger) && peer.write(IT, payload).is_ok() =>
                {
                    self.learn(peer, payload)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn learn(&mut self, peer: &mut Peer, state: &[u8]) -> Result<(), OverlayError> {
        let before = std::mem::replace(&mut self.it, state.try_into().ok().map(Key::from_bytes));
        if self.it == Some(self.key) && self.it != before {
            println!("{:.4} is it", self.key);
            self.rest = 20;
            peer.publish(ChannelId(self.body.team.into()), b"I'm it, run!")?;
        }
        Ok(())
    }

    pub(crate) fn step(&mut self, peer: &mut Peer) -> Result<(), OverlayError> {
        (self.frames, self.rest) = (self.frames + 1, self.rest.saturating_sub(1));
        let here = self.body.position;
        let distance = |to: [i64; 3]| to[0].abs_diff(here[0]).max(to[2].abs_diff(here[2]));
        let nearest = peer.neighbours(BODY).into_iter().min_by_key(|other| distance(other.presence.position));
        let prey = nearest.filter(|_| self.it == Some(self.key));
        let caught = prey.filter(|prey| distance(prey.presence.position) < 20).map(|prey| prey.peer);
        // The first to ask is it.
        let next = if self.it.is_none() { Some(self.key) } else { caught };
        if let Some(next) = next.filter(|_| self.rest == 0 && peer.coordinator(IT).is_some()) {
            peer.request(IT, next.as_bytes())?;
            self.rest = 10;
        }
        let (goal, speed) =
            prey.map_or((spot(self.key, self.frames / 100), 4), |prey| (prey.presence.position, 12));
        if self.rest == 0 {
            self.body.position =
                [0, 1, 2].map(|i| here[i] + goal[i].saturating_sub(here[i]).clamp(-speed, speed));
        }
        peer.place(self.body)?;
        // An update carries the sender's position, which is all that this game needs.
        peer.update(BODY, &[], &mut |_, _| {})
    }
}

/// A place on the field that follows from a key and a number.
fn spot(key: Key, number: u64) -> [i64; 3] {
    let random = (Key::from_seed(key.digest() ^ number).digest() >> 1) as i64;
    [random % FIELD, 0, random / FIELD % FIELD]
}
