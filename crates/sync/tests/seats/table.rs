//! A few seats on one network, flown by hand.

use std::time::Duration;

use beltfire_game::planets::Realm;
use beltfire_game::view::Event as Told;
use beltfire_game::{Axis, Command, Denial, Direction, PlayerId, Purse, Request, Rules, View, ZoneId, aim};
use beltfire_net::overlay::{OverlayConfig, Registry};
use beltfire_net::{Contact, Key};
use beltfire_net_sim::{Access, Conditions, Config, HostConfig, HostId, Latency, Matrix, Simulation};
use beltfire_sync::{Arena, Client, Detail, Netcode, Peer, Report, Seat, Server, Vitals};
use beltfire_world::Position;
use beltfire_world::belt::Belt;
use beltfire_world::cavern::Cavern;

use crate::host::{Host, Raw, Role};

#[derive(Clone)]
pub(crate) struct Setup {
    pub(crate) net: String,
    pub(crate) players: u32,
    /// The seats that a server has.
    pub(crate) capacity: u32,
    pub(crate) is_hosted: bool,
    /// In a universe: whether the test saves it, and what has happened in it before.
    pub(crate) is_saved: bool,
    pub(crate) history: fn(&mut Realm),
    pub(crate) round_trip_ms: u64,
    /// If there are any, each host's own round trip to the server, in place of that.
    pub(crate) round_trips_ms: Vec<u64>,
    pub(crate) rules: Rules,
    pub(crate) points: u32,
    /// What each pilot starts with.
    pub(crate) credits: u32,
    pub(crate) netcode: Netcode,
    pub(crate) conditions: Conditions,
    /// Players' clocks run this much fast and slow by turns.
    pub(crate) drift_ppm: i32,
}

impl Setup {
    pub(crate) fn on(net: &str, players: u32) -> Self {
        let (rules, netcode, conditions) = Default::default();
        Self {
            net: net.to_owned(),
            players,
            capacity: 8,
            is_hosted: false,
            is_saved: false,
            history: |_| {},
            round_trip_ms: 100,
            round_trips_ms: Vec::new(),
            rules,
            points: 1,
            credits: 0,
            netcode,
            conditions,
            drift_ppm: 0,
        }
    }

    pub(crate) fn lossy(mut self) -> Self {
        let conditions = &mut self.conditions;
        (conditions.loss, conditions.duplication, conditions.reordering) = (0.05, 0.05, 0.05);
        conditions.jitter = Duration::from_millis(20);
        self
    }

    pub(crate) fn hosted(self) -> Self {
        Self { is_hosted: true, ..self }
    }

    fn latency(&self) -> Latency {
        if self.round_trips_ms.is_empty() {
            return Latency::constant(Duration::from_millis(self.round_trip_ms));
        }
        let spokes = || [&0].into_iter().chain(&self.round_trips_ms);
        let rows: String =
            spokes().map(|a| spokes().map(|b| format!("{} ", a + b)).collect::<String>() + "\n").collect();
        Latency::matrix(Matrix::parse(rows.as_bytes(), None).unwrap(), 1)
    }

    /// Starts the match, and waits until all have joined.
    pub(crate) fn start(self) -> Table {
        let mut config = Config::new(1);
        (config.latency, config.conditions) = (self.latency(), self.conditions);
        let mut simulation = Simulation::new(config);
        let arena = match self.rules.cavern {
            Some(_) => Arena::new(self.rules.clone(), Cavern::new(1, 13)),
            None => Arena::new(self.rules.clone(), Belt::new(1, self.points)),
        };
        let server = (self.net == "server").then(|| {
            let mut other = Some(self.rules.clone()).filter(Rules::is_belt).unwrap_or_default();
            other.cruise_speed = 40.0;
            let server = match self.rules.planets {
                Some(tuning) => {
                    let mut realm = Realm::new(1, 2, tuning);
                    (self.history)(&mut realm);
                    crate::foot::universe(realm, self.netcode, self.capacity)
                }
                None => Server::new(
                    [arena.clone(), Arena::new(other, Belt::new(2, 3))],
                    self.netcode,
                    self.capacity,
                ),
            };
            let server = if self.is_saved { server.saving() } else { server };
            let server = if self.is_hosted { server.hosted(Server::MESSAGES_PER_S) } else { server };
            let sites: Vec<_> =
                (0..=self.round_trips_ms.len()).map(|index| simulation.latency().site(index)).collect();
            let host = HostConfig::new(simulation.latency().central_site(&sites), Access::UNLIMITED);
            simulation.add_host(host, |_| Host::new(Role::Server(Box::new(server))))
        });
        let mut table = Table {
            simulation,
            server,
            hosts: Vec::new(),
            arena,
            setup: self,
            told: Vec::new(),
            admits: true,
            reports: Vec::new(),
        };
        for player in 0..table.setup.players {
            table.join(player, None);
            let (key, mut purse) = (table.key(player as usize), Purse::default());
            purse.credits = table.setup.credits;
            match table.server {
                Some(_) => table.host().endow(key, purse),
                None => table.seat(player as usize).bring(purse),
            }
        }
        table.run(3.0, |_| {});
        table
    }
}

