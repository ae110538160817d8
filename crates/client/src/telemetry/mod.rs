//! What is on the screen, as a line of JSON for each frame. `docs/playing.md` lists the keys.

mod universe;

use std::fmt::Debug;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use beltfire_assembly::Link;
use beltfire_game::cavern::Entrant;
use beltfire_game::{Moment, Name, Scope, Team};
use beltfire_render::{Quality, Tally};
use beltfire_world::Position;
use beltfire_world::belt::PointKind;
use beltfire_world::cavern::Cavern;
use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use crate::desk::{Desk, Mode};
use crate::flight::Frame;
use crate::ready_room::class_name;
use crate::situation::Situation;
use crate::ui::{Kit, Widget};
use crate::{Error, Options, Page};

pub(crate) struct Telemetry {
    path: PathBuf,
    file: File,
    launched: Instant,
    first_menu_s: Option<f64>,
}

impl Telemetry {
    pub(crate) fn create(options: &Options) -> Result<Option<Self>, Error> {
        let Some(path) = options.telemetry.clone() else { return Ok(None) };
        let file = File::create(&path).map_err(Error::writing(&path))?;
        Ok(Some(Self { path, file, launched: options.launched, first_menu_s: None }))
    }

    /// Each line is written as soon as its frame is shown, so that a script can steer by it.
    pub(crate) fn record(
        &mut self,
        mut line: Value,
        size: [u32; 2],
        (quality, drawn): (Quality, Tally),
    ) -> Result<(), Error> {
        let wall_s = self.launched.elapsed().as_secs_f64();
        self.first_menu_s = self.first_menu_s.or((line["mode"] == "menu").then_some(wall_s));
        (line["wall_s"], line["first_menu_s"]) = (json!(wall_s), json!(self.first_menu_s));
        (line["size"], line["quality"]) = (json!(size), json!(quality.name()));
        line["drawn"] = json!({
            "draw_calls": drawn.draw_calls,
            "triangles": drawn.triangles,
            "ships": drawn.ships,
            "rocks": drawn.rocks,
            "size": drawn.size,
        });
        self.file.write_all(format!("{line}\n").as_bytes()).map_err(Error::writing(&self.path))
    }
}

/// `None` until the pilot has a seat.
pub(crate) fn describe(frame: &Frame<'_>, pixels: Vec2) -> Option<Value> {
    let mut line = describe_match(frame.now.as_ref()?, pixels);
    line["prompt"] =
        json!(frame.prompt.map(|prompt| prompt.text(frame.desk)).or(frame.outing.advice.clone()));
    describe_link(frame, &mut line);
    frame.now.iter().for_each(|now| universe::describe(now, frame.outing, &mut line));
    Some(line)
}

pub(crate) fn describe_desk(desk: &Desk, page: Option<Page>, notice: Option<&str>, line: &mut Value) {
    (line["mode"], line["paused"]) =
        (json!(format!("{:?}", desk.mode).to_lowercase()), json!(desk.mode == Mode::Paused));
    (line["page"], line["notice"]) = (json!(page.map(Page::name)), json!(notice));
    line["gamepad"] = json!(desk.uses_gamepad);
}

/// `scale` is pixels to a point.
pub(crate) fn describe_widgets(kit: &Kit, scale: f32) -> Value {
    let pixels = |points: egui::Vec2| [points.x, points.y].map(|part| (part * scale).round() as i32);
    let describe = |(widget, has_focus): (&Widget, bool)| {
        json!({
            "label": widget.label(),
            "value": widget.value,
            "pixel": pixels(widget.rect.center().to_vec2()),
            "size": pixels(widget.rect.size()),
            "enabled": widget.enabled,
            "focused": has_focus,
        })
    };
    kit.widgets().map(describe).collect()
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
        "network": frame.pulse.peers.as_ref().map(|peers| peers.network),
        "links": beat.links,
        "paths": beat.paths(),
        "round_trip_ms": beat.round_trip_ms,
        "loss": beat.loss,
        "buffer_ms": beat.buffer_ms,
        "corrections_per_s": beat.corrections_per_s,
        "bytes_per_s": beat.bytes_per_s,
    });
}

fn describe_match(now: &Situation<'_>, size: Vec2) -> Value {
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
        "cavern": now.cavern.map(|cavern| describe_cavern(now, cavern)),
    })
}

fn describe_cavern(now: &Situation<'_>, cavern: &Cavern) -> Value {
    let (view, lower) = (now.view, |word: &dyn Debug| format!("{word:?}").to_lowercase());
    let entrant = |entrant: &Entrant| {
        let (name, vote) = (now.name(entrant.player), entrant.vote.map(|vote| lower(&vote)));
        json!({ "name": name, "kills": entrant.kills, "deaths": entrant.deaths, "vote": vote })
    };
    let bout = view.bout.as_deref().map(|bout| {
        json!({
            "stakes": lower(&bout.stakes),
            "started": view.now.tick() >= bout.starts,
            "over": bout.verdict.is_some(),
            "winner": bout.verdict.and_then(|verdict| Some(now.name(verdict.winner?))),
            "pilots": bout.entrants.iter().map(entrant).collect::<Value>(),
        })
    });
    let hall = view.hall.as_deref().map(|hall| {
        let ladder =
            hall.ladder.iter().map(|rung| json!({ "name": rung.name.as_str(), "rating": rung.rank.rating }));
        json!({
            "rating": hall.rank.rating,
            "change": now.news.cavern.rating_change(&hall.rank),
            "searching": hall.search.is_some(),
            "ladder": ladder.collect::<Value>(),
        })
    });
    json!({
        "map": cavern.seed(),
        "class": class_name(view.own.outfit.class),
        "cockpit": now.is_in_cockpit,
        "gaze": (now.eye.camera.orientation * Vec3::NEG_Z).to_array(),
        "reload_s": view.own.reload,
        "bout": bout,
        "hall": hall,
    })
}
