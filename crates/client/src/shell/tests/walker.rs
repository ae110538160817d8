//! What a player does on foot, for the tests of the planets.

use super::online::has;
use super::*;
use crate::shell::LOOK;

pub(super) const E: KeyCode = KeyCode::KeyE;

pub(super) fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

impl Player {
    /// Alone on the capital, with no creatures unless the keys bring some.
    pub(super) fn on_foot(home: &Path, keys: &[&str]) -> Self {
        let usual = ["mode=planets", "players=1", "seed=1", "planets.creatures=0", "planets.run_speed=15m/s"];
        let mut player = Self::in_match(home, &[&usual[..], keys].concat());
        player.until("a dossier", |seen| seen["dossier"]["quest"].is_object());
        player
    }

    /// With the letter that it would write.
    pub(super) fn key(&mut self, code: KeyCode) {
        let letter = format!("{code:?}").to_lowercase().split_off(format!("{code:?}").len() - 1);
        self.tap(Button::Key(code), Some(Gesture::Text(letter)));
        self.wait(0.1);
    }

    pub(super) fn face(&mut self, [east, up, south]: [f32; 3]) {
        let number = |value: &Value| value.as_f64().unwrap() as f32;
        let (eye, gaze) = (&self.seen["planet"]["eye"], pair(&self.seen["planet"]["gaze"]));
        let way = glam::Vec3::new(east - number(&eye[0]), up - number(&eye[1]), south - number(&eye[2]));
        let turn = crate::afoot::shortest(crate::afoot::bearing(way) - gaze.x);
        self.shell.look(Vec2::new(turn, gaze.y - way.normalize().y.asin()) / LOOK);
        self.frame();
    }

    /// Runs to a place until the frame is as wanted, sidestepping what is in the way.
    #[track_caller]
    pub(super) fn run(&mut self, to: impl Fn(&Value) -> [f32; 3], wanted: impl Fn(&Value) -> bool) {
        let keys = [KeyCode::KeyW, KeyCode::ShiftLeft, KeyCode::KeyD].map(Button::Key);
        let mut sidestep = 0;
        for frame in 0.. {
            assert!(frame < 1500, "did not get there: {}", self.seen);
            let is_there = wanted(&self.seen);
            sidestep = if frame > 5 && self.seen["speed"] == 0.0 { 20 } else { sidestep - 1 };
            let levels = [!is_there && sidestep < 0, !is_there, !is_there && sidestep >= 0];
            (keys.into_iter().zip(levels))
                .for_each(|(key, is_down)| self.shell.handle(Event::Button(key, is_down.into(), None)));
            if is_there {
                return self.until("rest", |seen| seen["speed"] == 0.0);
            }
            if self.shell.is_online() {
                std::thread::sleep(FRAME / 2);
            }
            let [east, up, south] = to(&self.seen);
            self.face([east, up + 1.5, south]);
        }
    }

    /// Goes to a place, and presses the interact key once the prompt begins so.
    #[track_caller]
    pub(super) fn use_at(&mut self, to: impl Fn(&Value) -> [f32; 3], prompt: &str) {
        self.run(to, |seen| seen["planet"]["reach"].as_str().is_some_and(|reach| reach.starts_with(prompt)));
        self.key(E);
    }

    #[track_caller]
    pub(super) fn told(&mut self, words: &str) {
        self.until(words, |seen| {
            list(&seen["dossier"]["notes"]).any(|note| note.as_str().unwrap().contains(words))
        });
    }

    pub(super) fn item(&self, category: &str) -> String {
        let item = list(&self.seen["dossier"]["items"]).find(|item| item["category"] == category);
        item.and_then(|item| item["name"].as_str()).unwrap_or_default().to_owned()
    }

    /// Buys a plot on the first colony, and goes to the middle of it.
    pub(super) fn settle(&mut self) -> [f32; 3] {
        self.use_at(|_| [17.5, 14.0, 5.0], "Talk to the Land Registrar");
        self.until("the talk", has("Goodbye"));
        self.key(KeyCode::Digit1);
        self.until("a title", |seen| seen["dossier"]["titles"][0].is_object());
        self.escape();
        self.use_at(|_| [0.0, 14.0, 34.0], "Travel");
        self.click("Tanglewood");
        self.until("the colony", |seen| seen["planet"]["name"] == "Tanglewood");
        let tile = pair(&self.seen["dossier"]["titles"][0]["tile"]) * 64.0;
        let feet = |seen: &Value| place(&seen["planet"]["feet"]);
        self.run(
            |seen| [tile.x, feet(seen)[1], tile.y],
            |seen| (feet(seen)[0] - tile.x).hypot(feet(seen)[2] - tile.y) < 2.0,
        );
        place(&self.seen["planet"]["site"])
    }

    /// Flies to the nearest gate of a kind, and presses the key for it.
    pub(super) fn dock(&mut self, kind: &str) {
        self.hold(Button::Key(KeyCode::KeyW));
        for frame in 0.. {
            assert!(frame < 1500, "no {kind}: {}", self.seen);
            let gate = list(&self.seen["gates"]).find(|gate| gate["kind"] == kind).unwrap();
            if self.seen["exit"] == kind && gate["distance"].as_f64() < Some(140.0) {
                break;
            }
            self.send(Event::Pointer(pair(&gate["screen"])));
        }
        self.key(KeyCode::KeyG);
    }

    /// Gathers until it has so much of a resource, from the props that give it.
    pub(super) fn stock_up(&mut self, resource: &str, amount: u64) {
        use beltfire_game::planets::Resource;
        let planet = self.shell.session.as_ref().unwrap().flight.outing.planet().unwrap().clone();
        let feet = place(&self.seen["planet"]["feet"]).into();
        let props = planet.props_near(feet, 200.0).filter(|prop| Resource::of(prop.kind).name() == resource);
        let at = props.min_by_key(|prop| prop.at.distance(feet) as u32).unwrap().at;
        self.use_at(|_| at.into(), &format!("Gather {}", resource.to_lowercase()));
        self.until(resource, |seen| seen["dossier"]["stock"][resource].as_u64() >= Some(amount));
    }
}

pub(super) fn place(value: &Value) -> [f32; 3] {
    [0, 1, 2].map(|axis| value[axis].as_f64().unwrap_or_else(|| panic!("{value} is no place")) as f32)
}

pub(super) fn marker(seen: &Value) -> [f32; 3] {
    place(&seen["planet"]["goal"]["at"])
}
