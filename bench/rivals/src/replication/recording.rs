//! A seeded `belt-war`, as its server had the ships at every tick.

use std::ops::Range;
use std::time::Duration;

use beltfire_assembly::{Pilot, Settings, War};
use beltfire_game::{Ship, TICK_RATE, Tick};
use beltfire_net::overlay::Registry;
use beltfire_sync::{Arena, bench};

use crate::Result;

/// Ticks before the timed ones, in which clients get their first ships and acknowledgements begin to flow.
pub const LEAD_IN: usize = TICK_RATE as usize;
/// Short enough to pass over no tick.
const STEP: Duration = Duration::from_millis(4);

pub struct Recording {
    pub arena: Arena,
    pub players: u32,
    /// Of consecutive ticks.
    pub frames: Vec<Frame>,
}

pub struct Frame {
    pub tick: Tick,
    /// By player.
    pub ships: Vec<Ship>,
}

impl Recording {
    /// Plays the war, and keeps those seconds and the lead-in.
    pub fn new(players: u32, seconds: Range<i64>) -> Result<Self> {
        // The default settings are the scenario's.
        let mut settings = Settings::default();
        settings.players = players;
        let mut war = War::new(&settings, &Registry::default(), Pilot::Bot, Duration::ZERO, 1)?;
        let ticks = seconds.start * TICK_RATE - LEAD_IN as i64..seconds.end * TICK_RATE;
        let frames = ticks.map(|tick| play_until(&mut war, Tick(tick), players)).collect::<Result<_>>()?;
        Ok(Self { arena: war.arena.clone(), players, frames })
    }

    pub fn timed_ticks(&self) -> usize {
        self.frames.len() - LEAD_IN
    }

    pub fn frame(&self, tick: Tick) -> Option<&Frame> {
        self.frames.get(usize::try_from(tick - self.frames[0].tick).ok()?)
    }
}

fn play_until(war: &mut War, tick: Tick, players: u32) -> Result<Frame> {
    loop {
        let server = war.simulation.node(war.centres[0]).as_server().ok_or("the war has no server")?;
        if server.tick() >= tick {
            let mut ships = Vec::from_iter(bench::ships(server));
            if server.tick() != tick || !ships.iter().map(|ship| ship.player.0).eq(0..players) {
                return Err(format!("the recording lacks ships at tick {}", tick.0).into());
            }
            // With no death camera, a player sees around one place only.
            ships.iter_mut().for_each(|ship| ship.wreck = None);
            return Ok(Frame { tick, ships });
        }
        war.run_for(STEP);
    }
}
