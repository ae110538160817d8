//! What to simulate, and for how long.

mod built_in;
mod check;
mod movement;
mod timeline;

use std::path::Path;
use std::time::Duration;

use beltfire_assembly::keys::units::{duration, flag, share, whole};
use beltfire_assembly::keys::{Form, Keys, Origins, suggestion};
use beltfire_assembly::{Goal, InputError, Messages, Movement, Settings, key};
use beltfire_game::Skill;
use beltfire_game::cavern::MAX_PILOTS;
use beltfire_net::overlay::Registry;
pub use timeline::Incident;

const LONGEST: Duration = Duration::from_secs(24 * 3_600);

/// A run goes on this long after the measured time, so that the last shots and signals can arrive.
const TAIL: Duration = Duration::from_secs(3);

/// One experiment. The default is `belt-war`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The match and its network.
    pub settings: Settings,
    /// How long it runs before it is measured.
    pub warmup: Duration,
    /// How long it is measured.
    pub duration: Duration,
    /// What happens to the players.
    pub timeline: Vec<Incident>,
    /// How long a player stays on average, if players come and go.
    pub churn: Option<Duration>,
    /// The share of those who go that crash, from 0 to 1.
    pub churn_crashes: f64,
    /// The most players whose views are judged; `None` for all.
    pub viewers: Option<u32>,
    /// How far into a movement file the run starts; `None` is where the first person appears, or else its start.
    pub movement_from: Option<Duration>,
    /// Whether bots are run too, to compare with a replay's movement.
    pub has_baseline: bool,
    pub(crate) origins: Origins,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            warmup: Duration::from_secs(10),
            duration: Duration::from_secs(60),
            timeline: Vec::new(),
            churn: None,
            churn_crashes: 0.5,
            viewers: None,
            movement_from: None,
            has_baseline: true,
            origins: Origins::default(),
        }
    }
}

impl Scenario {
    /// The names of the built-in scenarios, each with what it is.
    pub fn list() -> impl Iterator<Item = (&'static str, &'static str)> {
        built_in::ALL.into_iter().map(|(name, about, _)| (name, about))
    }

    /// The built-in scenario with that name.
    pub fn built_in(name: &str) -> Result<Self, InputError> {
        if let Some((.., change)) = built_in::ALL.iter().find(|known| known.0 == name) {
            let mut scenario = Self::default();
            change(&mut scenario);
            return Ok(scenario);
        }
        let names: Vec<_> = Self::list().map(|(name, _)| name).collect();
        let cause = format!(
            "no such scenario; the built-in ones are {}{}",
            names.join(", "),
            suggestion(name, &names)
        );
        Err(InputError::new(name, cause))
    }

    /// A built-in scenario, or else a TOML file. Keys that a file leaves out are as in `belt-war`, and its paths
    /// start from its own folder.
    pub fn load(name: &Path, registry: &Registry) -> Result<Self, InputError> {
        let built_in = Self::built_in(&name.to_string_lossy());
        let looks_like_a_path = name.extension().is_some() || name.components().count() > 1;
        if built_in.is_ok() || !(looks_like_a_path || name.exists()) {
            return built_in;
        }
        let mut scenario = Self::default();
        scenario.origins = Self::keys(registry).read_file(&mut scenario, name)?;
        let folder = name.parent().unwrap_or(Path::new(""));
        scenario.settings.folders =
            scenario.origins.keys().map(|key| (key.to_owned(), folder.to_owned())).collect();
        Ok(scenario)
    }

    /// Notes that a key has just been given, with any path in it starting from `folder`.
    pub(crate) fn note(&mut self, key: &str, folder: &Path) {
        self.settings.folders.insert(key.to_owned(), folder.to_owned());
    }

    /// How much time is simulated.
    pub(crate) fn length(&self) -> Duration {
        self.warmup + self.duration + TAIL
    }

    /// The most players that can be online at once.
    pub(crate) fn most_players(&self) -> u32 {
        let joins =
            self.timeline.iter().map(|it| if let Incident::Join { count, .. } = it { *count } else { 0 });
        joins.fold(self.settings.players, u32::saturating_add).max(self.stints().len() as u32)
    }

    /// The time over which peers start.
    pub(crate) fn opening(&self) -> Duration {
        (self.warmup / 3).min(Duration::from_secs(4))
    }

