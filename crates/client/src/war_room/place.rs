//! A place that can be chosen on a map, and the panel that says what can be done with it.

use beltfire_game::belt::spawn_site;
use beltfire_game::{Denial, Life, Request, SignalKind};
use beltfire_world::Position;
use beltfire_world::belt::PointId;
use egui::{Align2, Color32, Rect, Vec2, vec2};

use super::{Table, plot, signals};
use crate::coach::Lesson;
use crate::desk::Orders;
use crate::hud::emblems;
use crate::hud::pen::{DIM, FOE, FRIEND, TEXT, distance_text, team_colour};
use crate::situation::point_name;
use crate::ui::{Ui, cut_top};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Place {
    #[default]
    Base,
    Point(PointId),
    Spot(Position),
}

impl From<Option<PointId>> for Place {
    fn from(berth: Option<PointId>) -> Self {
        berth.map_or(Self::Base, Self::Point)
    }
}

impl Place {
    pub(super) fn position(self, table: &Table<'_>) -> Position {
        match self {
            Self::Base => {
                spawn_site(table.now.view.own.player, Life::default(), table.now.rules, table.belt).position
            }
            Self::Point(id) => table.belt.position_of(id),
            Self::Spot(position) => position,
        }
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Base => "Base".into(),
            Self::Point(id) => format!("Point {}", point_name(id)),
            Self::Spot(_) => "Open space".into(),
        }
    }

    /// The request that makes ships start there, if they can.
    pub(super) fn respawn(self, table: &Table<'_>) -> Option<Request> {
        let view = table.now.view;
        match self {
            Self::Base => Some(Request::RespawnAt(None)),
            Self::Point(id) => {
                view.point_state(id)?.is_open_to(view.own.team).then_some(Request::RespawnAt(Some(id)))
            }
            Self::Spot(_) => None,
        }
    }

    /// Who holds it, and who is taking it.
    fn standing(self, table: &Table<'_>) -> (String, Color32) {
        let (now, own) = (&table.now, table.now.view.own.team);
        let state = match self {
            Self::Base => return ("Always open to you".into(), team_colour(own)),
            Self::Spot(_) => return ("Nobody's".into(), DIM),
            Self::Point(id) => now.view.point_state(id),
        };
        let Some(state) = state else { return ("No word of it yet".into(), DIM) };
        match (state.claimant, state.owner) {
            _ if state.contested => ("Contested".into(), FOE),
            (Some(team), _) => (
                format!("{} is taking it: {:.0}%", team.name(), 100.0 * state.progress(now.rules)),
                team_colour(team),
            ),
            (_, Some(team)) => (format!("Held by {}", team.name()), team_colour(team)),
            _ => ("Neutral".into(), DIM),
        }
    }
}

/// Says whether the map should stay open.
pub(super) fn show(
    ui: &mut Ui<'_>,
    mut room: Rect,
    place: Place,
    table: &Table<'_>,
    orders: &mut Orders,
) -> bool {
    let (now, position) = (&table.now, place.position(table));
    let head = cut_top(&mut room, 62.0, 8.0);
    plot::emblem(ui, head.left_top() + vec2(20.0, 24.0), 18.0, place, table);
    ui.heading(head.left_top() + vec2(52.0, 12.0), Align2::LEFT_CENTER, &place.name(), 19.0, TEXT);
    let (standing, colour) = place.standing(table);
    ui.text(head.left_top() + vec2(52.0, 34.0), Align2::LEFT_CENTER, &standing, 13.0, colour);
    let away = format!("{} away", distance_text(now.distance(position)));
    ui.text(head.left_top() + vec2(52.0, 52.0), Align2::LEFT_CENTER, &away, 13.0, DIM);

    let stays = !teleport(ui, &mut room, place, table, orders);
    let (request, is_berth) = (place.respawn(table), Place::from(now.view.own.respawn_at) == place);
    let (button, label) = (cut_top(&mut room, 34.0, 18.0), "Respawn here");
    if ui.card(button, label, is_berth, request.is_some()).clicked {
        orders.requests.extend(request.clone());
    }
    let colour = if request.is_some() { TEXT } else { DIM.gamma_multiply(0.6) };
    ui.caption(button, if is_berth { "You respawn here" } else { label }, colour);

    ui.label(cut_top(&mut room, 14.0, 6.0).left_center(), Align2::LEFT_CENTER, "Tell your party", 11.0, DIM);
    for &kind in SignalKind::ALL {
        let button = cut_top(&mut room, 32.0, 5.0);
        if ui.card(button, kind.name(), false, true).clicked {
            signals::send(kind, position, orders);
        }
        emblems::signal(ui, button.left_center() + Vec2::X * 22.0, 9.0, kind);
        ui.text(button.left_center() + Vec2::X * 42.0, Align2::LEFT_CENTER, kind.name(), 14.0, TEXT);
    }
    stays
}

/// The button, with why it cannot be pressed. Says whether it was.
fn teleport(ui: &mut Ui<'_>, room: &mut Rect, place: Place, table: &Table<'_>, orders: &mut Orders) -> bool {
    let (button, note) = (cut_top(room, 34.0, 4.0), cut_top(room, 36.0, 4.0));
    let view = table.now.view;
    let reason = match place {
        Place::Point(id) => match view.may_teleport(id) {
            Ok(()) => {
                ui.paragraph(note, "You arrive at once.", 12.0, FRIEND);
                let is_pressed = ui.primary(button, "Teleport");
                if is_pressed {
                    orders.requests.push(Request::Teleport(id));
                    orders.learned.push(Lesson::Teleport.name());
                }
                return is_pressed;
            }
            Err(Denial::Recharging) => {
                format!("The teleporter is ready in {:.0} s.", view.own.teleport_wait.ceil())
            }
            Err(_) if place.respawn(table).is_none() => Denial::Closed.to_string(),
            Err(denial) => denial.to_string(),
        },
        _ => "Teleports run between your team's points.".into(),
    };
    ui.paragraph(note, &reason, 12.0, DIM);
    ui.button_if(false, button, "Teleport")
}
