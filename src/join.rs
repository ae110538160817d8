//! `beltfire join`.

#![allow(clippy::disallowed_methods, reason = "it waits for a real server, and reads the environment")]

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, process, thread};

use beltfire_assembly::keys::{Quoted, printable};
use beltfire_assembly::{Game, InputError, Link, Settings};
use beltfire_game::{MAX_TEAMS, Name, Team};
use beltfire_host::{
    Boarding, FindError, Found, Invite, Online, PilotError, PilotFolder, Recognition, pilot_folder,
};
use beltfire_net::overlay::Registry;
use beltfire_sync::{Netcode, PROTOCOL, Refusal};
use clap::Args;

use crate::failure::{Failure, remark};
use crate::picture::Picture;

const PASSWORD_VARIABLE: &str = "BELTFIRE_PASSWORD";
/// The keys that are the client's to set. The server sets the rest.
const KEYS: [&str; 2] = ["smoothing", "command_rate"];
/// How long to wait for a seat or a refusal before opening the window anyway.
const VERDICT: Duration = Duration::from_secs(4);

#[derive(Args)]
pub(crate) struct Join {
    /// The invite that the server printed, or HOST, or HOST:PORT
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
    /// The folder with the pilot's key, name and known servers; another folder is another pilot
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Join even if the server's key has changed, and remember the new one
    #[arg(long)]
    accept_new_key: bool,
    /// Set smoothing (interpolate, extrapolate or off) or command_rate (1 to 60)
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
        self.picture.after()?;
        let pilot = self.pilot()?;

        remark(&format!("Connecting to {} as {}", invite.address(), pilot.name()));
        let server = Found::at(&invite).map_err(not_found)?;
        self.check_key(&pilot, &invite, &server)?;
        let teams = server.status.by_team.len();
        if let Some(team) = boarding.team.filter(|team| (1..=team.index()).contains(&teams)) {
            let cause = format!("this server has no team {}; it has {}", team.name(), team_names(teams));
            return Err(InputError::new("--team", cause).into());
        }
        boarding.password = self.password(&server)?;

