//! The hosts that are online, and which of their views are judged.

use beltfire_assembly::War;
use beltfire_game::PlayerId;
use beltfire_net::Time;
use beltfire_net_sim::{HostId, Site};
use beltfire_world::Draw;

use super::cohorts::Membership;
use super::post::{Post, Subject};
use crate::Scenario;
use crate::population::Population;

/// How many players' screens are judged for smoothness.
const WATCHED: usize = 64;

#[derive(Debug)]
pub(super) struct Roster {
    /// By host. One that has gone has none.
    posts: Vec<Option<Post>>,
    /// By place: where it comes in a shuffle. The first so many are judged, whoever has them.
    ranks: Vec<usize>,
    judged: usize,
    admitted: usize,
    /// Where the server or hub is, or would be. Bands of latency go by it, so that they are the same on every network.
    centre: Site,
}

impl Roster {
    pub(super) fn new(scenario: &Scenario, war: &War) -> Self {
        let mut draw = Draw::new(&[scenario.settings.seed, u64::MAX - 4]);
        let mut ranks = Vec::from_iter(0..scenario.settings.players as usize);
        ranks.sort_by_cached_key(|_| draw.bits());
        let latency = war.simulation.latency();
        let centre = war.centres.first().filter(|_| war.centres.len() == 1).map_or_else(
            || latency.central_site(&Vec::from_iter((0..ranks.len()).map(|place| latency.site(place)))),
            |&host| war.simulation.site(host),
        );
        let mut roster = Self {
            posts: Vec::new(),
            ranks,
            centre,
            judged: scenario.viewers.map_or(usize::MAX, |most| most as usize),
            admitted: 0,
        };
        war.centres.iter().for_each(|&host| _ = roster.open(host));
        roster
    }

    fn open(&mut self, host: HostId) -> &mut Post {
        self.posts.resize_with(self.posts.len().max(host.index() + 1), || None);
        self.posts[host.index()].insert(Post::new(host))
    }

    /// Closes the posts of those who have gone, once that has been noticed.
    pub(super) fn dismiss(&mut self, war: &War) {
        for post in &mut self.posts {
            post.take_if(|post| post.player.is_none() && !war.is_online(post.host));
        }
    }

    /// Has every post read its node, on all threads.
    pub(super) fn survey(&mut self, war: &mut War, read: impl Fn(&mut Post, Subject<'_>) + Sync) {
        war.survey(&mut self.posts, |post, (node, now), stay, arena| {
            post.iter_mut().for_each(|post| read(post, Subject { node, now, stay, arena }));
        });
    }

    /// Runs the war, and has every post read its node at each of these times.
    pub(super) fn watch(
        &mut self,
        war: &mut War,
        times: (Time, &[Time]),
        read: impl Fn(&mut Post, usize, Subject<'_>) + Sync,
    ) {
        war.run_watched(times, &mut self.posts, |post, index, (node, now), stay, arena| {
            post.iter_mut().for_each(|post| read(post, index, Subject { node, now, stay, arena }));
        });
    }

    pub(super) fn posts(&self) -> impl Iterator<Item = &Post> {
        self.posts.iter().flatten()
    }

    pub(super) fn posts_mut(&mut self) -> impl Iterator<Item = &mut Post> {
        self.posts.iter_mut().flatten()
    }

    /// The same, with the ships of a frame fetched ahead.
    pub(super) fn each_in(&mut self, frame: usize, mut each: impl FnMut(&mut Post)) {
        for index in 0..self.posts.len() {
            self.posts.get(index + 16).into_iter().flatten().for_each(|post| post.prefetch(frame));
            self.posts[index].iter_mut().for_each(&mut each);
        }
    }

    /// Adds the players who have started.
    pub(super) fn admit(&mut self, war: &War, population: &Population) {
        for &host in &war.players[std::mem::replace(&mut self.admitted, war.players.len())..] {
            let ticket = population.ticket(host, war);
            let rank = self.ranks.get(ticket.place).copied().unwrap_or(ticket.place);
            let (is_judged, is_watched) = (rank < self.judged, rank < self.judged.min(WATCHED));
            let (membership, post) = (self.membership(host, war), self.open(host));
            (post.joining_since, post.membership) = (Some(ticket.since), membership);
            (post.is_judged, post.is_watched) = (is_judged, is_watched);
        }
    }

    pub(super) fn membership(&self, host: HostId, war: &War) -> Membership {
        Membership::new(
            war.simulation.latency().rtt(war.simulation.site(host), self.centre),
            war.stay(host).class,
        )
    }

    /// The judged players who have a seat.
    pub(super) fn viewers(&self) -> impl Iterator<Item = (PlayerId, &Post)> {
        self.posts().filter(|post| post.is_judged).filter_map(|post| Some((post.player?, post)))
    }
}
