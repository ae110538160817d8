//! The words around the picture: what is shown, the inspector's figures, and the keys.

use beltfire_game::{TICK_RATE, Team};
use beltfire_replay::{Place, Source};
use beltfire_world::planet::PlanetId;
use egui::{Align2, Color32, Mesh, Pos2, Rect, Stroke, Vec2, vec2};

use super::ghosts::{self, metres};
use super::{ERROR, GHOST, LINK, MISSING, PHANTOM};
use crate::hud::pen::{DIM, NOTE, Pen, TEXT, presence, team_colour};
use crate::input::Button;
use crate::text;
use crate::viewer::controls::{BINDINGS, TRAVEL};
use crate::viewer::inspector::{Inspection, is_creature};
use crate::viewer::{Viewer, name};

const MARGIN: f32 = 16.0;
const WIDTH: f32 = 226.0;
const ROW: f32 = 19.0;
pub(super) const EDGE: Color32 = Color32::from_rgba_premultiplied(44, 60, 82, 130);
const SHEET: Color32 = Color32::from_rgba_premultiplied(6, 11, 21, 235);
/// The seconds for which a death is listed.
const NEWS: f32 = 5.0;

/// Where the title and the player's panel go.
pub(super) fn rooms(pen: &Pen, viewer: &Viewer) -> [Rect; 2] {
    let height = match (&viewer.inspection, viewer.is_inspecting) {
        (Some(_), _) => 292.0,
        (None, true) => 140.0,
        (None, false) => 58.0,
    };
    let page = pen.page.shrink(MARGIN);
    [
        Rect::from_min_size(page.min, vec2(330.0, 62.0)),
        Align2::RIGHT_TOP.anchor_size(page.right_top(), vec2(WIDTH, height)),
    ]
}

pub(super) fn draw(pen: &Pen, viewer: &Viewer) {
    let [corner, panel] = rooms(pen, viewer);
    let mut shade = Mesh::default();
    // The corner darkens, so that words there can be read against anything.
    for (offset, alpha) in [(Vec2::ZERO, 230), (vec2(560.0, 0.0), 0), (vec2(0.0, 260.0), 0)] {
        shade.colored_vertex(pen.page.min + offset, Color32::from_black_alpha(alpha));
    }
    shade.add_triangle(0, 1, 2);
    pen.add(shade);
    title(pen, corner.min, viewer);
    if viewer.subject.is_some() {
        player(pen, panel, viewer);
    }
    let (reel, has_gap) = (&viewer.reel, viewer.reel.has_gap_at(viewer.tick));
    let notice = match (&reel.damage, reel.early_ending()) {
        (Some(damage), _) if has_gap => format!("This part cannot be read: {damage}"),
        (_, Some(ending)) if viewer.is_at_end() => format!("The replay stops here: {ending}"),
        _ if viewer.is_at_end() && reel.is_live() => {
            "The run is over. Its results are in the terminal".into()
        }
        _ if has_gap && !reel.is_live() => "Nothing was recorded here".into(),
        _ if viewer.zone.ships.is_empty() => "Nobody is here yet".into(),
        _ => return,
    };
    let at = pen.page.center_bottom() - vec2(0.0, 110.0);
    pen.ribbon(Rect::from_center_size(at, vec2(pen.text_width(&notice, 15.0), 28.0)));
    pen.text(at, Align2::CENTER_CENTER, &notice, 15.0, NOTE);
}

