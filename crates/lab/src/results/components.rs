//! Whether the network is in one piece.

use std::time::Duration;

use beltfire_assembly::War;
use beltfire_net::Time;
use beltfire_net_sim::HostId;

use crate::population::Population;
use crate::spread::{Ratio, rounded};

/// The network is whole again once it stays so for this long.
const AGAIN: Duration = Duration::from_secs(1);

/// The share of live players in the largest set that working links connect: open at both ends, between hosts that
/// can reach each other. Caverns with no server are networks of their own, and each has its largest set.
pub(crate) fn largest_component(war: &War, population: &Population) -> Option<f64> {
    let simulation = &war.simulation;
    let links_of = |host| {
        let reached = simulation.links(host).filter(|&other| population.can_reach(host, other, war));
        let mut others: Vec<_> = reached.map(HostId::index).collect();
        others.sort_unstable();
        others
    };
    let network = |host| if war.centres.len() == 1 { 0 } else { war.stay(host).cavern };
    let mut players: Vec<_> = population.live(war).map(|host| (network(host), host.index())).collect();
    players.sort_unstable();
    let links: Vec<_> = simulation.hosts().map(links_of).collect();
    let networks =
        players.chunk_by(|a, b| a.0 == b.0).map(|network| Vec::from_iter(network.iter().map(|it| it.1)));
    Ratio {
        part: networks.map(|members| largest(&members, &links) as u64).sum(),
        whole: players.len() as u64,
    }
    .value()
}

/// The most of the sorted `members` that are connected to each other, through members or anything else.
fn largest(members: &[usize], links: &[Vec<usize>]) -> usize {
    let mut is_reached = vec![false; links.len()];
    let mut reach = |node: usize| !std::mem::replace(&mut is_reached[node], true);
    let size_from = |&start: &usize| {
        let (mut size, mut waiting) = (0, Vec::from_iter(reach(start).then_some(start)));
        while let Some(next) = waiting.pop() {
            size += usize::from(members.binary_search(&next).is_ok());
            let mutual = links[next].iter().filter(|&&other| links[other].binary_search(&next).is_ok());
            waiting.extend(mutual.filter(|&&other| reach(other)));
        }
        size
    };
    members.iter().map(size_from).max().unwrap_or(0)
}

/// Whether the network was whole, at each instant that was sampled.
#[derive(Debug, Default)]
pub(crate) struct Wholeness(pub(crate) Vec<(Time, bool)>);

impl Wholeness {
    /// The seconds from a fault's end until it is whole, or `None` if it never is.
    pub(crate) fn seconds_after(&self, ended: Time) -> Option<f64> {
        let after = &self.0[self.0.partition_point(|&(at, _)| at < ended)..];
        let holds = |&first: &usize| {
            after[first..]
                .iter()
                .take_while(|&&(at, _)| at < after[first].0 + AGAIN)
                .all(|&(_, is_whole)| is_whole)
        };
        let first = (0..after.len()).find(holds)?;
        Some(if first == 0 { 0.0 } else { rounded((after[first].0 - ended).as_secs_f64()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_connects_players_but_is_not_one_and_a_half_open_link_connects_nobody() {
        let links = [vec![1, 2, 3], vec![0], vec![0], vec![0, 4], vec![5], vec![4], vec![]];
        assert_eq!(largest(&[1, 2, 3, 4, 5, 6], &links), 3);
    }

    #[test]
    fn the_network_must_be_whole_and_stay_so() {
        let seconds = |is_whole: fn(u64) -> bool| {
            let samples = (0..100).map(|tenth| (Time::from_millis(100 * tenth), is_whole(tenth)));
            Wholeness(samples.collect()).seconds_after(Time::from_secs(2))
        };
        assert_eq!(seconds(|tenth| tenth >= 15), Some(0.0));
        assert_eq!(seconds(|tenth| tenth == 30 || tenth >= 55), Some(3.5));
        assert_eq!(seconds(|tenth| tenth < 20), None);
    }
}
