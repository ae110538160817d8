//! The Rust peer that the examples in C and C# meet. It founds an overlay, and prints the settings to join by.
//!
//! Each guest walks about, greets its team and signs a guest book, which is an object. It is done once it has heard all of that
//! from the others. Usage: `guest GUESTS`

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::time::Duration;

use beltfire_net::overlay::{ChannelId, ObjectId, OverlayEvent, Presence, PresenceId, Registry};
use beltfire_net::{Driver, PeerConfig};
use beltfire_net_quic::Network;

const NAME: &str = "Rust";
const BOOK: ObjectId = ObjectId(1);
/// In frames of 50 ms: how long it waits for the others, and how long it stays for them once it is done.
const PATIENCE: i64 = 1_200;
const LINGER: i64 = 40;

fn main() -> Result<(), Box<dyn Error>> {
    let guests: usize = std::env::args().nth(1).ok_or("usage: guest GUESTS")?.parse()?;
    let mut network = Network::new()?;
    let me = network.start(&PeerConfig::new(Registry::default().design("flock")?, 1_000))?;
    println!("join with: net=flock scale=1000 bootstrap={}", me.address);
    let team = ChannelId::named("team");
    network.peer(me.key).subscribe(team)?;
    network.peer(me.key).watch(BOOK)?;

    let (mut seen, mut greeted, mut book, mut buffer) =
        (BTreeMap::new(), BTreeSet::new(), String::new(), Vec::new());
    let (mut moved, mut done_at, text) =
        (BTreeSet::new(), None, |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned());
    let is_signed = |book: &str, name: &str| book.contains(&format!("[{name}]"));
    for frame in 0..PATIENCE {
        let peer = network.peer(me.key);
        while let Some(event) = peer.poll(&mut buffer) {
            match event {
                OverlayEvent::Multicast { from, payload, .. } => {
                    let [x, y, z] = from.presence.position;
                    if *seen.entry(from.peer).or_insert(x) != x && moved.insert(from.peer) {
                        println!("{} moves to {x} {y} {z}", text(payload));
                    }
                }
                OverlayEvent::Published { peer: mate, payload, .. }
                    if mate != me.key && greeted.insert(mate) =>
                {
                    println!("team: {}", text(payload));
                }
                OverlayEvent::Changed { state, .. }
                | OverlayEvent::Coordinating { state: Some(state), .. } => book = text(state),
                OverlayEvent::Request { payload, .. } if !is_signed(&book, &text(payload)) => {
                    let longer = format!("{book}[{}]", text(payload));
                    book = peer.write(BOOK, longer.as_bytes()).map_or(book, |_| longer);
                }
                _ => {}
            }
        }
        let body = Presence { id: PresenceId(0), team: 0, position: [frame % 200, 0, 100], range: 1_000 };
        peer.place(body)?;
        peer.update(body.id, NAME.as_bytes(), &mut |_, _| {})?;
        if frame % 10 == 0 {
            peer.publish(team, format!("hello from {NAME}").as_bytes())?;
            if !is_signed(&book, NAME) && peer.coordinator(BOOK).is_some() {
                peer.request(BOOK, NAME.as_bytes())?;
            }
        }
        if moved.len().min(greeted.len()) + 1 >= guests
            && book.matches('[').count() >= guests
            && frame >= *done_at.get_or_insert(frame) + LINGER
        {
            println!("book: {book}");
            network.leave(me.key);
            return Ok(());
        }
        network.run_frame(Duration::from_millis(50));
    }
    Err("the others did not all come".into())
}
