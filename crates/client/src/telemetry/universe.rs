//! The telemetry of a universe: the player's affairs, and what is around it on a planet or in the belt.

use beltfire_game::planets::{Card, Dossier};
use beltfire_world::planet::{Planet, Spot, Tile, flat};
use glam::Vec3;
use serde_json::{Value, json};

use crate::afoot::{Goal, Outing, bearing, shortest};
use crate::hud::planet::whereabouts;
use crate::situation::Situation;

pub(super) fn describe(now: &Situation<'_>, outing: &Outing, line: &mut Value) {
    let Some(dossier) = &now.view.dossier else { return };
    line["dossier"] = affairs(dossier, now.view.purse.credits, outing);
    line["planet"] = json!(outing.planet().map(|planet| surroundings(now, planet, outing)));
    line["exit"] = json!(outing.exit.map(|exit| lower(&exit)));
    let gates = outing.gates.iter().map(|gate| {
        let spot = now.eye.spot(gate.position);
        json!({ "kind": lower(&gate.kind), "screen": spot.at.to_array(), "on_screen": spot.on_screen, "distance": now.distance(gate.position).round() })
    });
    line["gates"] = gates.collect();
}

/// A variant's name.
fn lower(variant: &dyn std::fmt::Debug) -> String {
    format!("{variant:?}").chars().take_while(char::is_ascii_alphabetic).collect::<String>().to_lowercase()
}

fn affairs(dossier: &Dossier, credits: u32, outing: &Outing) -> Value {
    let card = |card: &Card| json!({ "name": card.name, "category": card.category.name(), "equipped": card.is_equipped });
    let blueprints = dossier.blueprints.values().map(|it| {
        let lacks = dossier.stock.lacks(it.cost).map(|(resource, _)| resource.name());
        json!({ "name": it.card.name, "category": it.card.category.name(), "lacks": lacks })
    });
    let quest = outing.quest(dossier).map(|quest| {
        json!({ "title": quest.title, "step": quest.step, "progress": quest.progress, "marker": quest.marker.map(|it| lower(&it)) })
    });
    let titles =
        dossier.titles.iter().map(|it| json!({ "planet": it.planet.name(), "tile": [it.tile.x, it.tile.z] }));
    let notes =
        outing.toasts.small.iter().chain(&outing.toasts.banners).map(|toast| toast.note.text.as_str());
    json!({
        "credits": credits,
        "stock": dossier.stock.iter().map(|(resource, amount)| (resource.name(), amount)).collect::<Value>(),
        "items": dossier.items.values().map(card).collect::<Value>(),
        "blueprints": blueprints.collect::<Value>(),
        "quest": quest,
        "quests_done": dossier.quests_done,
        "titles": titles.collect::<Value>(),
        "talk": dossier.talk.as_ref().map(|talk| &talk.text),
        "notes": notes.collect::<Value>(),
        "answer": outing.toasts.answer,
    })
}

fn surroundings(now: &Situation<'_>, planet: &Planet, outing: &Outing) -> Value {
    let (view, gaze, feet) = (now.view, now.eye.camera.orientation * Vec3::NEG_Z, now.view.own.body.feet());
    // Radians to the right and up that bring the cross-hair to a place, and its distance on a map.
    let toward = |place: Vec3, name: &str| {
        let way = (place - now.eye.position.place()).normalize_or(gaze);
        let turn = [shortest(bearing(way) - bearing(gaze)), way.y.asin() - gaze.y.asin()];
        json!({ "name": name, "at": place.to_array(), "turn": turn, "distance": flat(place - feet).length() })
    };
    let goal = outing.goal.as_ref().map(|goal| match goal {
        Goal::Place(place, _, name) => toward(*place, name),
        Goal::Key(action, _) => json!({ "key": action.key() }),
    });
    let spot = |spot: Spot| json!([spot.x, spot.z, spot.level, lower(&spot.slot)]);
    let plan = outing.mason.plan;
    let build = json!({
        "piece": outing.mason.kind().name(),
        "spot": plan.map(|plan| spot(plan.spot)),
        "refusal": plan.and_then(|plan| plan.verdict.err()).map(|refusal| refusal.to_string()),
    });
    let building =
        view.scenery.buildings.get(&Tile::of(feet)).into_iter().flat_map(|building| building.iter());
    let creatures = view.creatures.iter().map(|it| toward(it.position.place(), &now.name(it.player)));
    let (place, safety, _) = whereabouts(view, planet);
    json!({
        "name": planet.id().name(),
        "place": place,
        "safety": safety,
        "feet": feet.to_array(),
        "eye": now.eye.position.place().to_array(),
        "gaze": [bearing(gaze), gaze.y.asin()],
        "reach": outing.reach.as_ref().map(|reach| &reach.words),
        "goal": goal,
        "creatures": creatures.collect::<Value>(),
        "site": planet.site_at(feet).map(|site| site.origin().to_array()),
        "build": outing.mason.is_on.then_some(build),
        "pieces": building.take(64).map(|(&at, piece)| json!([piece.kind.name(), spot(at)])).collect::<Value>(),
    })
}
