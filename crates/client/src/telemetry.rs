//! What is on the screen, as a line of JSON for each frame. `docs/playing.md` lists the keys.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use beltfire_assembly::Link;
use beltfire_game::{Moment, Name, Scope, Team};
use beltfire_world::Position;
use beltfire_world::belt::PointKind;
use glam::Vec2;
use serde_json::{Value, json};

use crate::Error;
use crate::desk::Mode;
use crate::flight::Frame;
use crate::situation::Situation;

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
    pub(crate) fn record(&mut self, frame: &Frame<'_>, size: [u32; 2]) -> Result<(), Error> {
        let Some(now) = &frame.now else { return Ok(()) };
        let mut line = describe(now, Vec2::from(size.map(|side| side as f32)));
        line["prompt"] = json!(frame.prompt.map(|prompt| prompt.text()));
        describe_link(frame, &mut line);
        line["wall_s"] = json!(self.started.elapsed().as_secs_f64());
        line["size"] = json!(size);
        line["paused"] = json!(frame.desk.mode == Mode::Paused);
        self.file.write_all(format!("{line}\n").as_bytes()).map_err(Error::writing(&self.path))
    }
}

fn describe_link(frame: &Frame<'_>, line: &mut Value) {
    let (link, reason) = match frame.link {
        Link::Seated => ("seated", None),
        Link::Closed => ("closed", None),
        Link::Over(reason) => ("over", Some(reason)),
        Link::Left => ("left", None),
        _ => ("reconnecting", None),
    };
    (line["link"], line["reason"]) = (json!(link), json!(reason));
    let scope = |scope: Scope| format!("{scope:?}").to_lowercase();
    let chat = frame.log.lines().filter(|&(_, left)| left > 0.0).map(|(remark, _)| {
        let from = remark.speaker.as_ref().map(|speaker| speaker.name.as_str());
        json!({ "from": from, "scope": scope(remark.scope), "words": remark.words.as_str() })
    });
    line["chat"] = chat.collect();
    let draft = (frame.desk.mode == Mode::Typing).then_some(&frame.desk.draft);
    line["draft"] =
        json!(draft.map(|draft| json!({ "scope": scope(draft.scope), "words": draft.parts().concat() })));
    let beat = frame.pulse.beat();
    line["net"] = json!({
        "graph": frame.desk.net_graph,
        "warning": frame.pulse.trouble().is_some(),
        "round_trip_ms": beat.round_trip_ms,
        "loss": beat.loss,
        "buffer_ms": beat.buffer_ms,
        "corrections_per_s": beat.corrections_per_s,
        "bytes_per_s": beat.bytes_per_s,
    });
}

fn describe(now: &Situation<'_>, size: Vec2) -> Value {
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
    let name = |player| now.view.name_of(player).map(Name::as_str);
    let ships = now.ships().map(|(ship, enemy)| {
        mark(ship.position, json!({ "player": ship.player.0, "name": name(ship.player), "enemy": enemy }))
    });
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
        "name": name(own.player),
        "team": own.team.name(),
        "flying": now.is_flying(),
        "position": own.body.position.metres(),
        "speed": own.body.velocity.length().round(),
        "health": own.health.round(),
        "energy": own.energy.round(),
        "kills": tally.kills,
        "captures": tally.captures,
        "deaths": tally.deaths,
        "killer": now.news.death.as_ref().and_then(|loss| Some(&loss.killer.as_ref()?.name)),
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