/// Runs a test on the server and on every overlay.
pub(crate) fn on_every_network(players: u32, test: impl Fn(Setup)) {
    for net in ["server"].into_iter().chain(Registry::default().names()) {
        println!("on {net}");
        test(Setup::on(net, players));
    }
}

pub(crate) struct Table {
    pub(crate) simulation: Simulation<Host>,
    pub(crate) server: Option<HostId>,
    pub(crate) hosts: Vec<HostId>,
    pub(crate) arena: Arena,
    /// Whether a hosted server lets in whoever knocks, and all that it has reported.
    pub(crate) admits: bool,
    pub(crate) reports: Vec<Report>,
    setup: Setup,
    /// For each host, the serial of the last event and all events so far.
    told: Vec<(u64, Vec<Told>)>,
}

impl Table {
    /// Adds a host for a player, with the key of an earlier host if one is named.
    pub(crate) fn join(&mut self, player: u32, as_host: Option<usize>) {
        if self.server.is_some() {
            return self.connect(as_host, |client| client.wishing(PlayerId(player)));
        }
        self.join_peers(as_host, |peer| peer.wishing(PlayerId(player)));
    }

    pub(crate) fn join_peers(&mut self, as_host: Option<usize>, prepare: impl FnOnce(Peer) -> Peer) {
        let (Setup { net, netcode, .. }, arena) = (self.setup.clone(), self.arena.clone());
        let seed = self.hosts.len() as u64;
        self.add(as_host, |contact, entry| {
            let mut config = OverlayConfig::simulated(contact, entry, seed);
            config.scale = arena.overlay_scale();
            let overlay = Registry::default().create(&net, &config).unwrap();
            Role::Peer(Box::new(prepare(Peer::new(overlay, config.signer, arena, netcode))))
        });
    }

    pub(crate) fn connect(&mut self, as_host: Option<usize>, prepare: impl FnOnce(Client) -> Client) {
        self.connect_with(as_host, ZoneId(0), prepare);
    }

    pub(crate) fn connect_to(&mut self, zone: ZoneId, prepare: impl FnOnce(Client) -> Client) {
        self.connect_with(None, zone, prepare);
    }

    fn connect_with(&mut self, as_host: Option<usize>, zone: ZoneId, prepare: impl FnOnce(Client) -> Client) {
        let (netcode, belt) = (self.setup.netcode, self.arena.world.belt().cloned());
        let client = |server| prepare(belt.iter().fold(Client::new(server, zone, netcode), Client::sharing));
        self.add(as_host, |_, server| Role::Client(Box::new(client(server.unwrap()))));
    }

    pub(crate) fn connect_raw(&mut self, script: Vec<Vec<u8>>) {
        self.add(None, |_, server| Role::Raw(Box::new(Raw::new(server.unwrap(), script))));
    }

    /// Connects with an earlier host's key, and says nothing.
    pub(crate) fn connect_raw_as(&mut self, host: usize) {
        self.add(Some(host), |_, server| Role::Raw(Box::new(Raw::new(server.unwrap(), Vec::new()))));
    }

