//! `beltfire swarm`.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use beltfire_assembly::keys::printable;
use beltfire_assembly::spread::Spread;
use beltfire_assembly::{InputError, ResultsFolder};
use beltfire_host::{
    FindError, Found, Invite, SwarmConfig, SwarmError, SwarmPhase, SwarmProgress, SwarmReport,
};
use beltfire_net::overlay::Registry;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{Failure, print, remark};
use crate::overrides::apply;
use crate::stopping::stop_flag;

const BAR_STEPS: u64 = 1_000;
/// Above this share of its time at work, the swarm may be what limits a run.
const SATURATED: f64 = 0.9;

#[derive(Args)]
pub(crate) struct Swarm {
    /// The invite that a server or any peer printed, or HOST, or HOST:PORT
    address: String,
    /// How many bots join [default: 100]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    players: Option<String>,
    /// How long they play, once all have joined, before measuring [default: 2s]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    warmup: Option<String>,
    /// How long to measure [default: 60s]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    duration: Option<String>,
    /// Fixes the bots' choices, as far as real time allows, and in a universe their keys [default: 1]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// The server's password. Otherwise it is taken from BELTFIRE_PASSWORD
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    password: Option<String>,
    /// The folder for swarm.json [default: a new one in results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Overwrite earlier results in that folder
    #[arg(long)]
    force: bool,
}

impl Swarm {
    pub(crate) fn run(self, registry: &Registry) -> Result<(), Failure> {
        let invite: Invite = self.address.parse().map_err(|error| InputError::new("ADDRESS", error))?;
        let (config, files) = (self.config()?, [SwarmReport::FILE]);
        let players = config.players;
        let named =
            self.out.as_deref().map(|folder| ResultsFolder::at(folder, files, self.force)).transpose()?;
        let server = Found::at(&invite).map_err(|error| match error {
            FindError::Resolve(error) => InputError::new("ADDRESS", error).into(),
            error => Failure::other(error),
        })?;
        let greeting = format!("Joining {} at {} with {players} bots", server.name(), invite.address());
        let swarm = beltfire_host::Swarm::new(config, server, registry)?;
        let numbered = || ResultsFolder::numbered(Path::new("results"), &format!("swarm-{players}"), files);
        let folder = named.map_or_else(numbered, Ok)?;
        let stop = stop_flag()?;

        remark(&greeting);
        let mut display = Display::new();
        let report = swarm.run(&stop, |progress| display.show(progress));
        display.bar.finish_and_clear();
        let report = report?;
        // Saved first, since printing can fail.
        let saved = folder.write([report.json()]);
        print(&table(&report, players))?;
        let file = saved.map_err(Failure::other)?.join(SwarmReport::FILE);
        print(&format!(
            "\nMeasured {:.0} s. Results: {}\n",
            report.measured_s,
            printable(&file.to_string_lossy())
        ))?;
        if report.busy.is_some_and(|busy| busy > SATURATED) {
            remark(
                "The swarm could hardly keep up, so its figures may be its own limit; try several smaller ones",
            );
        }
        if !report.complete && !stop.load(Ordering::Relaxed) {
            return Err(Failure::other("every bot lost its seat, so the run ended early"));
        }
        Ok(())
    }

    #[allow(clippy::disallowed_methods, reason = "a password is kept out of the process list this way")]
    fn config(&self) -> Result<SwarmConfig, InputError> {
        let mut config = SwarmConfig::default();
        let flags = [
            ("players", &self.players),
            ("warmup", &self.warmup),
            ("duration", &self.duration),
            ("seed", &self.seed),
        ];
        apply(&SwarmConfig::keys(), &mut config, &flags, &[])?;
        config.password =
            self.password.clone().or(env::var("BELTFIRE_PASSWORD").ok()).filter(|text| !text.is_empty());
        Ok(config)
    }
}

impl From<SwarmError> for Failure {
    fn from(error: SwarmError) -> Self {
        match error {
            SwarmError::Input(error) => error.into(),
            error => Self::other(error),
        }
    }
}

/// A line as each phase begins, and a bar on a terminal.
struct Display {
    bar: ProgressBar,
    phase: SwarmPhase,
}

impl Display {
    fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar:.cyan/blue} {percent:>3}%");
        let bar = ProgressBar::new(BAR_STEPS).with_style(style.expect("the template is valid"));
        Self { bar, phase: SwarmPhase::Joining }
    }

    fn show(&mut self, SwarmProgress { phase, done, seated, .. }: SwarmProgress) {
        if std::mem::replace(&mut self.phase, phase) != phase {
            let doing = if phase == SwarmPhase::Measuring { "Measuring" } else { "Warming up" };
            self.bar.suspend(|| remark(&format!("{doing}, with {seated} seated")));
        }
        self.bar.set_message(format!("{seated} seated"));
        self.bar.set_position((done * BAR_STEPS as f64) as u64);
    }
}

fn table(report: &SwarmReport, players: u32) -> String {
    let show = |value: Option<f64>, scale: f64, unit| {
        value.map_or("–".to_owned(), |value| format!("{:.1} {unit}", value / scale))
    };
    let spread = |spread: Spread, scale, unit| {
        format!("{:<14} p95 {}", show(spread.mean, scale, unit), show(spread.p95, scale, unit))
    };
    let cause = |(cause, count): (&String, &usize)| format!("{count}: {}", printable(cause));
    let mut lines = vec![("Joined", format!("{} of {players}", report.joined))];
    lines.extend(report.refusals.iter().map(|refusal| ("  got no seat", cause(refusal))));
    lines.push(("Dropped", report.dropped.to_string()));
    lines.extend(report.drops.iter().map(|drop| ("  lost it", cause(drop))));
    lines.extend([
        match report.rtt_ms.mean {
            None if report.net != "server" => ("Links per player", spread(report.cost.links, 1.0, "")),
            _ => ("Round trip", spread(report.rtt_ms, 1.0, "ms")),
        },
        ("Upload per player", spread(report.cost.upload_bytes_per_s, 125.0, "kbit/s")),
        ("Download per player", spread(report.cost.download_bytes_per_s, 125.0, "kbit/s")),
    ]);
    lines.into_iter().map(|(name, value)| format!("{name:<28}{}\n", value.trim_end())).collect()
}
