//! `beltfire join`.

#![allow(clippy::disallowed_methods, reason = "it waits for a real server, and reads the environment")]

mod failures;
mod trust;

use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, thread};

use beltfire_assembly::keys::{Quoted, printable};
use beltfire_assembly::{Game, InputError, Link, Settings};
use beltfire_game::{MAX_TEAMS, Name, Team};
use beltfire_host::{Boarding, Found, Invite, Online, PeerConfig, PilotFolder, pilot_folder};
use beltfire_net::overlay::Registry;
use beltfire_sync::{Netcode, PROTOCOL};
use clap::Args;

use self::failures::{bad_file, not_found, not_started, refused};
use crate::failure::{Failure, remark};
use crate::overrides::apply;
use crate::picture::{Picture, stop_on_signals};

const PASSWORD_VARIABLE: &str = "BELTFIRE_PASSWORD";
/// The keys that are the client's to set. The server sets the rest.
const KEYS: [&str; 1] = ["smoothing"];
/// How long to wait for a seat or a refusal before opening the window anyway.
const VERDICT: Duration = Duration::from_secs(4);

#[derive(Args)]
pub(crate) struct Join {
    /// The invite that a server or any peer gave, or HOST, or HOST:PORT
    address: String,
    /// The name that others see, in any script; it is remembered
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    name: Option<String>,
    /// The team to join, such as azure or ember [default: the smallest]
    #[arg(long, value_name = "NAME")]
    team: Option<String>,
    /// The server's password. Otherwise it is taken from BELTFIRE_PASSWORD, or asked for
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    password: Option<String>,
    /// The folder with the pilot's key, name, profile and known servers; another folder is another pilot
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Among peers, the UDP address or port that the others reach you at [default: 23580, or any free port]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Join even if the server's key has changed, and remember the new one
    #[arg(long)]
    accept_new_key: bool,
    /// Set smoothing to interpolate, extrapolate or off; the match sets all other keys
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    picture: Picture,
}

impl Join {
    pub(crate) fn run(self, registry: &Registry) -> Result<(), Failure> {
        let invite: Invite = self.address.parse().map_err(|error| InputError::new("ADDRESS", error))?;
        let mut boarding = Boarding::default();
        (boarding.pilot, boarding.netcode) = (self.picture.pilot(), self.netcode(registry)?);
        boarding.team = self.team.as_deref().map(team).transpose()?;
        let mut peer = PeerConfig::default();
        apply(&PeerConfig::keys(registry), &mut peer, &[("listen", &self.listen)], &[])?;
        (boarding.listen, boarding.registry) = (peer.listen, registry.clone());
        self.picture.check()?;
        let pilot = self.pilot()?;

        remark(&format!("Connecting to {} as {}", invite.address(), pilot.name()));
        let server = Found::again(&invite, &pilot.known_matches()).map_err(not_found)?;
        if server.is_stand_in {
            let place = server.relay.map_or(server.contact.address.to_string(), |_| "the relay".to_owned());
            remark(&format!("That peer has gone, but another of its match is at {place}"));
        }
        trust::check(&pilot, &invite, &server, self.accept_new_key)?;
        let teams = server.status.by_team.len();
        if let Some(team) = boarding.team.filter(|team| (1..=team.index()).contains(&teams)) {
            let cause = format!("this match has no team {}; it has {}", team.name(), team_names(teams));
            return Err(InputError::new("--team", cause).into());
        }
        boarding.password = self.password(&server)?;

        let has_password = boarding.password.is_some();
        let online = Online::join(&pilot, &server, boarding).map_err(not_started)?;
        stop_on_signals(&online.leave_flag());
        let started = Instant::now();
        while online.link() == Link::Connecting && started.elapsed() < VERDICT {
            thread::sleep(Duration::from_millis(10));
        }
        match online.link() {
            Link::Over(reason) => return Err(refused(online.refusal(), reason, &server, has_password)),
            Link::Left => return Ok(()),
            Link::Seated => {
                let peers = online.peers().map(|peers| format!(", peer-to-peer on {}", peers.network));
                remark(&format!("Joined {}{}", server.name(), peers.unwrap_or_default()));
            }
            _ => {}
        }
        let mut options = self.picture.options();
        options.pilot_folder = self.data;
        self.picture.show(Some(Box::new(online)), options)
    }

    fn netcode(&self, registry: &Registry) -> Result<Netcode, InputError> {
        let (keys, mut settings) = (Settings::keys(registry), Settings::default());
        for assignment in &self.set {
            keys.assign(&mut settings, assignment, "--set")?;
            let key = assignment.split('=').next().unwrap_or_default().trim();
            if !KEYS.contains(&key) {
                let cause = format!(
                    "{} is the server's to set, or the founder's; a player sets {}",
                    Quoted(key),
                    KEYS.join(" and ")
                );
                return Err(InputError::new("--set", cause));
            }
        }
        Ok(settings.netcode)
    }

    fn pilot(&self) -> Result<PilotFolder, Failure> {
        let read = |text: &String| {
            Name::new(text).map_err(|why| {
                InputError::new(
                    "--name",
                    if text.is_empty() {
                        why.to_string()
                    } else {
                        format!("it cannot be {}: {why}", Quoted(text))
                    },
                )
            })
        };
        let name = self.name.as_ref().map(read).transpose()?;
        let folder = self.data.clone().map_or_else(pilot_folder, Ok).map_err(Failure::other)?;
        let pilot = PilotFolder::open(&folder, name).map_err(bad_file)?;
        if pilot.key().is_new() {
            remark(&format!("Made a new pilot in {}; --name changes what it is called", folder.display()));
        }
        Ok(pilot)
    }

    /// A server that has no password is never sent one.
    fn password(&self, server: &Found) -> Result<Option<String>, Failure> {
        if !server.status.has_password || server.status.protocol != PROTOCOL {
            return Ok(None);
        }
        let given =
            self.password.clone().or(env::var(PASSWORD_VARIABLE).ok().filter(|text| !text.is_empty()));
        if given.is_some() || !trust::has_terminal() {
            return Ok(given);
        }
        let typed = rpassword::prompt_password(format!("Password for {}: ", printable(&server.name())));
        typed.map(Some).map_err(|error| Failure::other(format!("cannot read the password: {error}")))
    }
}

fn team_names(count: usize) -> String {
    (0..).take(count).map(|index| Team::from(index).name()).collect::<Vec<_>>().join(", ")
}

fn team(text: &str) -> Result<Team, InputError> {
    let found =
        (0..).take(MAX_TEAMS).map(Team::from).find(|team| team.name().eq_ignore_ascii_case(text.trim()));
    let cause = || format!("it cannot be {}: the teams are {}", Quoted(text), team_names(MAX_TEAMS));
    found.ok_or_else(|| InputError::new("--team", cause()))
}
