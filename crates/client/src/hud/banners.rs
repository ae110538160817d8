//! Words across the screen: prompts, the capture in progress, notices, a death and the end of a match.

use beltfire_game::Team;
use beltfire_world::belt::PointKind;
use egui::{Align2, Color32, Pos2, Rect, Stroke, pos2, vec2};

use super::pen::{DIM, FOE, FRIEND, NOTE, Pen, TEXT, team_colour};
use crate::coach::Prompt;
use crate::news::{Loss, Notice, Outcome};
use crate::situation::Situation;

/// Seconds for which each is shown.
const NOTICE: f32 = 2.5;
const OUTCOME: f32 = 8.0;

pub(super) fn draw(pen: &Pen, now: &Situation<'_>, prompt: Option<Prompt>) {
    let row = |y: f32| pos2(pen.page.center().x, y);
    if let Some(outcome) = now.news.outcome.filter(|outcome| now.fading(outcome.at, OUTCOME).is_some()) {
        return match_over(pen, row(84.0), &outcome, now);
    }
    if let Some(prompt) = prompt {
        advice(pen, row(96.0), prompt.text());
    }
    if let Some(wreck) = now.view.own.wreck {
        // Word of the cause may come a moment after the wreck.
        let death = now.news.death.as_ref();
        let cause = match death.filter(|loss| now.fading(loss.at, now.rules.death_camera + 1.0).is_some()) {
            Some(Loss { killer: Some(killer), .. }) => {
                format!("SHOT DOWN BY {}", pen.shortened(&killer.name, 26.0, 320.0))
            }
            Some(_) => "CRASHED".into(),
            None => "SHIP LOST".into(),
        };
        let width = (pen.words_width(&cause, 26.0) + 48.0).max(380.0);
        pen.panel(Rect::from_center_size(row(116.0), vec2(width, 72.0)), Stroke::NONE);
        pen.words(row(104.0), Align2::CENTER_CENTER, &cause, 26.0, FOE);
        let wait = format!("New ship in {:.0}", wreck.seconds_left.ceil().max(1.0));
        pen.text(row(134.0), Align2::CENTER_CENTER, &wait, 16.0, TEXT);
        return;
    }
    let top = if prompt.is_some() { 134.0 } else { 96.0 };
    presence(pen, row(top), now);
    if let Some((at, notice)) = &now.news.notice
        && let Some(left) = now.fading(*at, NOTICE)
    {
        let (text, colour) = wording(notice, now.view.own.team);
        let text = pen.shortened(&text, 22.0, 620.0);
        pen.words(
            row(top + 48.0),
            Align2::CENTER_CENTER,
            &text,
            22.0,
            colour.gamma_multiply((left * 4.0).min(1.0)),
        );
    }
}

fn name(team: Team) -> String {
    team.name().to_uppercase()
}

fn wording(notice: &Notice, own: Team) -> (String, Color32) {
    match notice {
        Notice::Kill(None) => ("ENEMY DESTROYED".into(), NOTE),
        Notice::Kill(Some(victim)) => (format!("YOU SHOT DOWN {victim}"), NOTE),
        Notice::Joined => (format!("YOU FLY FOR {}", name(own)), team_colour(own)),
        Notice::MoveRefused => ("YOU CANNOT CHANGE SIDES JUST NOW".into(), FOE),
        Notice::TeamKill => ("YOU SHOT A TEAM-MATE DOWN".into(), FOE),
        Notice::Capture => ("POINT CAPTURED".into(), NOTE),
        Notice::PointWon => (format!("{} TOOK A POINT", name(own)), team_colour(own)),
        Notice::PointLost(team) => (format!("POINT LOST TO {}", name(*team)), FOE),
    }
}

/// A line on a plate, with what is in square brackets picked out.
fn advice(pen: &Pen, centre: Pos2, text: &str) {
    const SIZE: f32 = 16.0;
    let parts = text.split(['[', ']']);
    let width: f32 = parts.clone().map(|part| pen.text_width(part, SIZE)).sum();
    pen.panel(Rect::from_center_size(centre, vec2(width + 32.0, 32.0)), Stroke::NONE);
    let mut at = centre - vec2(width / 2.0, 0.0);
    for (part, colour) in parts.zip([TEXT, NOTE].into_iter().cycle()) {
        at.x += pen.text(at, Align2::LEFT_CENTER, part, SIZE, colour).width();
    }
}

/// What the point that the ship is in is doing.
fn presence(pen: &Pen, at: Pos2, now: &Situation<'_>) {
    let Some(point) = now.inside() else { return };
    let (state, own) = (point.state, &now.view.own);
    let (text, colour) = match point.id.kind() {
        PointKind::Upgrade if state.contested => ("CONTESTED", FOE),
        PointKind::Upgrade if now.is_secure(point) => ("POINT HELD", team_colour(own.team)),
        PointKind::Upgrade if state.claimant.is_some_and(|team| team != own.team) => {
            ("UNDOING THEIR CLAIM", TEXT)
        }
        PointKind::Upgrade => ("CAPTURING", TEXT),
        _ if own.health < own.full => ("REPAIRING", FRIEND),
        _ => ("REPAIRED", FRIEND),
    };
    pen.text(at, Align2::CENTER_CENTER, text, 16.0, colour);
    if let Some(claimant) = state.claimant {
        let gauge = Rect::from_center_size(at + vec2(0.0, 18.0), vec2(220.0, 7.0));
        pen.bar(gauge, state.progress(now.rules), team_colour(claimant));
    }
}

fn match_over(pen: &Pen, top: Pos2, outcome: &Outcome, now: &Situation<'_>) {
    let mut teams: Vec<_> = now.rules.all_teams().collect();
    teams.sort_by_key(|&team| std::cmp::Reverse(outcome.standings.score(team)));
    let (title, colour) = match outcome.winner {
        Some(team) if team == now.view.own.team => ("VICTORY".into(), team_colour(team)),
        Some(team) => (format!("{} WINS", name(team)), team_colour(team)),
        None => ("DRAW".into(), TEXT),
    };
    let frame = Align2::CENTER_TOP.anchor_size(top, vec2(320.0, 104.0 + 22.0 * teams.len() as f32));
    pen.panel(frame, (2.0, colour));
    pen.text(top + vec2(0.0, 34.0), Align2::CENTER_CENTER, &title, 34.0, colour);
    for (place, team) in (0u8..).zip(teams) {
        let y = 74.0 + 22.0 * f32::from(place);
        pen.text(top + vec2(-100.0, y), Align2::LEFT_CENTER, &name(team), 16.0, team_colour(team));
        pen.text(
            top + vec2(100.0, y),
            Align2::RIGHT_CENTER,
            &outcome.standings.score(team).to_string(),
            16.0,
            TEXT,
        );
    }
    pen.text(
        frame.center_bottom() - vec2(0.0, 22.0),
        Align2::CENTER_CENTER,
        "The next match has begun",
        13.0,
        DIM,
    );
}