    fn add(&mut self, as_host: Option<usize>, role: impl FnOnce(Contact, Option<Contact>) -> Role) {
        let (latency, index) = (self.simulation.latency(), self.hosts.len());
        let site = self.setup.round_trips_ms.get(index).and_then(|&ms| {
            let centre = self.simulation.site(self.server?);
            (0..9)
                .map(|index| latency.site(index))
                .find(|&site| latency.rtt(centre, site).as_millis() == ms.into())
        });
        let mut host = HostConfig::new(site.unwrap_or(latency.site(0)), Access::default());
        (host.key, host.drift_ppm) =
            (as_host.map(|index| self.key(index)), self.setup.drift_ppm * (1 - 2 * (index as i32 % 2)));
        let entry = self.server.or(self.hosts.first().copied()).map(|host| self.simulation.contact(host));
        self.hosts.push(self.simulation.add_host(host, |contact| Host::new(role(contact, entry))));
        self.told.push((0, Vec::new()));
    }

    pub(crate) fn key(&self, index: usize) -> Key {
        self.simulation.contact(self.hosts[index]).key
    }

    pub(crate) fn node(&mut self, index: usize) -> &mut Host {
        self.simulation.node_mut(self.hosts[index])
    }

    pub(crate) fn host(&mut self) -> &mut Server {
        let Role::Server(server) = &mut self.simulation.node_mut(self.server.unwrap()).role else {
            unreachable!()
        };
        server
    }

    pub(crate) fn client(&mut self, index: usize) -> &mut Client {
        let Role::Client(client) = &mut self.node(index).role else { unreachable!() };
        client
    }

    pub(crate) fn peer(&mut self, index: usize) -> &mut Peer {
        let Role::Peer(peer) = &mut self.node(index).role else { unreachable!() };
        peer
    }

    /// Whether the first host is a hub, which the match cannot do without.
    pub(crate) fn has_hub(&self) -> bool {
        Registry::default().design(&self.setup.net).is_ok_and(|design| design.has_hub)
    }

    pub(crate) fn raw(&mut self, index: usize) -> &mut Raw {
        let Role::Raw(raw) = &mut self.node(index).role else { unreachable!() };
        raw
    }

    pub(crate) fn seat(&mut self, index: usize) -> &mut dyn Seat {
        match &mut self.node(index).role {
            Role::Client(client) => client.as_mut(),
            Role::Peer(peer) => peer.as_mut(),
            _ => unreachable!(),
        }
    }

    pub(crate) fn vitals(&self, index: usize) -> Vitals {
        let host = self.hosts[index];
        self.simulation.node(host).seat().unwrap().vitals(self.simulation.local_time(host))
    }

    pub(crate) fn reported(&self, is_it: impl Fn(&Report) -> bool) -> usize {
        self.reports.iter().filter(|report| is_it(report)).count()
    }

    pub(crate) fn try_view(&self, index: usize) -> Option<View> {
        let (host, mut view) = (self.hosts[index], View::default());
        self.simulation
            .node(host)
            .seat()?
            .view(self.simulation.local_time(host), Detail::All, &mut view)
            .then_some(view)
    }

    #[track_caller]
    pub(crate) fn view(&self, index: usize) -> View {
        self.try_view(index).expect("the seat has joined")
    }

    pub(crate) fn told(&self, index: usize, is_it: impl Fn(&Told) -> bool) -> usize {
        self.told[index].1.iter().filter(|event| is_it(event)).count()
    }

    /// Calls `frame` 60 times a second.
    pub(crate) fn run(&mut self, seconds: f32, mut frame: impl FnMut(&mut Self)) {
        self.try_until(seconds, |table| {
            frame(table);
            false
        });
    }

    /// Calls `frame` until it returns true, which it must within that time.
    #[track_caller]
    pub(crate) fn until(&mut self, seconds: f32, frame: impl FnMut(&mut Self) -> bool) {
        assert!(self.try_until(seconds, frame), "it did not happen within {seconds} s");
    }

    fn try_until(&mut self, seconds: f32, mut frame: impl FnMut(&mut Self) -> bool) -> bool {
        (0..(seconds * 60.0) as u32).any(|_| {
            self.simulation.run_for(Duration::from_micros(16_667));
            while let Some(report) = self.server.and_then(|_| self.host().poll()) {
                match report {
                    Report::Knocked { contact, is_bot: true, .. } => {
                        _ = self.host().admit_beyond_limit(contact.key)
                    }
                    Report::Knocked { contact, .. } if self.admits => _ = self.host().admit(contact.key),
                    _ => {}
                }
                self.reports.push(report);
            }
            for index in 0..self.hosts.len() {
                if let Some(view) = self.try_view(index) {
                    let (seen, events) = &mut self.told[index];
                    events.extend(view.events_after(seen).iter().map(|happening| happening.event));
                }
            }
            frame(self)
        })
    }

