//! The pause menu, and the page that says why an online match is over.

use beltfire_assembly::Peers;
use beltfire_game::Team;
use beltfire_host::Invite;
use egui::{Align2, Rect, vec2};

use super::notices::Notices;
use super::{Choice, Context, GAP, Page, ROW, Standing, Step, sentence};
use crate::desk::Desk;
use crate::hud::pen::{DIM, FOE, NOTE, TEXT, team_colour};
use crate::input::Action;
use crate::ready_room::ships;
use crate::ui::{Ui, columns, cut_bottom, cut_left, cut_right, cut_top, rows};

const BUTTON: f32 = 40.0;
/// The heights of the parts that only some matches have.
const TEAMS: f32 = 70.0;
const INVITE: f32 = 70.0;
const PEERS: f32 = 50.0;
const SHIPS: f32 = 60.0;
const FORFEIT: &str = "This duel is rated and goes on. Leaving it in any way forfeits it";

pub(super) fn show(
    ui: &mut Ui<'_>,
    context: &mut Context<'_>,
    standing: &Standing,
    invite: &mut usize,
    notices: &mut Notices,
) -> Option<Step> {
    let (has_teams, is_host) = (
        standing.teams > 0 && standing.peers.is_none() && standing.is_spectating.is_some(),
        !standing.invites.is_empty(),
    );
    let fleet = standing.venue.filter(|_| standing.is_spectating.is_some()).map(|venue| venue.tuning);
    let height = 332.0
        + SHIPS * f32::from(fleet.is_some())
        + TEAMS * f32::from(has_teams)
        + INVITE * f32::from(is_host)
        + PEERS * f32::from(standing.peers.is_some());
    let mut inside = ui.sheet(standing.server.as_deref().unwrap_or("PAUSED"), vec2(720.0, height));
    let (warning, colour) = match standing.venue {
        Some(venue) if venue.is_at_stake => (FORFEIT, FOE),
        Some(venue) if venue.is_lobby => ("", NOTE),
        _ if standing.is_on_foot => (
            standing.server.as_ref().map_or(
                "Your world saves itself as you play",
                |_| "The world goes on, and outside safe ground you can be attacked",
            ),
            NOTE,
        ),
        _ => (standing.server.as_ref().map_or("", |_| "The match goes on, and you can be shot"), NOTE),
    };
    ui.text(ui.page.center_bottom() - vec2(0.0, 19.0), Align2::CENTER_CENTER, warning, 14.0, colour);
    if is_host
        && let Some(text) = invitation(ui, cut_top(&mut inside, INVITE, 0.0), &standing.invites, invite)
    {
        context.clipboard.copy(text);
        notices.tell("The invite is on the clipboard".into());
    }
    if let Some((peers, links)) = &standing.peers {
        let place = cut_top(&mut inside, PEERS, 0.0);
        ui.paragraph(place, &about(peers, *links), 13.0, TEXT);
    }
    let team = has_teams.then(|| teams(ui, cut_bottom(&mut inside, TEAMS, 0.0), standing)).flatten();
    if let Some(tuning) = fleet {
        let (row, class) =
            (cut_bottom(&mut inside, SHIPS - 10.0, 10.0), &mut context.desk.preferences.cavern_class);
        *class = ships::cards(ui, row, *class, &tuning).unwrap_or(*class);
    }
    let step = buttons(ui, cut_left(&mut inside, 260.0, 36.0), standing);
    controls(ui, inside, context.desk, standing);
    step.or(team.map(|team| Step::Choose(Choice::Team(team))))
}

/// The network, and what leaving would mean for the others.
fn about(peers: &Peers, links: u32) -> String {
    let links = match links {
        0 => "nobody".to_owned(),
        1 => "1 peer".to_owned(),
        _ => format!("{links} peers"),
    };
    let fate = match (peers.is_hub, peers.has_hub, peers.bots) {
        (true, ..) => "Everything goes through you, so the match ends when you leave.",
        (_, true, _) => "Everything goes through the host, and the match ends when it leaves.",
        (.., 0) => "The match goes on when you leave, or when its founder does.",
        _ => "The match goes on when you leave, but your bots go with you.",
    };
    format!("Peer-to-peer on the {} network, linked to {links}.\n{fate}", peers.network)
}

