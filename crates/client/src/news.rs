//! What has lately happened to the pilot, kept for as long as the HUD shows it.

use beltfire_game::belt::Standings;
use beltfire_game::view::{Event, Happening};
use beltfire_game::{Moment, Name, PlayerId, Rules, Team, View};
use beltfire_world::belt::PointId;
use glam::Vec3;

/// The most attackers whose direction is remembered.
const BLOWS: usize = 6;
/// The most lost ships that are listed.
const LOSSES: usize = 4;

/// Something that is announced.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    Kill(Option<Name>),
    TeamKill,
    Capture,
    PointWon,
    PointLost(Team),
    Joined,
    MoveRefused,
}

/// A player as it was at the time, since its name and its id may pass to another.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Who {
    pub(crate) player: PlayerId,
    pub(crate) team: Team,
    /// The team's, if the player has none.
    pub(crate) name: String,
}

/// A ship that was shot down or, with no killer, crashed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Loss {
    pub(crate) at: Moment,
    pub(crate) victim: Who,
    pub(crate) killer: Option<Who>,
}

/// The latest hit from one attacker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blow {
    pub(crate) at: Moment,
    pub(crate) shooter: PlayerId,
    /// The way that it came from, in the world's frame.
    pub(crate) from: Vec3,
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outcome {
    pub(crate) at: Moment,
    pub(crate) winner: Option<Team>,
    /// The last that were seen of it.
    pub(crate) standings: Standings,
}

/// What the pilot has done since joining.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) kills: u32,
    pub(crate) captures: u32,
    pub(crate) deaths: u32,
}

#[derive(Debug, Default)]
pub(crate) struct News {
    pub(crate) tally: Tally,
    /// When one of the pilot's shots last hit.
    pub(crate) scored: Option<Moment>,
    /// When the ship last lost health, to a shot or an asteroid.
    pub(crate) hurt: Option<Moment>,
    pub(crate) blows: Vec<Blow>,
    pub(crate) notice: Option<(Moment, Notice)>,
    /// How the pilot's last ship was lost.
    pub(crate) death: Option<Loss>,
    /// The latest in sight, newest first.
    pub(crate) losses: Vec<Loss>,
    pub(crate) outcome: Option<Outcome>,
    health: f32,
    standings: Option<Standings>,
    /// The team's points as of the last step, since a capture does not say who lost.
    owned: Vec<PointId>,
}

impl News {
    /// What lasts into a new seat, whose clock is another.
    pub(crate) fn afresh(&self) -> Self {
        Self { tally: self.tally, ..Self::default() }
    }

    pub(crate) fn step(&mut self, view: &View, fresh: &[Happening], rules: &Rules) {
        fresh.iter().for_each(|happening| self.hear(happening, view, rules));
        if std::mem::replace(&mut self.health, view.own.health) > view.own.health {
            self.hurt = Some(view.now);
        }
        let before = self.standings.replace(view.standings);
        if let Some(standings) = before.filter(|before| before.epoch != view.standings.epoch) {
            self.outcome = Some(Outcome { at: view.now, winner: view.standings.last_winner, standings });
        }
        self.watch_points(view);
    }

    fn watch_points(&mut self, view: &View) {
        let mut owners = view
            .points
            .iter()
            .filter(|point| self.owned.contains(&point.id))
            .filter_map(|point| point.state.owner);
        if let Some(team) = owners.find(|&team| team != view.own.team) {
            self.notice = Some((view.now, Notice::PointLost(team)));
        }
        let owned = view.points.iter().filter(|point| point.state.owner == Some(view.own.team));
        self.owned.clear();
        self.owned.extend(owned.map(|point| point.id));
    }

