//! What a client should hold, worked out from the recording with no grid.

use beltfire_game::{Life, PlayerId, Ship};
use beltfire_sync::bench;
use beltfire_world::Position;

use super::recording::{Frame, LEAD_IN, Recording};
use crate::Result;

/// Half of a position's step, in metres.
const TOLERANCE: f32 = 1.0 / 64.0;

/// A ship as a client has it, with its 16 bytes and the place that they come to.
pub type Held = (PlayerId, Life, u128, Position);

/// Whether a client holds all the ships that were in its range in a frame, as they were then, and no others.
pub fn check(
    side: &str,
    recording: &Recording,
    frame: &Frame,
    viewer: usize,
    mut held: Vec<Held>,
) -> Result<()> {
    held.sort_unstable_by_key(|&(player, ..)| player);
    let wanted = Vec::from_iter(in_range(recording, frame, viewer));
    let is_right = |(ship, &(player, life, packed, position)): (&&Ship, &Held)| {
        (player, life, packed)
            == (ship.player, ship.life, bench::pack(ship, frame.tick, &recording.arena.rules))
            && (position - ship.body.position).abs().max_element() <= TOLERANCE
    };
    let fault = if held.len() != wanted.len() {
        format!("{} ships of the {} in range", held.len(), wanted.len())
    } else if !wanted.iter().zip(&held).all(is_right) {
        "a wrong ship".to_owned()
    } else {
        return Ok(());
    };
    Err(format!("{side}'s client {viewer} holds {fault} at tick {}", frame.tick.0).into())
}

pub fn mean_in_range(recording: &Recording) -> f64 {
    let (frames, players) = (&recording.frames[LEAD_IN..], recording.players as usize);
    let in_frame =
        |frame| (0..players).map(|viewer| in_range(recording, frame, viewer).count()).sum::<usize>();
    frames.iter().map(in_frame).sum::<usize>() as f64 / (frames.len() * players) as f64
}

/// A client predicts its own ship, so neither side sends it.
fn in_range<'a>(recording: &Recording, frame: &'a Frame, viewer: usize) -> impl Iterator<Item = &'a Ship> {
    let (own, range) = (&frame.ships[viewer], bench::range(&recording.arena));
    let ships = frame.ships.iter();
    ships.filter(move |ship| ship.player != own.player && ship.body.position.within(own.body.position, range))
}
