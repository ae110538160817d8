use std::path::Path;
use std::time::Duration;

use beltfire_assembly::{Game, LatencySource, Link, Mode, Settings};
use beltfire_game::planets::Destination;
use beltfire_game::{Axis, Command, Name, Request, View};
use beltfire_host::admin::{self, Answer, Order};
use beltfire_host::{Homeworld, ServeError};
use beltfire_world::planet::PlanetId;
use tempfile::tempdir;

fn open(folder: &Path, first_seed: u64, seed: Option<u64>) -> Result<Homeworld, ServeError> {
    let mut settings = Settings::default();
    (settings.mode, settings.players, settings.seed) = (Mode::Planets, 3, first_seed);
    settings.latency = LatencySource::Constant(Duration::from_millis(80));
    Homeworld::open(&settings, seed, folder, Name::default())
}

fn after(seconds: u64, game: &mut Homeworld) -> View {
    let mut view = View::default();
    game.advance(Duration::from_secs(seconds));
    assert!(game.link() == Link::Seated && game.view(&mut view).is_some());
    view
}

#[test]
fn a_person_comes_back_to_the_same_world_in_the_same_place() {
    let (folder, colony) = (tempdir().unwrap(), Destination::Planet(PlanetId::ALL[2]));
    let mut game = open(folder.path(), 5, None).unwrap();
    let first = after(3, &mut game);
    assert_eq!(first.ships.len(), 2);
    assert!((70..130).contains(&game.vitals().rtt.unwrap().as_millis()));
    game.request(Request::Travel(colony));
    let landed = after(2, &mut game).own.body.position;
    let mut walk = Command::default();
    walk.thrust = Axis::new(1.0);
    for command in [walk, Command::default()] {
        game.steer_with(Box::new(move |_, _| command));
        after(1, &mut game);
    }
    let left = after(1, &mut game).own.body.position;
    assert!(left.distance(landed) > 3.0);
    drop(game);

    let mut game = open(folder.path(), 6, None).unwrap();
    let back = after(3, &mut game);
    assert_eq!((game.seed(), back.zone), (5, colony.zone()));
    assert!(back.own.body.position.distance(left) < 0.5);
    assert_eq!(back.dossier.unwrap().citizen, first.dossier.unwrap().citizen);
    drop(game);
    let Ok(Answer::Audit(audit)) = admin::send(folder.path(), &Order::Audit) else { panic!("no audit") };
    assert!(audit.citizens == 3 && audit.faults.is_empty(), "{audit:?}");
}

#[test]
fn a_world_is_refused_while_it_is_open_and_under_another_seed() {
    let folder = tempdir().unwrap();
    let refusal = |seed| open(folder.path(), 1, seed).err().unwrap().to_string();
    let game = open(folder.path(), 1, Some(5)).unwrap();
    assert!(refusal(None).contains("this world is already open in a game"));
    drop(game);
    assert!(refusal(Some(6)).contains("has the seed 5, and not 6"));
    assert_eq!(open(folder.path(), 1, Some(5)).unwrap().seed(), 5);
}