    /// The keys, with the overlays in `registry` as choices of network.
    pub fn keys(registry: &Registry) -> Keys<Self> {
        let settings = Settings::keys(registry).0.into_iter();
        let settings =
            settings.map(|key| key.inside(|whole: &Self| &whole.settings, |whole| &mut whole.settings));
        Keys(Self::own_keys().0.into_iter().chain(settings).collect())
    }

    /// Those that a match alone does not have.
    pub(crate) fn own_keys() -> Keys<Self> {
        Keys(vec![
            key!(
                Self,
                "warmup",
                warmup,
                duration().within(Duration::ZERO..=LONGEST),
                "How long to run before measuring."
            ),
            key!(
                Self,
                "duration",
                duration,
                duration().within(Duration::from_secs(1)..=LONGEST),
                "How long to measure."
            ),
            key!(
                Self,
                "timeline",
                timeline,
                Incident::form(),
                "none, or a list such as [\"join 100 at 5s over 10s\", \"leave 10% at 15s\", \"crash 30% at 20s\",\n\"partition 50% at 30s for 15s\", \"crowd 50% at 10s for 1min\"]. Times count from the end of the warm-up."
            ),
            key!(
                Self,
                "churn",
                churn,
                duration().within(Duration::from_secs(1)..=LONGEST).or("none"),
                "How long a player stays on average before a newcomer takes its place, or none."
            ),
            key!(
                Self,
                "churn_crashes",
                churn_crashes,
                share(),
                "The share of those who go that crash. The rest say goodbye."
            ),
            key!(
                Self,
                "viewers",
                viewers,
                whole(1..=100_000).or("all"),
                "The most players whose views are judged, chosen by seed, or all."
            ),
            key!(
                Self,
                "cavern.pilots",
                settings.pilots,
                whole(2..=MAX_PILOTS as u32),
                "How many of the players share each cavern: 2 for duels, and up to 16."
            ),
            key!(
                Self,
                "rival_skill",
                settings.rival_skill,
                Form::choice(Skill::ALL.iter().map(|&skill| (skill.name(), skill))).or("same"),
                "The skill of every second player, which with two teams is Ember: easy, normal, hard or same."
            ),
            key!(
                Self,
                "rival_delay",
                settings.rival_delay,
                duration().within(Duration::ZERO..=Duration::from_secs(5)),
                "What is added to the round trips of every second player."
            ),
            key!(
                Self,
                "goal",
                settings.goal,
                Form::choice([("points", Goal::Points), ("centre", Goal::Centre), ("roam", Goal::Roam)]),
                "Where bots in a belt go: to the points, all to the centre, or roam between random places."
            ),
            key!(
                Self,
                "shared_base",
                settings.rules.shared_base,
                flag(),
                "Whether every ship of every team starts at one base, and never at a point."
            ),
            key!(
                Self,
                "upgrades",
                settings.rules.upgrades,
                flag(),
                "Whether holding points makes a team's ships better."
            ),
            key!(
                Self,
                "movement",
                settings.movement,
                movement(),
                "bots, waypoint, or a file: a replay, BonnMotion or ns-2. With waypoint, players go at cruise_speed on a\nplane whose side is the extent: for auto, 1200 m × √(players / 100)."
            ),
            key!(
                Self,
                "movement_from",
                movement_from,
                duration().within(Duration::ZERO..=LONGEST).or("auto"),
                "How far into a movement file the run starts. auto is where the first person appears, or else 0."
            ),
            key!(
                Self,
                "messages",
                settings.messages,
                Form::choice([("game", Messages::Game), ("positions", Messages::Positions)]).or("auto"),
                "What players tell each other: all of the game, or only positions.\nauto is the game for bots and for a replay of them, and else positions."
            ),
            key!(
                Self,
                "baseline",
                has_baseline,
                flag(),
                "Whether bots are run too, to compare with a replay's movement."
            ),
        ])
    }
}

fn movement() -> Form<Movement> {
    let write = |movement: &Movement| match movement {
        Movement::File(path) => path.to_string_lossy().into_owned(),
        Movement::Waypoint => "waypoint".to_owned(),
        _ => "bots".to_owned(),
    };
    Form::new(write, |text| match text {
        "" => Err("use bots, waypoint or a file".to_owned()),
        _ if text.eq_ignore_ascii_case("bots") => Ok(Movement::Bots),
        _ if text.eq_ignore_ascii_case("waypoint") => Ok(Movement::Waypoint),
        _ => Ok(Movement::File(text.into())),
    })
}
