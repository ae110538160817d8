//! The recording through `bevy_replicon`, with an app for the server and one for each client.
//!
//! The apps are connected by its test transport. Messages then go through the queues that any backend uses, since
//! `exchange_with_client` searches all the server's messages for each client.

use beltfire_game::Rules;
use beltfire_sync::bench;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_replicon::bytes::Bytes;
use bevy_replicon::prelude::*;
use bevy_replicon::test_app::{ServerTestAppExt, TestClientEntity};

use super::components::{self, Condition, Motion, Player};
use super::recording::{Frame, LEAD_IN, Recording};
use super::visibility::Sight;
use super::{Cost, DELAY, GAP, audit};
use crate::measure::timed;

const _: () = assert!(DELAY == GAP, "what one update sends is read in the next");
/// So many updates give the cost of clients that have nothing to read.
const IDLE_UPDATES: usize = 10;

/// The client, the channel and the payload.
type Packet = (Entity, usize, Bytes);

struct Server {
    app: App,
    ships: QueryState<(&'static Player, &'static mut Motion, &'static mut Condition)>,
    sight: Sight,
}

struct Client {
    app: App,
    /// What the server knows it by.
    entity: Entity,
    arriving: Vec<(usize, Bytes)>,
}

/// Every app is updated once for each snapshot, and not in between. It also gives the CPU seconds that the clients take
/// for as many updates with nothing to read, which is Bevy's share.
pub fn run(recording: &Recording) -> crate::Result<(Cost, f64)> {
    let (mut server, mut clients) = connected(recording);
    let numbers: EntityHashMap<usize> = clients.iter().map(|client| client.entity).zip(0..).collect();
    let (mut cost, mut down, mut up) = <(Cost, Vec<Packet>, Vec<Packet>)>::default();
    for (index, frame) in recording.frames.iter().enumerate().step_by(GAP) {
        if index == LEAD_IN {
            cost = Cost::default();
        }
        // Our side's ships are in the cache too, having just been placed.
        let frame = Frame { tick: frame.tick, ships: frame.ships.clone() };
        cost.server += timed(|| server.update(&frame, &recording.arena.rules, &mut up, &mut down)).0;
        cost.clients += timed(|| clients.iter_mut().for_each(|client| client.update(&mut up))).0;
        (cost.down, cost.up) = (cost.down + size(&down), cost.up + size(&up));
        for (entity, channel, bytes) in down.drain(..) {
            clients[numbers[&entity]].arriving.push((channel, bytes));
        }
        if index >= LEAD_IN {
            let sent = &recording.frames[index - DELAY];
            clients.iter_mut().enumerate().try_for_each(|(viewer, it)| it.check(recording, sent, viewer))?;
        }
    }
    let mut idle = || clients.iter_mut().for_each(|client| client.app.update());
    let (seconds, ()) = timed(|| (0..IDLE_UPDATES).for_each(|_| idle()));
    Ok((cost, seconds * (recording.timed_ticks() / GAP) as f64 / IDLE_UPDATES as f64))
}

fn connected(recording: &Recording) -> (Server, Vec<Client>) {
    let plugins = RepliconPlugins.set(ServerPlugin::new(PostUpdate));
    let mut app = app_with(plugins.disable::<ClientPlugin>().disable::<ClientMessagePlugin>());
    let client = |_| {
        let mut own =
            app_with(RepliconPlugins.build().disable::<ServerPlugin>().disable::<ServerMessagePlugin>());
        app.connect_client(&mut own);
        let entity = **own.world().resource::<TestClientEntity>();
        Client { app: own, entity, arriving: Vec::new() }
    };
    let (first, rules) = (&recording.frames[0], &recording.arena.rules);
    let clients: Vec<_> = (0..recording.players).map(client).collect();
    let world = app.world_mut();
    let ships = first
        .ships
        .iter()
        .map(|it| (Replicated, Player(it.player), components::split(it, first.tick, rules)));
    let ships = world.spawn_batch(ships).collect();
    let entities = Vec::from_iter(clients.iter().map(|client| client.entity));
    let sight = Sight::new(world, bench::range(&recording.arena), ships, &entities);
    let ships = world.query();
    (Server { app, ships, sight }, clients)
}

fn app_with(replicon: impl PluginGroup) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, replicon));
    components::register(&mut app);
    app.finish();
    app
}

impl Server {
    fn update(&mut self, frame: &Frame, rules: &Rules, arriving: &mut Vec<Packet>, out: &mut Vec<Packet>) {
        let world = self.app.world_mut();
        let mut messages = world.resource_mut::<ServerMessages>();
        arriving
            .drain(..)
            .for_each(|(client, channel, bytes)| messages.insert_received(client, channel, bytes));
        for (Player(player), mut motion, mut condition) in self.ships.iter_mut(world) {
            let new = components::split(&frame.ships[player.0 as usize], frame.tick, rules);
            motion.set_if_neq(new.0);
            condition.set_if_neq(new.1);
        }
        self.sight.update(world, &frame.ships);
        self.app.update();
        out.extend(self.app.world_mut().resource_mut::<ServerMessages>().drain_sent());
    }
}

impl Client {
    fn update(&mut self, out: &mut Vec<Packet>) {
        let mut messages = self.app.world_mut().resource_mut::<ClientMessages>();
        self.arriving.drain(..).for_each(|(channel, bytes)| messages.insert_received(channel, bytes));
        self.app.update();
        let mut messages = self.app.world_mut().resource_mut::<ClientMessages>();
        out.extend(messages.drain_sent().map(|(channel, bytes)| (self.entity, channel, bytes)));
    }

    /// Positions wrap, and it is taken to know from its own ship which wrap is meant.
    fn check(&mut self, recording: &Recording, frame: &Frame, viewer: usize) -> crate::Result<()> {
        let world = self.app.world_mut();
        let mut ships = world.query::<(&Player, &Motion, &Condition)>();
        let held = ships.iter(world).map(|(player, motion, condition)| {
            let (life, packed) = components::join(motion, condition);
            (player.0, life, packed, bench::position(packed, frame.ships[viewer].body.position))
        });
        audit::check("bevy_replicon", recording, frame, viewer, held.collect())
    }
}

fn size(packets: &[Packet]) -> usize {
    packets.iter().map(|(.., bytes)| bytes.len()).sum()
}
