//! The server browser. It asks only the addresses that the player has saved, the other peers of those matches
//! and, if told to, the local network.

use std::time::Duration;

use beltfire_host::{Invite, Listing, look_up, search_lan};
use beltfire_sync::PROTOCOL;
use egui::{Align2, Color32, Rect, vec2};

use super::pilot::PilotName;
use super::{GAP, Page, ROW, Step, join, key_hints, sentence, way_back};
use crate::desk::Desk;
use crate::hud::pen::{DIM, FOE, FRIEND, NOTE, TEXT};
use crate::job::Job;
use crate::ui::{Field, Ui, cut_bottom, cut_right, cut_top};

const PATIENCE: Duration = Duration::from_millis(1_500);
/// Seconds from one round of answers to the next asking.
const REFRESH: f32 = 4.0;
const EMPTY: &str = "No servers yet. Add an address below, or search the local network.";

/// An answer that is renewed for as long as it is looked at.
#[derive(Default)]
struct Survey<T> {
    job: Option<Job<T>>,
    latest: Option<T>,
    due: f32,
}

impl<T: Send + 'static> Survey<T> {
    fn renew(&mut self, clock: f32, ask: impl FnOnce() -> Job<T>) {
        if let Some(answer) = self.job.as_mut().and_then(Job::poll) {
            (self.job, self.latest, self.due) = (None, Some(answer), clock + REFRESH);
        } else if self.job.is_none() && clock >= self.due {
            self.job = Some(ask());
        }
    }
}

type Answers = Vec<(Invite, Result<Listing, String>)>;

struct Entry<'a> {
    invite: &'a Invite,
    /// `None` while it is being asked.
    answer: Option<Result<&'a Listing, &'a String>>,
    is_saved: bool,
}

pub(super) struct Browser {
    saved: Survey<Answers>,
    lan: Survey<(Vec<Listing>, Option<String>)>,
    address: Field,
    error: Option<String>,
    first: usize,
}

impl Default for Browser {
    fn default() -> Self {
        let (saved, lan, error, first) = Default::default();
        Self { saved, lan, address: Field::new("", "Invite or address"), error, first }
    }
}

impl Browser {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        desk: &mut Desk,
        join: &mut join::Form,
        pilot: &PilotName,
    ) -> Option<Step> {
        self.ask(ui.clock(), desk, pilot);
        let mut inside = ui.sheet("SERVERS", vec2(860.0, 520.0));
        ui.footer(key_hints(desk));
        let (mut buttons, is_back) = way_back(ui, &mut inside, "Back");
        let (adding, message) = (cut_bottom(&mut inside, ROW, 0.0), cut_bottom(&mut inside, 24.0, 0.0));
        ui.line_in(message, &sentence(self.error().unwrap_or_default()), 13.0, FOE);
        let (chosen, forgotten) = self.table(ui, inside, &desk.preferences.servers);
        desk.preferences.servers.retain(|saved| Some(saved) != forgotten.as_ref());
        self.add(ui, adding, desk);
        ui.toggle(
            cut_right(&mut buttons, 380.0, 0.0),
            "Search the local network",
            &mut desk.preferences.searches_lan,
        );
        chosen.iter().for_each(|invite| join.join(invite, pilot));
        chosen.map(|_| Step::Open(Page::Join)).or(is_back.then_some(Step::Back))
    }

    pub(super) fn error(&self) -> Option<&str> {
        self.error.as_deref().or(self.lan.latest.as_ref().and_then(|lan| lan.1.as_deref()))
    }

    fn ask(&mut self, clock: f32, desk: &Desk, pilot: &PilotName) {
        self.saved.renew(clock, || {
            let (invites, known) = (desk.preferences.servers.clone(), pilot.known_matches());
            Job::start(move |_| {
                let answers = look_up(&invites, &known, PATIENCE).into_iter();
                invites.into_iter().zip(answers.map(|answer| answer.map_err(|why| why.to_string()))).collect()
            })
        });
        if !desk.preferences.searches_lan {
            return self.lan = Survey::default();
        }
        let search = |_: &_| {
            search_lan(PATIENCE).map_or_else(|why| (Vec::new(), Some(why.to_string())), |found| (found, None))
        };
        self.lan.renew(clock, || Job::start(search));
    }

    fn add(&mut self, ui: &mut Ui<'_>, mut row: Rect, desk: &mut Desk) {
        let button = cut_right(&mut row, 90.0, GAP);
        ui.field(row, "Add a server", &mut self.address);
        ui.suggest(true);
        if ui.primary(button, "Add") {
            let invite = self.address.text().parse::<Invite>();
            self.error = invite.as_ref().err().map(ToString::to_string);
            if let Ok(invite) = invite {
                desk.preferences.save_server(invite);
                self.address.set("");
                (self.saved.job, self.saved.due, self.first) = (None, 0.0, 0);
            }
        }
    }

    /// Gives the server to join, and the one to forget.
    fn table(
        &mut self,
        ui: &mut Ui<'_>,
        mut rect: Rect,
        saved: &[Invite],
    ) -> (Option<Invite>, Option<Invite>) {
        let found = self.lan.latest.as_ref().map_or(&[][..], |lan| &lan.0);
        let entries = entries(saved, self.saved.latest.as_deref().unwrap_or_default(), found);
        let head = cut_top(&mut rect, 18.0, 4.0);
        cells(
            ui,
            head.with_max_x(head.right() - 95.0),
            [("SERVER", DIM), ("GAME", DIM), ("PLAYERS", DIM), ("PING", DIM)],
            12.0,
        );
        if entries.is_empty() {
            let words =
                if self.lan.job.is_some() && self.lan.latest.is_none() { "Searching…" } else { EMPTY };
            ui.text(rect.center(), Align2::CENTER_CENTER, words, 15.0, DIM);
        }
        let (mut chosen, mut forgotten) = (None, None);
        ui.list(rect, 52.0, entries.len(), &mut self.first, |ui, index, mut row| {
            let (entry, side) = (&entries[index], cut_right(&mut row, 90.0, GAP));
            if entry.show(ui, row) {
                chosen = Some(entry.invite.clone());
            }
            ui.suggest(true);
            if !entry.is_saved {
                ui.caption(side, "LAN", DIM);
            } else if ui.button(side, "Forget") {
                forgotten = Some(entry.invite.clone());
            }
        });
        (chosen, forgotten)
    }
}

