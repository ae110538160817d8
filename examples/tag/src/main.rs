//! Bots play tag on any overlay, simulated or on sockets.

mod player;

use std::error::Error;
use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::Duration;

use beltfire_net::overlay::Registry;
use beltfire_net::{Driver, PeerConfig};
use beltfire_net_quic::Network;
use beltfire_net_sim::{Config, Simulation};
use clap::Parser;

use crate::player::{Player, SIGHT};

/// Bots play tag on any overlay, simulated or on sockets.
#[derive(Parser)]
struct Options {
    /// The overlay
    #[arg(default_value = "mesh")]
    net: String,
    /// Play in real time over UDP, on the loopback unless another address is given
    #[arg(long)]
    sockets: bool,
    /// Where the first player listens
    #[arg(long, requires = "sockets")]
    listen: Option<SocketAddr>,
    /// Any player of a game to join
    #[arg(long, requires = "sockets")]
    join: Option<SocketAddr>,
    /// How many play here
    #[arg(long, default_value_t = 6)]
    players: u8,
    /// For how long
    #[arg(long, default_value_t = 15)]
    seconds: u16,
}

fn play(options: Options) -> Result<(), Box<dyn Error>> {
    let mut driver: Box<dyn Driver> =
        if options.sockets { Box::new(Network::new()?) } else { Box::new(Simulation::new(Config::new(1))) };
    let mut config = PeerConfig::new(Registry::default().design(&options.net)?, SIGHT);
    (config.listen, config.bootstrap) = (options.listen, options.join);

    let mut players = Vec::new();
    for number in 0..options.players {
        let contact = driver.start(&config)?;
        println!("{:.4} is at {}", contact.key, contact.address);
        players.push(Player::new(driver.peer(contact.key), number % 2)?);
        (config.listen, config.bootstrap) = (None, config.bootstrap.or(Some(contact.address)));
    }
    for _ in 0..u32::from(options.seconds) * 20 {
        for player in &mut players {
            player.listen(driver.peer(player.key))?;
            player.step(driver.peer(player.key))?;
        }
        driver.run_frame(Duration::from_millis(50));
    }
    players.iter().rev().for_each(|player| driver.leave(player.key));
    Ok(())
}

fn main() -> ExitCode {
    play(Options::parse())
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