fn title(pen: &Pen, at: Pos2, viewer: &Viewer) {
    let (header, zone) = (&viewer.reel.header, &viewer.zone);
    let called = pen.shortened(&format!("{} on {}", header.title, header.network), 18.0, 320.0);
    let called =
        if header.source == Source::Server { pen.shortened(&header.title, 18.0, 320.0) } else { called };
    pen.words(at, Align2::LEFT_TOP, &called, 18.0, TEXT);
    let players = zone.ships.iter().filter(|ship| !is_creature(zone, ship.player)).count();
    let zones = viewer.reel.frame_at(viewer.tick).map_or(0, |frame| frame.zones.len());
    let place = match zone.setting.place {
        Place::Planet { index } => PlanetId::from(index).name(),
        Place::Plane { .. } => "plane",
        place => place.mode(),
    };
    let which = if zones > 1 { format!(" (zone {}, one of {zones})", zone.id.0) } else { String::new() };
    let line = format!("{players} player{} · {place}{which}", if players == 1 { "" } else { "s" });
    pen.text(at + vec2(0.0, 25.0), Align2::LEFT_TOP, &line, 12.5, DIM);
    let mut left = at + vec2(0.0, 44.0);
    for team in
        (0..zone.setting.teams).map(Team::from).filter(|_| matches!(zone.setting.place, Place::Belt { .. }))
    {
        let score = format!("{} {}", team.name(), zone.scores[team.index()]);
        left.x = pen.text(left, Align2::LEFT_TOP, &score, 12.5, team_colour(team)).right() + 12.0;
    }
    for (row, loss) in (0u8..).zip(viewer.theatre.losses.iter().rev()) {
        let pen = pen.faded(presence((viewer.tick - loss.tick) as f32 / TICK_RATE as f32, NEWS));
        let who = |player| (name(zone, player), team_colour(zone.team_of(player)));
        let parts = match loss.killer {
            Some(killer) => vec![who(killer), ("shot down".into(), DIM), who(loss.victim)],
            None => vec![who(loss.victim), ("was lost".into(), DIM)],
        };
        let mut left = at + vec2(0.0, 72.0 + 16.0 * f32::from(row));
        for (words, colour) in parts {
            left.x =
                pen.words(left, Align2::LEFT_TOP, &pen.shortened(&words, 11.5, 120.0), 11.5, colour).right()
                    + 4.0;
        }
    }
}

fn player(pen: &Pen, room: Rect, viewer: &Viewer) {
    let (zone, Some(player)) = (&viewer.zone, viewer.subject) else { return };
    let (inside, colour) = (room.shrink2(vec2(14.0, 10.0)), team_colour(zone.team_of(player)));
    pen.plate(room, SHEET, (1.0, EDGE));
    let number = pen.text(
        inside.right_top() + vec2(0.0, 3.0),
        Align2::RIGHT_TOP,
        &format!("#{}", player.0),
        12.5,
        DIM,
    );
    let called = pen.shortened(&name(zone, player), 16.0, inside.width() - number.width() - 8.0);
    pen.words(inside.min, Align2::LEFT_TOP, &called, 16.0, colour);
    let state = match viewer.ship() {
        None => "not here at this time".to_owned(),
        Some(ship) if ship.is_waiting => "waiting to respawn".to_owned(),
        Some(ship) if viewer.is_on_plane() => format!("{:.0} m/s", ship.velocity.length()),
        Some(ship) => {
            let who = if ship.is_person { "person" } else { "bot" };
            format!("{who} · {:.0}% health · {:.0} m/s", 100.0 * ship.health, ship.velocity.length())
        }
    };
    pen.text(inside.min + vec2(0.0, 22.0), Align2::LEFT_TOP, &state, 12.0, DIM);
    let rest = inside.with_min_y(inside.top() + 52.0);
    if viewer.is_inspecting {
        pen.hline(rest.x_range(), rest.top() - 7.0, (1.0, EDGE));
    }
    if let Some(inspection) = &viewer.inspection {
        figures(pen, rest, inspection, &viewer.reel.header.network);
    } else if viewer.is_inspecting {
        let why = match viewer.reel.minded(zone.id, viewer.tick) {
            _ if viewer.reel.header.source == Source::Server => {
                "A server does not know what its clients believe, so its replay has nothing to inspect."
            }
            _ if viewer.ship().is_none() => "It has no beliefs to inspect.",
            Some(_) => {
                "Its beliefs are not in the sample here. Step to a player whose are, or record with --beliefs all."
            }
            None => "No beliefs were recorded at this time.",
        };
        let lines = text::wrap(why, 0.0, rest.width(), |line| pen.text_width(line, 12.0));
        for (row, line) in (0u8..).zip(lines) {
            pen.text(rest.min + vec2(0.0, 16.0 * f32::from(row)), Align2::LEFT_TOP, line, 12.0, NOTE);
        }
    }
}

