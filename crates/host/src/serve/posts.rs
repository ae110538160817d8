//! Where the server's own bots are wanted.

use std::collections::BTreeMap;

use beltfire_game::{Skill, Team, ZoneId};
use beltfire_sync::{Guest, Vacancy};

use super::house::House;

/// A team of the belt, or a room of a duel server.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Post {
    pub(super) zone: ZoneId,
    pub(super) team: Option<Team>,
    /// What a pilot has asked to fight.
    pub(super) skill: Option<Skill>,
}

impl Post {
    pub(super) fn holds(self, guest: &Guest) -> bool {
        guest.zone == self.zone && self.team.is_none_or(|team| team == guest.team)
    }
}

/// How many bots each post should have. The belt of a universe has none while nobody is in it.
pub(super) fn wanted(house: &House) -> BTreeMap<Post, u32> {
    let room = |Vacancy { zone, bots, skill, .. }| (Post { zone, team: None, skill }, bots);
    let mut posts: BTreeMap<_, _> = house.server.vacancies().map(room).collect();
    if house.map().is_some() {
        return posts;
    }
    let (zone, mut people) = (house.zone(), vec![0; house.rules().teams.into()]);
    house.people().filter(|guest| guest.zone == zone).for_each(|guest| people[guest.team.index()] += 1);
    if !house.is_universe() || people.iter().any(|&count| count > 0) {
        let teams = house.rules().all_teams().map(|team| Post { zone, team: Some(team), skill: None });
        posts.extend(teams.zip(by_team(&people, house.game().bots())));
    }
    posts
}

/// How many bots each team should have. They go to the smallest team, while the match has fewer than `most` ships or
/// the teams differ.
fn by_team(people: &[u32], most: u32) -> Vec<u32> {
    let mut sizes = people.to_vec();
    for _ in 0..most {
        let smallest = (0..sizes.len()).min_by_key(|&team| sizes[team]).unwrap_or_default();
        if sizes.iter().sum::<u32>() >= most && sizes.iter().all(|&size| size == sizes[smallest]) {
            break;
        }
        sizes[smallest] += 1;
    }
    sizes.iter().zip(people).map(|(size, people)| size - people).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bots_fill_seats_and_level_teams_within_their_number() {
        for (people, most, bots) in [
            (&[0, 0][..], 24, &[12, 12][..]),
            (&[0, 0], 5, &[3, 2]),
            (&[1, 0], 24, &[11, 12]),
            (&[1, 1], 3, &[1, 1]),
            (&[15, 1], 24, &[0, 14]),
            (&[20, 20], 24, &[0, 0]),
            (&[9, 0, 2], 4, &[0, 3, 1]),
            (&[3, 0], 0, &[0, 0]),
        ] {
            assert_eq!(by_team(people, most), bots, "{people:?} with {most}");
        }
    }
}
