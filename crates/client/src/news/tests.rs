use beltfire_game::{Name, Tick};

use super::*;
use crate::fixture::{at, destroyed, moment, point, ship, tell};

fn hear(news: &mut News, view: &mut View, event: Event) -> Option<Notice> {
    tell(view, event);
    news.step(view, &view.events[view.events.len() - 1..], &Rules::default());
    news.notice.take().map(|(_, notice)| notice)
}

#[test]
fn only_the_pilots_own_deeds_are_counted() {
    let (news, view) = (&mut News::default(), &mut View::default());
    view.names = std::sync::Arc::new([(PlayerId(1), Name::new("Ada").unwrap())].into());
    assert_eq!((hear(news, view, destroyed(1, Some(0))), news.victim.as_str()), (None, "Ada"));
    assert_eq!(hear(news, view, destroyed(2, Some(0))), Some(Notice::TeamKill));
    assert_eq!(hear(news, view, destroyed(1, Some(2))), None);
    hear(news, view, destroyed(0, Some(3)));
    assert_eq!(news.tally, Tally { kills: 1, captures: 0, deaths: 1 });
    assert_eq!(news.death.as_ref().and_then(|loss| loss.killer.as_ref()).unwrap().name, "Deneb");
    let victims: Vec<_> = news.losses.iter().map(|loss| loss.victim.name.as_str()).collect();
    assert_eq!(victims, ["Vega", "Ada", "Altair", "Ada"]);
}

#[test]
fn a_capture_is_the_pilots_only_from_inside_the_point() {
    let (news, view) = (&mut News::default(), &mut View::default());
    let points = [(0, 100.0), (1, 900.0), (2, 2000.0)];
    view.points = points.map(|(rank, x)| point(rank, at(x, 0.0, 0.0))).to_vec();
    let [a, b] = [0, 1].map(|index| view.points[index].id);
    let mut captured = |index: usize, team: u8| {
        view.points[index].state.owner = Some(team.into());
        hear(news, view, Event::Captured { point: view.points[index].id, team: team.into() })
    };
    assert_eq!([captured(0, 0), captured(1, 0)], [Some(Notice::Capture(a)), Some(Notice::PointWon(b))]);
    assert_eq!([captured(1, 1), captured(2, 1)], [Some(Notice::PointLost(b, 1.into())), None]);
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
fn a_platforms_beam_is_a_blow_from_the_platform() {
    let (mut news, mut view, rules) = (News::default(), View::default(), Rules::default());
    let mut guarded = point(0, at(100.0, 0.0, 0.0));
    guarded.state.owner = Some(1.into());
    for (owner, height, target) in [(1, 50.0, 0), (3, -50.0, 2)] {
        let mut platform = Platform::new(PlayerId(owner), Vec3::Y * height, Tick(0), &rules);
        platform.target = Some(PlayerId(target));
        guarded.state.deploy(platform).unwrap();
    }
    view.points.push(guarded);
    news.step(&view, &[], &rules);
    assert_eq!(news.blows.iter().map(|blow| blow.from).collect::<Vec<_>>(), [Vec3::new(100.0, 50.0, 0.0)]);
}

#[test]
fn a_hit_on_a_platform_is_the_pilots_only_after_a_shot_at_it() {
    let (news, view) = (&mut News::default(), &mut View::default());
    let (team, position) = (1.into(), at(0.0, 0.0, -300.0));
    view.points.push(point(0, position));
    view.points[0].state.owner = Some(team);
    view.points[0].state.deploy(Platform::new(PlayerId(1), Vec3::ZERO, Tick(0), &Rules::default())).unwrap();
    view.bolts.push(Bolt::default());
    let scored = [Vec3::X, Vec3::NEG_Z].map(|direction| {
        view.bolts[0].direction = direction;
        news.step(view, &[], &Rules::default());
        hear(news, view, Event::PlatformHit { team, position });
        news.scored.is_some()
    });
    assert_eq!(scored, [false, true]);
}

#[test]
fn pay_that_comes_together_is_added_up() {
    let (news, view) = (&mut News::default(), &mut View::default());
    let shown = [(1.0, 25), (2.0, 50), (9.0, 25)].map(|(seconds, credits)| {
        view.now = moment(seconds);
        hear(news, view, Event::Paid { credits });
        news.pay.unwrap().credits
    });
    hear(news, view, Event::MatchEnded { winner: None });
    assert_eq!((shown, news.earned), ([25, 75, 25], [0, 100]));
}