/// A server that is both saved and found is listed once.
fn entries<'a>(
    saved: &'a [Invite],
    answers: &'a [(Invite, Result<Listing, String>)],
    found: &'a [Listing],
) -> Vec<Entry<'a>> {
    let answer =
        |invite: &Invite| answers.iter().find(|answer| answer.0 == *invite).map(|answer| answer.1.as_ref());
    let mut entries: Vec<_> =
        saved.iter().map(|invite| Entry { invite, answer: answer(invite), is_saved: true }).collect();
    let keys: Vec<_> = entries.iter().filter_map(|entry| Some(entry.answer?.ok()?.invite.key)).collect();
    let others = found.iter().filter(|listing| !keys.contains(&listing.invite.key));
    entries.extend(others.map(|listing| Entry {
        invite: &listing.invite,
        answer: Some(Ok(listing)),
        is_saved: false,
    }));
    entries
}

impl Entry<'_> {
    fn show(&self, ui: &mut Ui<'_>, rect: Rect) -> bool {
        let (address, response) = (self.invite.address(), ui.card(rect, &self.invite.address(), false, true));
        let (top, under) = rect.shrink2(vec2(0.0, 6.0)).split_top_bottom_at_fraction(0.55);
        let (name, players, ping, note) = match self.answer {
            Some(Ok(Listing { status, rtt, .. })) => {
                let bots = if status.bots > 0 { format!(" + {} bots", status.bots) } else { String::new() };
                let colour = [FRIEND, NOTE, FOE][(rtt.as_millis() as usize / 90).min(2)];
                let lock = if status.has_password { "  ·  password" } else { "" };
                let version =
                    (status.protocol != PROTOCOL).then(|| format!("  ·  needs Beltfire {}", status.version));
                let players = status.occupancy(" / ") + &bots;
                let net = status.peers.as_ref().map(|peers| format!("  ·  peer-to-peer on {}", peers.net));
                let note =
                    format!("{address}{}{lock}{}", net.unwrap_or_default(), version.unwrap_or_default());
                ((&status.name, TEXT), players, (format!("{} ms", rtt.as_millis()), colour), note)
            }
            answer => {
                let note = answer.and_then(Result::err).map_or("Asking…".into(), |why| sentence(why));
                ((&address, DIM), String::new(), (String::new(), DIM), note)
            }
        };
        let mode =
            self.answer.and_then(Result::ok).map_or(String::new(), |listing| sentence(&listing.status.mode));
        cells(ui, top, [(name.0, name.1), (&mode, TEXT), (&players, TEXT), (&ping.0, ping.1)], 16.0);
        ui.line_in(under.shrink2(vec2(14.0, 0.0)), &note, 12.0, DIM);
        ui.tell(&[name.0.as_str(), &players, &ping.0, &mode, &note].join("; "));
        response.clicked
    }
}

fn cells(ui: &Ui<'_>, row: Rect, [name, mode, players, ping]: [(&str, Color32); 4], size: f32) {
    let mut row = row.shrink2(vec2(14.0, 0.0));
    let places = [
        cut_right(&mut row, 76.0, 8.0),
        cut_right(&mut row, 170.0, 8.0),
        cut_right(&mut row, 84.0, 8.0),
        row,
    ];
    for (place, (words, colour)) in places.into_iter().zip([ping, players, mode, name]) {
        ui.line_in(place, words, size, colour);
    }
}
