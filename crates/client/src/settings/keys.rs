//! The keys of the settings file, and of the purse's.

use std::ops::RangeInclusive;

use beltfire_assembly::key;
use beltfire_assembly::keys::units::{flag, whole};
use beltfire_assembly::keys::{Form, Key, Keys, Quoted};
use beltfire_game::{Class, MAX_TEAMS, Purse, Spread, Upgrade, Weapon};
use beltfire_host::{Invite, relay_form};
use beltfire_render::Quality;
use beltfire_world::cavern::Cavern;

use super::{DEAD_ZONE, LOOK_SENSITIVITY, MAX_SERVERS, Preferences as P, SENSITIVITY, UI_SCALE};
use crate::eye::Lens;
use crate::input::{Action, Bindings, Button, SLOTS};
use crate::skirmish::Skirmish;

const BUTTONS: &str = "\
Each action takes up to three keys or mouse buttons, and one gamepad button.
A key is named for its place on a US keyboard, whatever yours prints there: KeyW, Digit1, ShiftLeft, ArrowUp, F3.
Mouse: MouseLeft, MouseRight, MouseMiddle, MouseBack, MouseForward, Mouse10 and on, WheelUp, WheelDown.
Gamepad: PadA, PadB, PadX, PadY, PadLB, PadRB, PadLT, PadRT, PadSelect, PadUp, PadDown, PadLeft, PadRight,
and LeftStick or RightStick followed by Up, Down, Left, Right or Click.
";

pub(super) fn preferences() -> Keys<P> {
    let bindings = Action::ALL.into_iter().map(binding).collect();
    Keys([picture(), sound(), controls(), game(), caverns(), bindings].into_iter().flatten().collect())
}

pub(super) fn purse() -> Keys<Purse> {
    Keys(vec![
        key!(Purse, "credits", credits, whole(0..=u32::MAX), "Credits to spend."),
        key!(Purse, "afterburner_s", afterburner_s, whole(0..=u16::MAX), "Seconds left of the afterburner."),
        key!(Purse, "nanites_s", nanites_s, whole(0..=u16::MAX), "Seconds left of the nanites."),
    ])
}

fn picture() -> Vec<Key<P>> {
    let quality = Form::choice(Quality::ALL.map(|quality| (quality.name(), quality))).or("auto");
    let degrees =
        |text: &str| text.trim_end_matches('°').parse().map_err(|_| "it must be a number".to_owned());
    let fov = Form::new(|fov: &f32| fov.round() as i64, degrees).within(Lens::FOV);
    vec![
        key!(P, "quality", quality, quality, "low, medium, high, or auto, which is low without a GPU."),
        key!(P, "full_screen", full_screen, flag(), "Whether the game fills the screen."),
        key!(P, "field_of_view", fov, fov, "Degrees from the top of the picture to the bottom."),
        key!(P, "ui_scale", ui_scale, percent(UI_SCALE), "The size of the HUD and the menus."),
        key!(P, "blur", blur, flag(), "Whether boosting blurs the picture."),
        key!(P, "shake", shake, flag(), "Whether hits and blasts shake the camera."),
    ]
}

fn sound() -> Vec<Key<P>> {
    let volume = || percent(0.0..=1.0);
    vec![
        key!(P, "volume", volumes.master, volume(), "All sound."),
        key!(P, "volume_effects", volumes.effects, volume(), "Guns, hits and explosions."),
        key!(P, "volume_engines", volumes.engines, volume(), "Engines and boost."),
        key!(P, "volume_ambience", volumes.ambience, volume(), "Music and ambience."),
        key!(P, "volume_menus", volumes.menus, volume(), "Menus."),
    ]
}

fn controls() -> Vec<Key<P>> {
    vec![
        key!(
            P,
            "mouse_sensitivity",
            feel.mouse,
            percent(SENSITIVITY),
            "How hard the ship turns toward the cross-hair."
        ),
        key!(
            P,
            "look_sensitivity",
            feel.look,
            percent(LOOK_SENSITIVITY),
            "How far the mouse turns the view in a cavern and on foot."
        ),
        key!(
            P,
            "invert_mouse",
            feel.inverts_mouse,
            flag(),
            "Whether pushing the mouse away turns the nose down."
        ),
        key!(P, "stick_sensitivity", feel.stick, percent(SENSITIVITY), "How hard a stick turns the ship."),
        key!(
            P,
            "invert_stick",
            feel.inverts_stick,
            flag(),
            "Whether pushing the stick away turns the nose down."
        ),
        key!(
            P,
            "dead_zone",
            dead_zone,
            percent(DEAD_ZONE),
            "The share of a stick's travel that does nothing."
        ),
    ]
}

fn skill() -> Form<&'static str> {
    Form::choice(Skirmish::SKILLS.map(|name| (name, name)))
}

fn net() -> Form<String> {
    Form::choice(Skirmish::nets().into_iter().map(|name| (name.clone(), name)))
}

fn class() -> Form<Class> {
    Form::choice(Class::ALL.iter().map(|&class| (class.name().to_lowercase(), class)))
}

