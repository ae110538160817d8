//! A game loop's view of both drivers.

use std::time::Duration;

use beltfire_net::overlay::{
    ChannelId, MAX_RELIABLE_MESSAGE, OverlayEvent, Parameter, Presence, PresenceId, Registry, Status,
};
use beltfire_net::{Contact, Driver, Key, Peer, PeerConfig, StartError};
use beltfire_net_quic::Network;
use beltfire_net_sim::{Config, Simulation};

const BODY: Presence = Presence { id: PresenceId(0), team: 0, position: [0; 3], range: 100 };

fn drivers() -> [Box<dyn Driver>; 2] {
    [Box::new(Simulation::<Peer>::new(Config::new(1))), Box::new(Network::<Peer>::new().unwrap())]
}

fn config(name: &str, bootstrap: Option<Contact>) -> PeerConfig {
    let mut config = PeerConfig::new(Registry::default().design(name).unwrap(), BODY.range);
    config.bootstrap = bootstrap.map(|contact| contact.address);
    config
}

/// Runs frames until a peer has such an event, for at most a minute.
#[track_caller]
fn await_event(driver: &mut dyn Driver, key: Key, is_it: impl Fn(OverlayEvent<'_>) -> bool) {
    let mut buffer = Vec::new();
    for _ in 0..6_000 {
        while let Some(event) = driver.peer(key).poll(&mut buffer) {
            if is_it(event) {
                return;
            }
        }
        driver.run_frame(Duration::from_millis(10));
    }
    panic!("it never happened");
}

#[test]
fn a_peer_joins_from_an_address_sends_more_than_a_datagram_leaves_and_returns() {
    for name in Registry::default().names() {
        for mut driver in drivers() {
            let founder = driver.start(&config(name, None)).unwrap();
            driver.peer(founder.key).place(BODY).unwrap();
            driver.peer(founder.key).subscribe(ChannelId(1)).unwrap();
            let mut guest = config(name, Some(founder));
            guest.secret = Some([7; 32]);
            let keys = [1, 2].map(|visit| {
                let (key, speech) = (driver.start(&guest).unwrap().key, [visit; MAX_RELIABLE_MESSAGE]);
                assert!(matches!(driver.start(&guest), Err(StartError::Config(_))), "its key is in use");
                driver.peer(key).place(BODY).unwrap();
                await_event(&mut *driver, key, |event| event == OverlayEvent::Status(Status::Joined));
                await_event(&mut *driver, founder.key, |event| matches!(event, OverlayEvent::Entered { .. }));
                let before = driver.clock(key);
                driver.run_frame(Duration::from_millis(300));
                assert!(driver.clock(key) - before >= Duration::from_millis(299));

                driver.peer(key).publish(ChannelId(1), &speech).unwrap();
                let heard = OverlayEvent::Published { channel: ChannelId(1), peer: key, payload: &speech };
                await_event(&mut *driver, founder.key, |event| event == heard);
                driver.leave(key);
                await_event(&mut *driver, founder.key, |event| matches!(event, OverlayEvent::Left { .. }));
                key
            });
            assert_eq!(keys[0], keys[1]);
        }
    }
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    for mut driver in drivers() {
        let founder = driver.start(&config("mesh", None)).unwrap();
        let mut refusal = |change: &dyn Fn(&mut PeerConfig)| {
            let mut config = config("mesh", Some(founder));
            config.design.parameters = vec![Parameter::count("mesh.size", 2, 1..=3, "")];
            change(&mut config);
            driver.start(&config).unwrap_err().to_string()
        };
        let set =
            |name: &'static str, value| move |c: &mut PeerConfig| _ = c.parameters.insert(name.into(), value);
        assert!(refusal(&set("mesh.sise", 2.0)).contains("no parameter `mesh.sise`; it has [\"mesh.size\"]"));
        assert!(refusal(&set("mesh.size", 4.0)).contains("`mesh.size` is 4, which is outside 1.0..=3.0"));
        assert!(refusal(&set("mesh.size", f64::NAN)).contains("`mesh.size` is NaN"));
        assert!(refusal(&|config| config.scale = 0).contains("the scale must be positive"));
        assert!(refusal(&|config| config.scale = 5).contains("bootstrap address runs \"mesh at scale 100"));
        assert!(refusal(&|config| config.design.name = "mash").contains("this peer runs \"mash at"));
    }
}

#[test]
fn an_address_where_nobody_answers_is_named() {
    // A host that takes no links or queries holds the port.
    let mut deaf = Network::<Box<dyn beltfire_net::Node>>::new().unwrap();
    let settings = beltfire_net_quic::Config::client(
        beltfire_net_quic::Identity::generate(),
        ([127, 0, 0, 1], 1).into(),
    );
    let host = deaf.add_host(settings, |_| Box::new(crate::probe::Probe::default())).unwrap();
    for mut driver in drivers() {
        let error = driver.start(&config("mesh", Some(deaf.contact(host)))).unwrap_err().to_string();
        assert!(error.starts_with(&format!("cannot reach {}: ", deaf.contact(host).address)), "{error}");
    }
}
