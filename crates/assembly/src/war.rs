//! A whole match on the simulated network.

use beltfire_bots::Skill;
use beltfire_game::{PlayerId, Rules, Squad, ZoneId};
use beltfire_net::Contact;
use beltfire_net::overlay::{OverlayConfig, Registry};
use beltfire_net_sim::{Access, Config, HostConfig, HostId, Latency, Simulation};
use beltfire_sync::{Arena, Client, Peer, Seat, Server};
use beltfire_world::Draw;

use crate::settings::SERVER;
use crate::{InputError, LatencySource, MatrixFile, Member, Pilot, Settings};

/// A simulation with a host for each player, and one for the server if there is one. All start at once.
#[non_exhaustive]
pub struct War {
    /// The network and its nodes.
    pub simulation: Simulation<Member>,
    /// The players' hosts, in order of player.
    pub players: Vec<HostId>,
    /// The server's host.
    pub server: Option<HostId>,
    /// The rules and the world.
    pub arena: Arena,
    /// The latency matrix, if one was read.
    pub matrix: Option<MatrixFile>,
}

impl War {
    /// Builds the match, with `first` flying the first player's ship and bots flying the rest.
    pub fn new(
        settings: &Settings,
        registry: &Registry,
        first: Pilot,
        threads: usize,
    ) -> Result<Self, InputError> {
        check(settings, registry)?;
        let (latency, matrix) = latency(settings).map_err(|error| error.about("latency"))?;
        let sites: Vec<_> = (0..settings.players as usize).map(|player| latency.site(player)).collect();
        let mut config = Config::new(settings.seed);
        (config.latency, config.transport) = (latency, settings.transport);
        (config.conditions, config.threads) = (settings.conditions, threads);
        let mut simulation = Simulation::new(config);
        let arena = Arena::new(settings.rules.clone(), settings.belt());

        let server = (settings.net == SERVER).then(|| {
            let host = HostConfig::new(simulation.latency().central_site(&sites), Access::UNLIMITED);
            simulation.add_host(host, |_| {
                Member::server(Server::new([arena.clone()], settings.netcode, settings.players))
            })
        });
        let mut players = Vec::with_capacity(sites.len());
        for (player, site) in (0..).map(PlayerId).zip(sites) {
            let entry = server.or(players.first().copied()).map(|host| simulation.contact(host));
            let mut draw = Draw::new(&[settings.seed, player.0.into()]);
            let is_bot = player.0 > 0 || first == Pilot::Bot;
            let bot =
                is_bot.then_some((settings.bot_skill.unwrap_or(mixed(player, &arena.rules)), draw.bits()));
            players.push(simulation.add_host(HostConfig::new(site, settings.access), |contact| {
                let mut config = OverlayConfig::simulated(contact, entry, draw.bits());
                config.scale = arena.overlay_scale();
                (config.uplink, config.header_bytes) =
                    (settings.access.up_bytes_per_s, settings.transport.header_bytes());
                Member::player(seat(player, &config, settings, &arena, registry), bot)
            }));
        }
        Ok(Self { simulation, players, server, arena, matrix })
    }
}

/// Settings that came through their keys pass; a program may have set the fields to anything.
fn check(settings: &Settings, registry: &Registry) -> Result<(), InputError> {
    let keys = Settings::keys(registry);
    let mut values = keys.values(settings);
    values.insert("net".to_owned(), settings.net.clone().into());
    keys.check(&values, "settings")?;
    match registry.design(&settings.net).ok().and_then(|design| design.capacity) {
        Some(most) if settings.players as usize > most => {
            Err(InputError::new("players", format!("{} holds {most} players at most", settings.net))
                .about("players"))
        }
        _ => Ok(()),
    }
}

fn latency(settings: &Settings) -> Result<(Latency, Option<MatrixFile>), InputError> {
    Ok(match &settings.latency {
        LatencySource::Geographic => (Latency::geographic(settings.seed), None),
        LatencySource::Constant(round_trip) => (Latency::constant(*round_trip), None),
        LatencySource::File(path) => {
            let file = MatrixFile::read(&settings.folder.join(path), settings.latency_unit)?;
            (Latency::matrix(file.matrix.clone(), settings.seed), Some(file))
        }
    })
}

fn seat(
    player: PlayerId,
    config: &OverlayConfig,
    settings: &Settings,
    arena: &Arena,
    registry: &Registry,
) -> Box<dyn Seat> {
    let client = |server: Contact| {
        Client::new(server, ZoneId(0), settings.netcode).wishing(player).sharing(&arena.belt)
    };
    match config.bootstrap {
        Some(server) if settings.net == SERVER => Box::new(client(server)),
        _ => {
            let overlay = registry.create(&settings.net, config).expect("the network's name was checked");
            Box::new(
                Peer::new(overlay, config.signer.clone(), arena.clone(), settings.netcode).wishing(player),
            )
        }
    }
}

/// Every full squad has the same skills, so the teams are even.
fn mixed(player: PlayerId, rules: &Rules) -> Skill {
    [Skill::Normal, Skill::Easy, Skill::Normal, Skill::Hard]
        [(player.0 / u32::from(rules.teams) % Squad::SIZE) as usize]
}