fn caverns() -> Vec<Key<P>> {
    let (bots, size) = (whole(1..=Skirmish::CAVERN_BOTS), whole(Cavern::SIDES).or("auto"));
    vec![
        key!(P, "cavern_bots", cavern.bots, bots, "How many bots an offline cavern has."),
        key!(P, "cavern_bot_skill", cavern.skill, skill(), "easy, normal, hard or mixed."),
        key!(P, "cavern_size", cavern.size, size, "Tiles along a side of its map; auto suits the bots."),
        key!(P, "cavern_net", cavern.net, net(), "The simulated network that it runs on."),
        key!(
            P,
            "cavern_class",
            cavern_class,
            class(),
            "Your ship in caverns: scout, gunship, or fighter for the Manticore."
        ),
        key!(
            P,
            "cockpit",
            cockpit,
            flag(),
            "Whether a cavern is seen from the cockpit, and not from behind."
        ),
    ]
}

fn game() -> Vec<Key<P>> {
    let weapon = Form::choice(Weapon::BELT.iter().map(|&weapon| (weapon.name().to_lowercase(), weapon)));
    let learned = Form::new(
        |names: &std::collections::BTreeSet<String>| Vec::from_iter(names.iter().cloned()),
        |text| items(text).map(lesson).collect(),
    );
    vec![
        key!(P, "bots", skirmish.bots, whole(0..=999), "How many bots Play now starts with."),
        key!(P, "bot_skill", skirmish.skill, skill(), "easy, normal, hard or mixed."),
        key!(P, "teams", skirmish.teams, whole(2..=MAX_TEAMS as u8), "How many teams it has."),
        key!(P, "net", skirmish.net, net(), "The simulated network that it runs on."),
        key!(P, "class", outfit.class, class(), "Your ship: scout, fighter or gunship."),
        key!(P, "weapon", outfit.weapon, weapon, "Its gun: pulse, lance or flak."),
        key!(
            P,
            "upgrades",
            outfit.spread,
            spread(),
            "The shares in which your team's upgrade marks are dealt."
        ),
        key!(P, "prompts", prompts, flag(), "Whether prompts teach the game."),
        key!(P, "learned", learned, learned, "The prompts that are done with. Empty it to see them again."),
        key!(P, "servers", servers, servers(), "The invites or addresses that the server browser asks."),
        key!(P, "relay", relay, relay_form(), "The relay that you last hosted through, or off."),
        key!(
            P,
            "search_lan",
            searches_lan,
            flag(),
            "Whether the server browser searches the local network too."
        ),
    ]
}

fn binding(action: Action) -> Key<P> {
    let write =
        |slots: &[Option<Button>; SLOTS]| Vec::from_iter(slots.iter().flatten().map(Button::to_string));
    Key::new(
        action.key(),
        &format!("{}{}.", if action == Action::ALL[0] { BUTTONS } else { "" }, action.title()),
        Form::new(write, |text| Bindings::arrange(items(text))),
        move |preferences: &P| preferences.bindings.slots(action),
        move |preferences, slots| preferences.bindings.set_slots(action, slots),
    )
}

/// The items of a list, or of one text that lists them.
fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([';', ',']).map(str::trim).filter(|item| !item.is_empty())
}

fn percent(range: RangeInclusive<f32>) -> Form<f32> {
    let read = |text: &str| {
        let number = text.strip_suffix('%').and_then(|number| number.trim().parse::<f32>().ok());
        number.map(|number| number.round() / 100.0).ok_or_else(|| "write it as in \"80%\"".to_owned())
    };
    Form::new(|share: &f32| format!("{}%", (share * 100.0).round()), read).within(range)
}

fn lesson(name: &str) -> Result<String, String> {
    let is_plain = name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_- ".contains(letter));
    is_plain.then(|| name.to_owned()).ok_or_else(|| format!("{} is not a prompt's name", Quoted(name)))
}

fn servers() -> Form<Vec<Invite>> {
    let read = |text: &str| {
        let invites: Result<Vec<Invite>, _> = items(text).map(str::parse).collect();
        let invites = invites.map_err(|cause| cause.to_string())?;
        (invites.len() <= MAX_SERVERS).then_some(invites).ok_or(format!("at most {MAX_SERVERS} are kept"))
    };
    Form::new(|invites: &Vec<Invite>| Vec::from_iter(invites.iter().map(Invite::to_string)), read)
}

/// Such as `["health 2", "fire rate 1"]`.
fn spread() -> Form<Spread> {
    let name = |upgrade: Upgrade| upgrade.name().to_lowercase();
    let write = move |spread: &Spread| {
        let given = Upgrade::ALL.iter().copied().filter(|&upgrade| spread[upgrade] > 0);
        Vec::from_iter(given.map(|upgrade| format!("{} {}", name(upgrade), spread[upgrade])))
    };
    let read = move |text: &str| {
        let (upgrades, mut spread) =
            (Form::choice(Upgrade::ALL.iter().map(|&upgrade| (name(upgrade), upgrade))), Spread::NONE);
        for item in items(text) {
            let (upgrade, share) = item.rsplit_once(' ').ok_or("write each as in \"health 2\"")?;
            spread[upgrades.read(upgrade)?] = whole(0..=u8::MAX).read(share)?;
        }
        Ok(spread)
    };
    Form::new(write, read)
}
