//! The `beltfire` command: parses the command line, calls one crate, and prints errors.

#![allow(
    rustdoc::broken_intra_doc_links,
    reason = "its doc comments are the text of --help, in which brackets are no links"
)]

mod admin;
mod failure;
#[cfg(feature = "client")]
mod join;
mod manual;
mod map;
#[cfg(feature = "client")]
mod menu;
mod overrides;
mod peer;
#[cfg(feature = "client")]
mod picture;
#[cfg(feature = "client")]
mod play;
mod replay;
mod serve;
mod servers;
#[cfg(feature = "client")]
mod settings;
mod stopping;
mod swarm;
mod table;

use std::process::ExitCode;

use beltfire_net::overlay::Registry;
use clap::{CommandFactory, Parser, Subcommand};
use failure::Failure;

/// It asks for huge pages, without which a large simulation spends much of its time on page tables.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A massively multiplayer space war, and a laboratory that measures its networks.
///
/// With no command, it opens the main menu.
#[derive(Parser)]
#[command(version, max_term_width = 110, args_conflicts_with_subcommands = true, arg_required_else_help = !cfg!(feature = "client"))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "client")]
    #[command(flatten)]
    menu: menu::Menu,
}

#[derive(Subcommand)]
enum Command {
    /// Play a match against bots, over the simulated network
    #[cfg(feature = "client")]
    Play(Box<play::Play>),
    #[cfg(not(feature = "client"))]
    #[command(hide = true, aliases = ["join", "settings"], disable_help_flag = true)]
    Play {
        #[arg(allow_hyphen_values = true)]
        _ignored: Vec<String>,
    },
    /// Join a match, on a server or by any of its peers
    #[cfg(feature = "client")]
    Join(Box<join::Join>),
    /// Check the game's settings file, and print all its keys as commented TOML
    #[cfg(feature = "client")]
    Settings(settings::Settings),
    /// Show a recorded match, with an inspector of what each player believed
    Replay(Box<replay::Replay>),
    /// Run a dedicated server
    Serve(Box<serve::Serve>),
    /// Run a peer with no window, to found a match with no server or to be a way into one
    Peer(Box<peer::Peer>),
    /// Manage a server, through its data folder: status, kick, ban, backup and more
    Admin(Box<admin::Admin>),
    /// List servers and peer-to-peer matches: those that are named, and with --lan those on the local network
    Servers(servers::Servers),
    /// Join a server or peers with many bots over real sockets, and measure what they cost
    Swarm(Box<swarm::Swarm>),
    /// Print a cavern's map: @ is its boundary, % a wall, # unused rock and . open
    Map(map::Map),
    /// Print the script that completes these commands in a shell
    Completions(manual::Completions),
    /// Print the man page, or write one for each command to a folder
    Man(manual::Man),
    #[command(flatten)]
    Lab(beltfire_lab::cli::Command),
}

fn main() -> ExitCode {
    let (registry, cli) = (Registry::default(), Cli::parse());
    let outcome = match cli.command {
        Some(Command::Serve(serve)) => serve.run(),
        Some(Command::Peer(peer)) => peer.run(&registry),
        Some(Command::Admin(admin)) => admin.run(),
        Some(Command::Servers(servers)) => servers.run(),
        Some(Command::Swarm(swarm)) => swarm.run(&registry),
        Some(Command::Map(map)) => map.run(&registry),
        Some(Command::Completions(completions)) => completions.run(Cli::command()),
        Some(Command::Man(man)) => man.run(Cli::command()),
        Some(Command::Replay(replay)) => replay.run(),
        #[cfg(feature = "client")]
        Some(Command::Lab(command)) => command.run_in(&registry, &replay::Desktop).map_err(Failure),
        #[cfg(not(feature = "client"))]
        Some(Command::Lab(command)) => command.run(&registry).map_err(Failure),
        #[cfg(feature = "client")]
        Some(Command::Play(play)) => play.run(&registry),
        #[cfg(feature = "client")]
        Some(Command::Join(join)) => join.run(&registry),
        #[cfg(feature = "client")]
        Some(Command::Settings(settings)) => settings.run(),
        #[cfg(feature = "client")]
        None => cli.menu.run(),
        #[cfg(not(feature = "client"))]
        Some(Command::Play { .. }) | None => Err(Failure::other(
            "this build has no window; to play, use `./run` or build without --no-default-features",
        )),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