fn buttons(ui: &mut Ui<'_>, mut column: Rect, standing: &Standing) -> Option<Step> {
    let mut row = || cut_top(&mut column, BUTTON, 9.0);
    let spectate = if standing.is_spectating == Some(true) { "Back to your ship" } else { "Spectate" };
    let leave = match &standing.peers {
        Some((peers, _)) if peers.is_hub => "End the match and leave",
        None if !standing.invites.is_empty() => "Stop the server and leave",
        _ if standing.venue.is_some_and(|venue| venue.is_lobby || venue.is_room) => "Leave the server",
        _ if standing.is_on_foot => "Leave the world",
        _ => "Leave the match",
    };
    // The key still spectates in a duel server's match.
    let (aside, choice) = match standing.venue.filter(|venue| venue.is_room) {
        Some(venue) => (
            if venue.is_at_stake { "Forfeit, back to the lobby" } else { "Back to the lobby" },
            Choice::Lobby,
        ),
        None if standing.is_on_foot => {
            ("Return to the pad", Choice::Recall(standing.recall.unwrap_or_default()))
        }
        None => (spectate, Choice::Spectate),
    };
    let has_aside = standing.is_spectating.is_some()
        && standing.is_on_foot == standing.recall.is_some()
        && !standing.venue.is_some_and(|venue| venue.is_lobby);
    let pressed = [
        (ui.primary(row(), "Resume") || ui.back(), Step::Choose(Choice::Resume)),
        (ui.button(row(), "Settings"), Step::Open(Page::Settings)),
        (ui.button_if(has_aside, row(), aside), Step::Choose(choice)),
        (ui.button(row(), leave), Step::Choose(Choice::Leave)),
        (ui.button(row(), "Quit") || ui.shortcut("q"), Step::Choose(Choice::Quit)),
    ];
    pressed.into_iter().find_map(|(is_pressed, step)| is_pressed.then_some(step))
}

/// A reminder of the main ones, as they are bound.
fn controls(ui: &Ui<'_>, rect: Rect, desk: &Desk, standing: &Standing) {
    use Action::*;
    let keys = |actions: &[Action]| {
        Vec::from_iter(actions.iter().map(|&action| format!("[{}]", desk.label(action)))).join(" ")
    };
    let watching = [
        ("Next ship", keys(&[Fire])),
        ("Free camera", keys(&[Thrust, StrafeLeft, Reverse, StrafeRight])),
        ("Down, up", keys(&[RollLeft, RollRight])),
        ("Automatic camera", keys(&[Map])),
    ];
    let flying = [
        ("Steer and aim", if desk.uses_gamepad { "[R stick]" } else { "[Mouse]" }.to_owned()),
        ("Fire, boost", keys(&[Fire, Boost])),
        ("Thrust, reverse", keys(&[Thrust, Reverse])),
        ("Strafe", keys(&[StrafeLeft, StrafeRight])),
        ("Roll", keys(&[RollLeft, RollRight])),
        ("Map, hangar, shop", keys(&[Map, Hangar, Shop])),
        ("Scoreboard", keys(&[Scoreboard])),
        ("Quick messages", keys(&[Signals])),
    ];
    let in_cavern = [
        ("Look and aim", flying[0].1.clone()),
        ("Red, yellow bolts", keys(&[Fire, AltFire])),
        ("Forward, back", keys(&[Thrust, Reverse])),
        ("Left, right", keys(&[StrafeLeft, StrafeRight])),
        ("Up, down", keys(&[Rise, Sink])),
        ("Roll", keys(&[RollLeft, RollRight])),
        ("View, ship", keys(&[View, Hangar])),
        ("Scoreboard", keys(&[Scoreboard])),
    ];
    let on_foot = [
        ("Look and aim", flying[0].1.clone()),
        (
            "Walk",
            if desk.uses_gamepad {
                "[L stick]".into()
            } else {
                keys(&[Thrust, StrafeLeft, Reverse, StrafeRight])
            },
        ),
        ("Run, jump", keys(&[Run, Jump])),
        ("Attack", keys(&[Fire])),
        ("Gather, talk, open", keys(&[Interact])),
        ("Next weapon, medicine", keys(&[Next, Heal])),
        ("Pack, map", keys(&[Pack, Map])),
        ("Crafting, quests", keys(&[Crafting, Quests])),
    ];
    let flying = match standing.venue {
        _ if standing.is_on_foot => on_foot,
        Some(_) => in_cavern,
        None => flying,
    };
    let last = match standing.server {
        Some(_) if standing.is_on_foot => ("Build, chat", keys(&[Build, ChatAll])),
        None if standing.is_on_foot => ("Build", keys(&[Build])),
        Some(_) if standing.venue.is_some() => ("Chat", keys(&[ChatAll])),
        Some(_) => ("Chat", keys(&[ChatAll, ChatTeam, ChatParty])),
        None => ("Fast-forward, while held", keys(&[FastForward])),
    };
    let lines = if standing.is_spectating == Some(false) { &flying[..] } else { &watching };
    for ((does, keys), row) in lines.iter().chain([&last]).zip(rows(rect, 26.5, 0.0)) {
        ui.line_in(row, does, 14.0, DIM);
        ui.hint(row.right_center(), Align2::RIGHT_CENTER, keys);
    }
}

