//! Clients on real sockets: honest ones, and ones that are not.

use std::time::Duration;

use beltfire_game::{Name, Request, View, ZoneId};
use beltfire_net::{Action, Connection, Contact, Delivery, Event, Link, Node, Outbox, Tally, Time, Traffic};
use beltfire_net_quic::{Config, HostId, Identity, Network};
use beltfire_sync::{Client, Detail, Netcode, Seat, Standing};

use crate::harness::until;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Manner {
    Honest,
    /// It sends bytes that are no datagram of the game's, on each link that it gets.
    Garbling,
    /// It sends each of its datagrams twenty times.
    Flooding,
    /// It says hello in a protocol of the future.
    Newer,
}

pub(crate) struct Player {
    pub(crate) client: Client,
    pub(crate) manner: Manner,
    own: Outbox,
}

impl Player {
    fn pass_on(&mut self, out: &mut Outbox) {
        for action in self.own.actions() {
            match (action, self.manner) {
                (Action::Connect(contact), _) => out.connect(contact),
                (Action::Close(link), _) => out.close(link),
                (Action::Send { link, bytes, tally }, manner) => match manner {
                    Manner::Honest => out.send(link, bytes, tally),
                    Manner::Garbling => out.send(link, &[0xff; 40], Tally::default()),
                    Manner::Flooding => (0..20).for_each(|_| out.send(link, bytes, tally)),
                    Manner::Newer => {}
                },
            }
        }
        self.own.clear();
    }
}

fn greet_from_the_future(now: Time, link: Link, out: &mut Outbox) {
    let mut connection = Connection::new(now, link);
    // A hello's first bytes never change: its tag, version 99, and the length of the rest.
    connection.send(Traffic::Upkeep, Delivery::Reliable, &[0, 99, 0]).unwrap();
    connection.flush(now, out);
}

impl Node for Player {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        if let (Event::Connected { link, .. }, Manner::Newer) = (event, self.manner) {
            greet_from_the_future(now, link, out);
        }
        self.client.handle(now, event, &mut self.own);
        self.pass_on(out);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.client.wake(now, &mut self.own);
        self.pass_on(out);
    }

    fn next_wake(&self) -> Option<Time> {
        self.client.next_wake()
    }
}

pub(crate) struct Players {
    pub(crate) network: Network<Player>,
    server: Contact,
}

impl Players {
    pub(crate) fn of(server: Contact) -> Self {
        Self { network: Network::new().unwrap(), server }
    }

    /// The name settles the key.
    pub(crate) fn join(&mut self, name: &str, password: Option<&str>, manner: Manner) -> HostId {
        let secret = std::array::from_fn(|index| name.as_bytes().get(index).copied().unwrap_or_default());
        let mut client =
            Client::new(self.server, ZoneId(0), Netcode::default()).named(Name::new(name).unwrap());
        if let Some(password) = password {
            client = client.with_password(password.to_owned());
        }
        let config = Config::client(Identity::from_secret(secret), self.server.address);
        self.network.add_host(config, |_| Player { client, manner, own: Outbox::default() }).unwrap()
    }

    pub(crate) fn key(&self, player: HostId) -> String {
        self.network.contact(player).key.to_string()
    }

    pub(crate) fn view(&self, player: HostId) -> View {
        let mut view = View::default();
        assert!(self.network.node(player).client.view(
            self.network.local_time(player),
            Detail::All,
            &mut view
        ));
        view
    }

    pub(crate) fn ask(&mut self, player: HostId, request: Request) {
        self.network.node_mut(player).client.request(request);
    }

    /// `seated`, `connecting` and so on, or what the player was told.
    pub(crate) fn standing(&self, player: HostId) -> String {
        match self.network.node(player).client.standing() {
            Standing::Refused(refusal) => refusal.to_string(),
            other => format!("{other:?}").to_lowercase(),
        }
    }

    #[track_caller]
    pub(crate) fn play_until(&mut self, what: &str, mut is_so: impl FnMut(&Self) -> bool) {
        until(what, || {
            let is_done = is_so(self);
            self.network.run_for(Duration::from_millis(if is_done { 0 } else { 30 }));
            is_done
        });
    }

    #[track_caller]
    pub(crate) fn expect(&mut self, player: HostId, standing: &str) {
        self.play_until(standing, |players| players.standing(player).contains(standing));
    }
}