fn figures(pen: &Pen, room: Rect, it: &Inspection, network: &str) {
    let share = |(part, whole): (usize, usize), bad| match whole {
        0 => ("none in range".to_owned(), DIM),
        _ => (format!("{part} of {whole} · {}%", 100 * part / whole), if part < whole { bad } else { TEXT }),
    };
    let shown = |figure: Option<String>| figure.map_or(("–".to_owned(), DIM), |figure| (figure, TEXT));
    let centre = if network == "server" { "server" } else { "hub" };
    let links = match (it.links.len(), it.has_centre) {
        (0, true) => format!("the {centre} only"),
        (peers, true) => format!("{peers} and the {centre}"),
        (peers, false) => format!("{peers} peer{}", if peers == 1 { "" } else { "s" }),
    };
    let rows = [
        ("Recall", share(it.recall, MISSING)),
        ("Precision", share(it.precision, PHANTOM)),
        ("Mean error", shown(it.mean_error.map(metres))),
        ("Worst error", shown(it.worst_error.map(metres))),
        ("Mean age", shown(it.mean_age_ms.map(|age| format!("{age:.0} ms")))),
        ("Links", (links, TEXT)),
    ];
    let mut y = room.top() + ROW / 2.0;
    for (label, (figure, colour)) in rows {
        pen.text(Pos2::new(room.left(), y), Align2::LEFT_CENTER, label, 12.5, DIM);
        pen.text(Pos2::new(room.right(), y), Align2::RIGHT_CENTER, &figure, 13.0, colour);
        y += ROW;
    }
    pen.hline(room.x_range(), y - 3.0, (1.0, EDGE));
    let meanings = [
        "Where it shows a ship",
        "Error, to the true ship",
        "In range, but unknown",
        "Shown in range, but not",
        "Open connection",
    ];
    for (row, meaning) in (0u8..).zip(meanings) {
        let at = Pos2::new(room.left() + 9.0, y + 13.0 + ROW * f32::from(row));
        let stroke = |stroke: Stroke| _ = pen.line_segment([at - Vec2::X * 9.0, at + Vec2::X * 9.0], stroke);
        match row {
            0 => ghosts::outline(pen, at, Vec2::UP, GHOST),
            1 => stroke(Stroke::new(1.6, ERROR)),
            2 => ghosts::missing(pen, at, 7.0),
            3 => ghosts::phantom(pen, at, 7.0),
            _ => stroke(Stroke::new(1.0, LINK)),
        }
        pen.text(at + Vec2::X * 18.0, Align2::LEFT_CENTER, meaning, 11.5, DIM);
    }
}

pub(super) fn help(pen: &Pen, viewer: &Viewer) {
    let cap = |key| format!("[{}]", viewer.layout.label(Button::Key(key)));
    let bound =
        BINDINGS.iter().map(|(what, keys)| (keys.iter().map(|it| cap(it.0)).collect::<String>(), *what));
    let [[left, right], [down, up], [back, on]] = TRAVEL.map(|keys| keys.map(cap));
    let rest = [
        ([on, left, back, right].concat(), "Move the camera"),
        (down + &up, "Down or up"),
        ("[Shift]".into(), "Move it faster"),
        ("Drag".into(), "Look round, or slide the map"),
        ("Wheel".into(), "Nearer or further"),
        ("Click".into(), "A ship, or the timeline"),
    ];
    let sheet = Rect::from_center_size(pen.page.center() - vec2(0.0, 30.0), vec2(760.0, 400.0));
    pen.plate(sheet, SHEET, (1.0, EDGE));
    pen.heading(sheet.min + vec2(24.0, 30.0), Align2::LEFT_CENTER, "Keys", 20.0, TEXT);
    for (index, (keys, what)) in (0u8..).zip(bound.chain(rest)) {
        let at = sheet.min + vec2(24.0 + 372.0 * f32::from(index / 12), 70.0 + 27.0 * f32::from(index % 12));
        pen.keyed(at, &keys, 13.0, NOTE);
        pen.text(at + Vec2::X * 165.0, Align2::LEFT_CENTER, what, 13.0, TEXT);
    }
}
