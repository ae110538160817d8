//! Looks at every node at given times, each taken while the node is in the cache for its own events.

use beltfire_net::{Node, Time};

use crate::HostId;
use crate::host::Host;

/// A node at one of the times of a [watched run](crate::Simulation::run_watched).
#[derive(Debug)]
#[non_exhaustive]
pub struct Glance<'a, N> {
    /// Which of the times it is, counting from 0.
    pub index: usize,
    /// The node's host.
    pub host: HostId,
    /// The node, after all its events up to and including that time.
    pub node: &'a N,
    /// That time on the host's own clock.
    pub now: Time,
}

pub(crate) type Look<'a, N, T> = dyn Fn(&mut T, Glance<'_, N>) + Sync + 'a;

pub(crate) struct Watch<'a, N, T> {
    pub times: &'a [Time],
    pub look: &'a Look<'a, N, T>,
}

impl<N: Node, T> Watch<'_, N, T> {
    /// Takes the looks that a host is owed before that time.
    #[inline]
    pub(crate) fn before(&self, time: Time, host: &mut Host<N>, note: &mut Option<&mut T>) {
        while let Some(&at) = self.times.get(host.looks).filter(|&&at| at < time) {
            if let Some(note) = note {
                let (index, now) = (host.looks, host.clock.read(at));
                (self.look)(note, Glance { index, host: host.endpoint.port.host, node: &host.node, now });
            }
            host.looks += 1;
        }
    }
}