    pub(crate) fn press(&mut self, index: usize, press: impl FnOnce(&mut Command)) {
        let mut command = Command::default();
        press(&mut command);
        self.seat(index).command(command);
    }

    /// Makes a request, waits for any answer, and gives why it was denied if it was.
    pub(crate) fn ask(&mut self, index: usize, request: Request) -> Option<Denial> {
        let before = self.told[index].1.len();
        self.seat(index).request(request);
        self.run(0.7, |_| {});
        self.told[index].1[before..]
            .iter()
            .find_map(|event| if let Told::Denied(why) = event { Some(*why) } else { None })
    }

    /// Flies a ship to an upgrade point, and waits until it has captured it.
    pub(crate) fn capture(&mut self, index: usize, rank: u32) {
        let point = self.belt().upgrade_point(rank);
        self.gather_at(rank, &[index]);
        self.until(10.0, |table| {
            let view = table.view(index);
            view.point_state(point).is_some_and(|state| state.is_open_to(view.own.team))
        });
    }

    /// Has one ship shoot another down.
    pub(crate) fn kill(&mut self, index: usize, target: u32) {
        self.until(20.0, |table| {
            table.shoot(index, target);
            table.view(target as usize).own.wreck.is_some()
        });
        self.press(index, |_| {});
    }

    pub(crate) fn belt(&self) -> &Belt {
        self.arena.world.belt().unwrap()
    }

    /// The middle upgrade point. No asteroid comes within 150 m of it.
    pub(crate) fn point(&self) -> Position {
        self.belt().position_of(self.belt().upgrade_point(0))
    }

    /// Flies these ships to the upgrade point, by way of a place above the belt, and stops them there.
    pub(crate) fn gather(&mut self, indices: &[usize]) {
        self.gather_at(0, indices);
    }

    pub(crate) fn gather_at(&mut self, rank: u32, indices: &[usize]) {
        let centre = self.belt().position_of(self.belt().upgrade_point(rank));
        let mut descending = vec![false; indices.len()];
        self.until(90.0, |table| {
            let mut all_there = true;
            for (&index, descending) in indices.iter().zip(&mut descending) {
                let own = table.view(index).own;
                let goal = centre + glam::Vec3::new(100.0 * (own.team.index() as f32 - 0.5), 0.0, 0.0);
                let offset = goal - own.body.position;
                *descending |= offset.with_y(0.0).length() < 60.0;
                let way = if *descending { offset } else { offset + glam::Vec3::Y * 600.0 };
                let is_there = offset.length() < 25.0;
                all_there &= is_there && own.body.velocity.length() < 1.0;
                table.press(index, |command| {
                    if !is_there {
                        aim::steer(command, own.body.attitude, way);
                        let facing = own.body.forward().dot(way.normalize());
                        command.thrust = Axis::new(facing.max(0.0) * way.length() / 150.0);
                        command.boost = facing > 0.9 && way.length() > 250.0;
                    }
                });
            }
            all_there
        });
    }

    /// Turns one ship to another as it sees it.
    pub(crate) fn face(&mut self, index: usize, target: u32) {
        self.shoot(index, target);
        let mut command = self.seat(index).controls();
        command.fire = false;
        self.seat(index).command(command);
    }

    /// Turns one ship to another as it sees it, and fires with perfect lead.
    pub(crate) fn shoot(&mut self, index: usize, target: u32) {
        let view = self.view(index);
        let lead = view.ship(PlayerId(target)).and_then(|ship| {
            aim::intercept(ship.position - view.own.body.position, ship.velocity, &view.own.gun)
        });
        self.press(index, |command| {
            if let Some(lead) = lead {
                aim::steer(command, view.own.body.attitude, lead);
                (command.aim, command.fire) =
                    (Direction::new(lead), view.own.body.forward().dot(lead.normalize()) > 0.7);
            }
        });
    }
}