        let has_password = boarding.password.is_some();
        let online = Online::join(&pilot, &server, boarding).map_err(Failure::other)?;
        let exit = online.exit();
        // Without a handler, Ctrl-C still ends the game, and the server finds out by the silence.
        _ = ctrlc::set_handler(move || {
            if !exit.take() {
                process::exit(1);
            }
        });
        let started = Instant::now();
        while online.link() == Link::Connecting && started.elapsed() < VERDICT {
            thread::sleep(Duration::from_millis(10));
        }
        match online.link() {
            Link::Over(reason) => return Err(refused(online.refusal(), reason, &server, has_password)),
            Link::Left => return Ok(()),
            Link::Seated => remark(&format!("Joined {}, {} ms away", server.name(), server.rtt.as_millis())),
            _ => {}
        }
        self.picture.show(online)
    }

    fn netcode(&self, registry: &Registry) -> Result<Netcode, InputError> {
        let (keys, mut settings) = (Settings::keys(registry), Settings::default());
        for assignment in &self.set {
            keys.assign(&mut settings, assignment, "--set")?;
            let key = assignment.split('=').next().unwrap_or_default().trim();
            if !KEYS.contains(&key) {
                let cause =
                    format!("{} is the server's to set; a player sets {}", Quoted(key), KEYS.join(" and "));
                return Err(InputError::new("--set", cause));
            }
        }
        Ok(settings.netcode)
    }

    fn pilot(&self) -> Result<PilotFolder, Failure> {
        let read = |text: &String| {
            Name::new(text)
                .map_err(|why| InputError::new("--name", format!("it cannot be {}: {why}", Quoted(text))))
        };
        let name = self.name.as_ref().map(read).transpose()?;
        let folder = self.data.clone().map_or_else(pilot_folder, Ok).map_err(Failure::other)?;
        let pilot = PilotFolder::open(&folder, name).map_err(bad_file)?;
        if pilot.key().is_new() {
            remark(&format!("Made a new pilot in {}; --name changes what it is called", folder.display()));
        }
        Ok(pilot)
    }

    fn check_key(&self, pilot: &PilotFolder, invite: &Invite, server: &Found) -> Result<(), Failure> {
        let (key, address) = (server.contact.key, invite.address());
        let known = match pilot.recognise(invite, key).map_err(bad_file)? {
            Recognition::Changed(known) => known,
            Recognition::New if invite.key.is_none() => {
                remark(&format!("First visit, so remembering this server's key: {key}"));
                return Ok(());
            }
            _ => return Ok(()),
        };
        let source =
            if invite.key.is_some() { "It matches the invite" } else { "Ask the host which key is right" };
        let explanation = format!(
            "The server at {address} has a different key than when you last joined it.\n\
             \x20 before: {known}\n\
             \x20 now:    {key}\n\
             Its host may have set it up afresh, or the address may now be another server's. Or someone is posing as\n\
             it, who would see the password and your chat. Neither has been sent.\n\
             {source}{}.",
            if invite.key.is_some() {
                ", so it is safe if the invite came from the host"
            } else {
                ": the server prints it in its invite"
            }
        );
        explanation.lines().for_each(remark);
        if !self.accept_new_key && !agrees("Trust the new key, and join?") {
            return Err(Failure::other(
                "the server's key has changed; to trust the new one, add --accept-new-key",
            ));
        }
        pilot.accept(invite, key).map_err(bad_file)?;
        remark(&format!("Remembering the new key in {}", pilot.servers_file().display()));
        Ok(())
    }

    /// A server that has no password is never sent one.
    fn password(&self, server: &Found) -> Result<Option<String>, Failure> {
        if !server.status.has_password || server.status.protocol != PROTOCOL {
            return Ok(None);
        }
        let given =
            self.password.clone().or(env::var(PASSWORD_VARIABLE).ok().filter(|text| !text.is_empty()));
        if given.is_some() || !has_terminal() {
            return Ok(given);
        }
        let typed = rpassword::prompt_password(format!("Password for {}: ", printable(server.name())));
        typed.map(Some).map_err(|error| Failure::other(format!("cannot read the password: {error}")))
    }
}

fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

fn agrees(question: &str) -> bool {
    let mut answer = String::new();
    has_terminal()
        && write!(io::stderr(), "{question} [y/N] ").and_then(|()| io::stdin().read_line(&mut answer)).is_ok()
        && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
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

fn bad_file(error: PilotError) -> Failure {
    use beltfire_host::KeyFileError as Key;
    match error {
        PilotError::Damaged { .. }
        | PilotError::Newer { .. }
        | PilotError::Key(Key::Damaged { .. } | Key::Newer { .. }) => {
            InputError::new("the pilot's folder", error).into()
        }
        _ => Failure::other(error),
    }
}

fn not_found(error: FindError) -> Failure {
    match error {
        FindError::Resolve(error) => InputError::new("ADDRESS", error).into(),
        FindError::WrongKey { invited, answered, .. } => {
            remark(&format!("The invite's key:      {invited}"));
            remark(&format!("The key that answered: {answered}"));
            Failure::other(format!(
                "{error}. The invite may be old, or someone may be posing as the server; ask its host for a new one"
            ))
        }
        _ => Failure::other(error),
    }
}

fn refused(refusal: Option<Refusal>, reason: String, server: &Found, has_password: bool) -> Failure {
    let status = &server.status;
    match refusal {
        Some(Refusal::Password) if has_password => InputError::new("the password", "it is wrong").into(),
        Some(Refusal::Password) => InputError::new(
            "the password",
            format!("this server needs one; give --password, or set {PASSWORD_VARIABLE}"),
        )
        .into(),
        Some(Refusal::Version(_)) => Failure::other(format!(
            "{reason} (it runs Beltfire {}, and this is {})",
            status.version,
            env!("CARGO_PKG_VERSION")
        )),
        Some(Refusal::Full(_)) => {
            Failure::other(format!("{reason}: it seats {}; try again later", status.max_players))
        }
        _ => Failure::other(reason),
    }
}
