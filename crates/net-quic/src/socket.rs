//! A UDP socket for both address families, and any tunnel beside it. Outside this file, an IPv4 address is never in its IPv6 form.

use std::io::{self, ErrorKind, IoSliceMut};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use beltfire_net::{Tally, is_behind_relay};
use mio::net::UdpSocket;
use quinn_proto::Transmit;
use quinn_udp::{RecvMeta, UdpSocketState};
use socket2::{Domain, Type};

use crate::tunnel::{self, Tunnel};
use crate::{Counters, Error, Failure};

/// What a host that accepts links asks of the kernel each way, to ride out a long tick. It may get less.
const KERNEL_BUFFER: usize = 4 << 20;
const BATCH: usize = 16;
/// The kernel may join packets from one sender into this many bytes.
const SLOT: usize = 1 << 16;

/// One packet that has come in.
pub(crate) struct Packet<'a> {
    pub from: SocketAddr,
    /// The address that it was sent to, which the reply must come from.
    pub to: Option<IpAddr>,
    pub bytes: &'a [u8],
}

/// Room for what one system call receives. All the sockets of a network share one.
pub(crate) struct Batch {
    bytes: Vec<u8>,
    metas: [RecvMeta; BATCH],
    count: usize,
}

impl Batch {
    pub(crate) fn new() -> Self {
        Self { bytes: vec![0; BATCH * SLOT], metas: [RecvMeta::default(); BATCH], count: 0 }
    }

    /// Whether the socket is known to have had no more. Elsewhere, only a call that finds nothing shows that, and asks
    /// to be told of the next packet.
    pub(crate) fn is_last(&self) -> bool {
        cfg!(target_os = "linux") && (1..BATCH).contains(&self.count)
    }

    pub(crate) fn packets(&self) -> impl Iterator<Item = Packet<'_>> {
        // Only a tunnel can vouch for an address behind a relay.
        let slots = self.metas[..self.count].iter().zip(self.bytes.chunks(SLOT));
        slots.filter(|(meta, _)| !is_behind_relay(meta.addr.ip())).flat_map(|(meta, slot)| {
            let (from, to) = (canonical(meta.addr), meta.dst_ip);
            slot[..meta.len.min(SLOT)].chunks(meta.stride.max(1)).map(move |bytes| Packet { from, to, bytes })
        })
    }
}

pub(crate) struct Socket {
    pub io: UdpSocket,
    state: UdpSocketState,
    pub address: SocketAddr,
    has_ipv4: bool,
    pub tunnel: Option<Box<dyn Tunnel>>,
}