fn teams(ui: &mut Ui<'_>, mut rect: Rect, standing: &Standing) -> Option<Team> {
    let row = cut_bottom(&mut rect, ROW, 0.0);
    ui.line_in(rect, "Change team: click one, or press its number", 13.0, DIM);
    let mut chosen = None;
    for (index, place) in (0..standing.teams).zip(columns(row, standing.teams.into(), GAP)) {
        let team = Team::from(index);
        let is_pressed = ui.card(place, team.name(), team == standing.team, true).clicked;
        ui.caption(place, &format!("{} {}", index + 1, team.name()), team_colour(team));
        if (is_pressed || ui.shortcut(&(index + 1).to_string())) && team != standing.team {
            chosen = Some(team);
        }
    }
    chosen
}

/// Gives the invite to copy. A machine with several addresses has one for each.
fn invitation(ui: &mut Ui<'_>, mut rect: Rect, invites: &[Invite], chosen: &mut usize) -> Option<String> {
    let mut row = cut_top(&mut rect, ROW, 0.0);
    let button = cut_right(&mut row, 150.0, GAP);
    let addresses: Vec<_> = invites.iter().map(Invite::address).collect();
    ui.chooser(row, "Friends join at", &Vec::from_iter(addresses.iter().map(String::as_str)), chosen);
    let text = invites.get(*chosen)?.to_string();
    ui.line_in(rect.with_max_y(rect.top() + 24.0), &text, 12.0, DIM);
    let is_pressed = ui.button(button, "Copy invite");
    ui.tell(&text);
    is_pressed.then_some(text)
}

pub(super) fn over(ui: &mut Ui<'_>, standing: &Standing) -> Option<Step> {
    let mut inside = ui.sheet("DISCONNECTED", vec2(600.0, 270.0));
    let mut row = cut_bottom(&mut inside, 42.0, 12.0);
    ui.paragraph(inside, &sentence(&standing.ending), 16.0, TEXT);
    let quit = ui.button(cut_left(&mut row, 130.0, 0.0), "Quit") || ui.shortcut("q");
    let leave = ui.primary(cut_right(&mut row, 170.0, 0.0), "Main menu") || ui.back();
    quit.then_some(Choice::Quit).or(leave.then_some(Choice::Leave)).map(Step::Choose)
}
