//! What is on the screen, as a line of JSON for each frame. `docs/playing.md` lists the keys.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use beltfire_game::{Moment, Team};
use beltfire_world::Position;
use beltfire_world::belt::PointKind;
use glam::Vec2;
use serde_json::{Value, json};

use crate::Error;
use crate::flight::Frame;

pub(crate) struct Telemetry {
    path: PathBuf,
    file: File,
    started: Instant,
}

impl Telemetry {
    pub(crate) fn create(path: &Path) -> Result<Self, Error> {
        let file = File::create(path).map_err(Error::writing(path))?;
        Ok(Self { path: path.to_owned(), file, started: Instant::now() })
    }

    /// Each line is written at once, so that a script can steer by it.
    pub(crate) fn record(&mut self, frame: &Frame<'_>, size: [u32; 2], paused: bool) -> Result<(), Error> {
        let mut line = describe(frame, Vec2::from(size.map(|side| side as f32)));
        line["wall_s"] = json!(self.started.elapsed().as_secs_f64());
        line["size"] = json!(size);
        line["paused"] = json!(paused);
        self.file.write_all(format!("{line}\n").as_bytes()).map_err(Error::writing(&self.path))
    }
}

fn describe(&Frame { ref now, prompt, .. }: &Frame<'_>, size: Vec2) -> Value {
    let (own, tally) = (&now.view.own, now.news.tally);
    let pixel =
        |at: Vec2| ((Vec2::new(at.x, -at.y) + 1.0) * size / 2.0).to_array().map(|part| part.round() as i32);
    let mark = |position: Position, mut keys: Value| {
        let spot = now.eye.spot(position);
        keys["pixel"] = json!(pixel(spot.at));
        keys["on_screen"] = json!(spot.on_screen);
        keys["distance"] = json!(now.distance(position).round());
        keys
    };
    let ships = now
        .ships()
        .map(|(ship, enemy)| mark(ship.position, json!({ "player": ship.player.0, "enemy": enemy })));
    let points = now.view.points.iter().filter(|point| point.id.kind() == PointKind::Upgrade).map(|point| {
        let keys = json!({
            "owner": point.state.owner.map(Team::name),
            "progress": point.state.progress(now.rules),
            "contested": point.state.contested,
        });
        mark(point.position, keys)
    });
    json!({
        "time_s": now.view.now.0 as f64 / Moment::PER_SECOND as f64,
        "cursor": pixel(now.cursor),
        "team": own.team.name(),
        "flying": now.is_flying(),
        "position": own.body.position.metres(),
        "speed": own.body.velocity.length().round(),
        "health": own.health.round(),
        "energy": own.energy.round(),
        "kills": tally.kills,
        "captures": tally.captures,
        "deaths": tally.deaths,
        "prompt": prompt.map(|prompt| prompt.text()),
        "target": now.target.map(|target| json!({
            "player": target.ship.player.0,
            "pixel": pixel(target.circle),
            "distance": now.distance(target.ship.position).round(),
            "locked": target.locked,
        })),
        "ships": ships.collect::<Value>(),
        "points": points.collect::<Value>(),
    })
}
