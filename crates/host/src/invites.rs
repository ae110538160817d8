//! The invites that a server or a peer gives out. Its addresses come from the machine's interfaces; nobody is asked.

use std::net::{IpAddr, Ipv4Addr};

use beltfire_net::Contact;

use crate::Invite;

const MAX_INVITES: usize = 6;

/// At least one invite to a host that listens at `own`.
pub(crate) fn invites(own: Contact, public_address: Option<&str>) -> Vec<Invite> {
    if let Some(mut invite) = public_address.and_then(|text| Invite::parse(text, own.address.port()).ok()) {
        invite.key = Some(own.key);
        return vec![invite];
    }
    let mut addresses = vec![own.address.ip()];
    if own.address.ip().is_unspecified() {
        addresses = interfaces();
        addresses.retain(|ip| ip.is_ipv4() || own.address.is_ipv6());
        addresses.truncate(MAX_INVITES);
    }
    if addresses.is_empty() {
        addresses.push(Ipv4Addr::LOCALHOST.into());
    }
    let invite = |ip: IpAddr| {
        let mut contact = own;
        contact.address.set_ip(ip);
        contact.into()
    };
    addresses.into_iter().map(invite).collect()
}

/// The addresses to give out for a relay that listens at `own`. It has a port of its own, whatever `public_address` says.
pub(crate) fn of_relay(own: Contact, public_address: Option<&str>) -> Vec<Invite> {
    invites(own, public_address).iter().map(|invite| invite.at_port(own.address.port())).collect()
}

/// The addresses by which other machines may reach this one, IPv4 first.
pub(crate) fn interfaces() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|it| it.is_oper_up() && !it.is_loopback() && !it.is_link_local());
    let mut addresses: Vec<_> = usable.map(|it| it.ip()).collect();
    addresses.sort_by_key(IpAddr::is_ipv6);
    addresses
}

/// Whether none of the invites can be used from the Internet.
pub(crate) fn are_private(invites: &[Invite]) -> bool {
    invites.iter().all(|invite| match invite.host().parse() {
        Ok(IpAddr::V4(ip)) => ip.is_private() || ip.is_loopback(),
        Ok(IpAddr::V6(ip)) => ip.is_unique_local() || ip.is_loopback(),
        Err(_) => false,
    })
}
