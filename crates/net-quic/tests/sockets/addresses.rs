//! Address families, ports and keys.

use std::net::SocketAddr;

use beltfire_net::{Contact, Key};
use beltfire_net_quic::{Config, Error, Failure, Identity, Network};

use crate::probe::Probe;
use crate::rig::{Rig, config};

fn has_ipv6() -> bool {
    std::net::UdpSocket::bind("[::1]:0").is_ok()
}

#[test]
fn ipv6_connects_or_the_error_says_why_not() {
    let error = Network::new().unwrap().add_host(config(0, "[::1]:0"), |_| Probe::default()).err();
    if !has_ipv6() {
        return assert!(matches!(error, Some(Error::NoIpv6(_) | Error::NoSuchAddress(_))));
    }
    let mut rig = Rig::serving(config(0, "[::1]:0"));
    let client = rig.dial(Config::client(Identity::generate(), rig.address()), rig.address());
    rig.outcome(client).unwrap();
    rig.exchange(client);
    let ipv4 = SocketAddr::from(([127, 0, 0, 1], rig.address().port()));
    let stray = rig.dial(config(2, "[::1]:0"), ipv4);
    assert_eq!(rig.outcome(stray), Err(Failure::Family));
}

#[test]
fn an_ipv4_socket_says_why_it_cannot_dial_ipv6_but_takes_a_mapped_address() {
    let mut rig = Rig::new(|_| {});
    let port = rig.address().port();
    let [stray, mapped] = [(1, "[::1]"), (2, "[::ffff:127.0.0.1]")]
        .map(|(name, ip)| rig.dial(config(name, "127.0.0.1:0"), format!("{ip}:{port}").parse().unwrap()));
    assert_eq!([rig.outcome(stray), rig.outcome(mapped)], [Err(Failure::Family), Ok(mapped)]);
}

#[test]
fn a_taken_port_is_named() {
    let mut rig = Rig::new(|_| {});
    let address = rig.address();
    let error =
        rig.net.add_host(Config::new(Identity::generate(), address), |_| Probe::default()).unwrap_err();
    assert!(matches!(error, Error::PortTaken(taken) if taken == address));
    assert!(error.to_string().ends_with(&format!("UDP port {}", address.port())));
}

#[test]
fn a_dialler_learns_which_key_answered_in_place_of_its_own_choice() {
    let mut rig = Rig::new(|_| {});
    let server = rig.net.contact(rig.server);
    let host = rig.net.add_host(config(1, "127.0.0.1:0"), |_| Probe::default()).unwrap();
    rig.net.with_node(host, |_, _, out| out.connect(Contact { key: Key::from_seed(1), ..server }));
    assert_eq!(rig.outcome(host), Err(Failure::WrongKey(server.key)));
    assert!(rig.net.node(rig.server).events.is_empty());
}

#[test]
fn a_key_follows_from_its_secret_as_in_rfc_8032() {
    let secret = "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60";
    let secret = std::array::from_fn(|at| u8::from_str_radix(&secret[2 * at..][..2], 16).unwrap());
    let identity = Identity::from_secret(secret);
    assert_eq!(
        identity.key().to_string(),
        "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"
    );
    assert!(!format!("{identity:?}").contains("secret"));
}

#[test]
#[ignore = "binds wildcard addresses, so it needs a network namespace with only a loopback"]
fn in_a_namespace_a_wildcard_takes_both_families_and_answers_from_the_address_dialled() {
    let interfaces = std::fs::read_to_string("/proc/net/dev").unwrap();
    assert_eq!(interfaces.lines().filter(|line| line.contains(':')).count(), 1, "not in a namespace");
    for (listen, targets) in
        [("[::]:0", &["127.0.0.9", "[::1]", "[::]"][..]), ("0.0.0.0:0", &["127.0.0.9", "0.0.0.0"])]
    {
        let mut rig = Rig::serving(config(0, listen));
        for (name, target) in (1..).zip(targets) {
            // A dialler takes packets only from the address that it dialled.
            let target: SocketAddr = format!("{target}:{}", rig.address().port()).parse().unwrap();
            let client = rig.dial(config(name, "[::]:0"), target);
            rig.outcome(client).unwrap();
            rig.exchange(client);
            assert_eq!(rig.net.links(rig.server).last().unwrap().1.address.is_ipv4(), target.is_ipv4());
        }
        // Nothing here has a route to these, which are reserved for documentation.
        let stray = rig.dial(config(9, "0.0.0.0:0"), "192.0.2.1:9".parse().unwrap());
        assert!(matches!(rig.outcome(stray), Err(Failure::Unreachable(_))));
        let error = rig.net.add_host(config(9, "192.0.2.1:0"), |_| Probe::default());
        assert!(matches!(error, Err(Error::NoSuchAddress(_))));
    }
}