    fn hear(&mut self, &Happening { at, event, .. }: &Happening, view: &View, rules: &Rules) {
        let own = &view.own;
        if let Event::Destroyed { victim, killer, .. } = event {
            let who = |player| {
                let team = rules.team_of(player);
                let name = view.name_of(player).map_or(team.name().to_uppercase(), Name::to_string);
                Who { player, team, name }
            };
            self.losses.truncate(LOSSES - 1);
            self.losses.insert(0, Loss { at, victim: who(victim), killer: killer.map(who) });
        }
        match event {
            Event::Arrived(_) => self.notice = Some((at, Notice::Joined)),
            Event::MoveRefused(_) => self.notice = Some((at, Notice::MoveRefused)),
            Event::Hit { shooter, .. } if shooter == own.player => self.scored = Some(at),
            Event::Hit { shooter, victim, position } if victim == own.player => {
                let source = view.ship(shooter).map_or(position, |ship| ship.position);
                self.blows.retain(|blow| blow.shooter != shooter);
                self.blows.truncate(BLOWS - 1);
                self.blows.insert(0, Blow { at, shooter, from: source - own.body.position });
            }
            Event::Destroyed { victim, .. } if victim == own.player => {
                self.tally.deaths += 1;
                self.death = self.losses.first().cloned();
            }
            Event::Destroyed { victim, killer, .. } if killer == Some(own.player) => {
                let enemy = rules.team_of(victim) != own.team;
                self.tally.kills += u32::from(enemy);
                let kill = Notice::Kill(view.name_of(victim).cloned());
                self.notice = Some((at, if enemy { kill } else { Notice::TeamKill }));
            }
            Event::Captured { point, team } if team == own.team => {
                // The news takes a moment to arrive, in which a ship can drift out.
                let reach = point.kind().radius() * 1.25;
                let there = (view.points.iter())
                    .any(|seen| seen.id == point && seen.position.within(own.body.position, reach));
                self.tally.captures += u32::from(there);
                self.notice = Some((at, if there { Notice::Capture } else { Notice::PointWon }));
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{at, destroyed, point, ship, tell};

    fn hear(news: &mut News, view: &mut View, event: Event) -> Option<Notice> {
        tell(view, event);
        news.step(view, &view.events[view.events.len() - 1..], &Rules::default());
        news.notice.take().map(|(_, notice)| notice)
    }

    #[test]
    fn only_the_pilots_own_deeds_are_counted() {
        let (news, view) = (&mut News::default(), &mut View::default());
        let ada = Name::new("Ada").unwrap();
        view.names = std::sync::Arc::new([(PlayerId(1), ada.clone())].into());
        assert_eq!(hear(news, view, destroyed(1, Some(0))), Some(Notice::Kill(Some(ada))));
        assert_eq!(hear(news, view, destroyed(2, Some(0))), Some(Notice::TeamKill));
        assert_eq!(hear(news, view, destroyed(1, Some(2))), None);
        hear(news, view, destroyed(0, Some(3)));
        assert_eq!(news.tally, Tally { kills: 1, captures: 0, deaths: 1 });
        assert_eq!(news.death.as_ref().and_then(|loss| loss.killer.as_ref()).unwrap().name, "EMBER");
        let victims: Vec<_> = news.losses.iter().map(|loss| loss.victim.name.as_str()).collect();
        assert_eq!(victims, ["AZURE", "Ada", "AZURE", "Ada"]);
    }

    #[test]
    fn a_capture_is_the_pilots_only_from_inside_the_point() {
        let (news, view) = (&mut News::default(), &mut View::default());
        let points = [(0, 100.0), (1, 900.0), (2, 2000.0)];
        view.points = points.map(|(rank, x)| point(rank, at(x, 0.0, 0.0))).to_vec();
        let mut captured = |index: usize, team: u8| {
            view.points[index].state.owner = Some(team.into());
            hear(news, view, Event::Captured { point: view.points[index].id, team: team.into() })
        };
        assert_eq!([captured(0, 0), captured(1, 0)], [Some(Notice::Capture), Some(Notice::PointWon)]);
        assert_eq!([captured(1, 1), captured(2, 1)], [Some(Notice::PointLost(1.into())), None]);
        assert_eq!(news.tally.captures, 1);
    }

    #[test]
    fn a_blow_points_at_its_shooter_and_replaces_that_shooters_last() {
        let (news, view) = (&mut News::default(), &mut View::default());
        view.ships = vec![ship(1, at(300.0, 0.0, 0.0), Vec3::ZERO)];
        for shooter in [1, 3, 1].map(PlayerId) {
            hear(news, view, Event::Hit { shooter, victim: PlayerId(0), position: at(0.0, 9.0, 0.0) });
        }
        let from: Vec<_> = news.blows.iter().map(|blow| blow.from).collect();
        assert_eq!(from, [Vec3::X * 300.0, Vec3::Y * 9.0], "player 3 is out of sight");
    }

    #[test]
    fn the_final_score_outlives_its_match() {
        let (mut news, mut view, rules) = (News::default(), View::default(), Rules::default());
        view.standings.transfer(None, 1.into());
        for seconds in [899, 900] {
            assert_eq!(news.outcome, None);
            view.standings.advance(beltfire_game::Tick(seconds * 60), &rules);
            news.step(&view, &[], &rules);
        }
        let outcome = news.outcome.unwrap();
        assert_eq!((outcome.winner, outcome.standings.score(1.into())), (Some(1.into()), 899));
    }
}