impl Socket {
    pub(crate) fn bind(address: SocketAddr, is_busy: bool) -> Result<Self, Error> {
        let mut address = canonical(address);
        let open = |address| socket2::Socket::new(Domain::for_address(address), Type::DGRAM, None);
        let socket = match open(address) {
            // If IPv4 fails too, the trouble is not the family.
            Err(source) if address.is_ipv6() => {
                let fallback = SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), address.port());
                let socket = open(fallback).map_err(|_| Error::Listen { address, source })?;
                if !address.ip().is_unspecified() {
                    return Err(Error::NoIpv6(address));
                }
                address = fallback;
                Ok(socket)
            }
            opened => opened,
        };
        socket
            .and_then(|socket| Self::set_up(socket, address, is_busy))
            .map_err(|source| refusal(address, source))
    }

    fn set_up(socket: socket2::Socket, address: SocketAddr, is_busy: bool) -> io::Result<Self> {
        let has_ipv4 =
            address.is_ipv4() || address.ip().is_unspecified() && socket.set_only_v6(false).is_ok();
        if is_busy {
            socket.set_recv_buffer_size(KERNEL_BUFFER).ok();
            socket.set_send_buffer_size(KERNEL_BUFFER).ok();
        }
        socket.bind(&address.into())?;
        let state = UdpSocketState::new((&socket).into())?;
        let io = UdpSocket::from_std(socket.into());
        Ok(Self { address: io.local_addr()?, io, state, has_ipv4, tunnel: None })
    }

    /// Has receive calls report packets that found no listener, as they always do on Windows.
    #[cfg(all(test, target_os = "linux"))]
    pub(crate) fn report_resets(&self) {
        self.state.enable_transport_errors((&self.io).into()).unwrap();
    }

    /// Why it cannot send there, if it can't.
    pub(crate) fn objection(&self, address: SocketAddr) -> Option<Failure> {
        match address.ip() {
            ip if is_behind_relay(ip) => self.tunnel.is_none().then_some(Failure::NoRelay),
            IpAddr::V4(_) => (!self.has_ipv4).then_some(Failure::Family),
            IpAddr::V6(_) => self.address.is_ipv4().then_some(Failure::Family),
        }
    }

    /// What it means that nothing came back from there.
    pub(crate) fn silence(&self, address: SocketAddr) -> Failure {
        match self.tunnel.as_ref().filter(|_| is_behind_relay(address.ip())) {
            Some(tunnel) if tunnel.is_online() => Failure::NotAtRelay,
            Some(_) => Failure::RelayDown,
            None => Failure::NoAnswer,
        }
    }

    pub(crate) fn receive(&self, batch: &mut Batch) -> io::Result<()> {
        batch.count = 0;
        let mut slots = batch.bytes.chunks_mut(SLOT);
        let mut slots: [_; BATCH] =
            std::array::from_fn(|_| IoSliceMut::new(slots.next().unwrap_or_default()));
        batch.count = self.io.try_io(|| self.state.recv((&self.io).into(), &mut slots, &mut batch.metas))?;
        Ok(())
    }

    /// Sends the packet at the start of `buffer`, and counts it in the proportions of `tally`.
    pub(crate) fn send(
        &self,
        transmit: &Transmit,
        buffer: &[u8],
        tally: Tally,
        counters: &mut Counters,
    ) -> io::Result<()> {
        let destination = match transmit.destination {
            SocketAddr::V4(to) if self.address.is_ipv6() => (to.ip().to_ipv6_mapped(), to.port()).into(),
            to => to,
        };
        let (contents, src_ip) = (&buffer[..transmit.size], transmit.src_ip);
        let packet = quinn_udp::Transmit { destination, ecn: None, contents, segment_size: None, src_ip };
        if is_behind_relay(destination.ip()) {
            self.tunnel.iter().for_each(|tunnel| tunnel.send(destination, contents));
        } else {
            self.state.try_send((&self.io).into(), &packet).inspect_err(|_| counters.dropped.socket += 1)?;
        }
        counters.up += tally.scaled_to(header_bytes(transmit.destination) + transmit.size);
        counters.datagrams_sent += 1;
        Ok(())
    }
}

/// Why an address could not be bound.
pub(crate) fn refusal(address: SocketAddr, source: io::Error) -> Error {
    match source.kind() {
        ErrorKind::AddrInUse => Error::PortTaken(address),
        ErrorKind::AddrNotAvailable => Error::NoSuchAddress(address),
        _ => Error::Listen { address, source },
    }
}

/// Whether a packet is one of a connection's first.
pub(crate) fn is_initial(packet: &[u8]) -> bool {
    packet.first().is_some_and(|first| first & 0xf0 == 0xc0)
}

/// The size of the IP and UDP headers. A tunnel is taken to be direct, over IPv4.
pub(crate) fn header_bytes(remote: SocketAddr) -> usize {
    match remote.ip() {
        IpAddr::V4(_) => 28,
        ip if is_behind_relay(ip) => 28 + tunnel::OVERHEAD,
        IpAddr::V6(_) => 48,
    }
}

fn canonical(address: SocketAddr) -> SocketAddr {
    match address.ip().to_canonical() {
        ip @ IpAddr::V4(_) => SocketAddr::new(ip, address.port()),
        IpAddr::V6(_) => address,
    }
}

/// Where to send for `address`. A wildcard, as a host on this machine reports it, means the loopback.
pub(crate) fn destination(address: SocketAddr) -> SocketAddr {
    let address = canonical(address);
    if address.ip().is_unspecified() { SocketAddr::new(loopback(address), address.port()) } else { address }
}

/// Where to bind in order to reach `remote`.
pub(crate) fn local_for(remote: SocketAddr) -> SocketAddr {
    let ip = match destination(remote) {
        remote if remote.ip().is_loopback() => loopback(remote),
        SocketAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        SocketAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    SocketAddr::new(ip, 0)
}

fn loopback(like: SocketAddr) -> IpAddr {
    if like.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() }
}
