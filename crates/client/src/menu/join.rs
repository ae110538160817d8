//! Joining a server or a peer by its invite or address.

use beltfire_host::Invite;
use beltfire_net::Key;
use egui::vec2;

use super::boarding::{Attempt, Snag};
use super::pilot::PilotName;
use super::{Context, GAP, ROW, Step, sentence, way_back};
use crate::hud::pen::{DIM, FOE, TEXT};
use crate::ui::{Field, Ui, cut_right, cut_top};

const ADVICE: &str = "Paste the invite of a server, or of anyone in a peer-to-peer match, or type HOST or HOST:PORT. \
                      What you join is saved under Servers.";
const WARNING: &str = "This server has a different key than when you last joined it. Its host may have set it up \
                       afresh. Or someone is posing as it, and would see the password and your chat; neither has been \
                       sent. Ask the host which key is right: it is in the invite, before the @.";

pub(super) struct Form {
    address: Field,
    password: Field,
    attempt: Option<Attempt>,
    snag: Option<Snag>,
    wants_pasted: bool,
    /// Where the last peer-to-peer match was joined. It is read when it is first needed.
    last: Option<Option<Invite>>,
}

impl Default for Form {
    fn default() -> Self {
        let (address, password) = (Field::new("", "Invite or address"), Field::secret("If it has one"));
        Self { address, password, attempt: None, snag: None, wants_pasted: false, last: None }
    }
}

impl Form {
    pub(super) fn take_pasted(&mut self, text: String) -> Option<String> {
        if !std::mem::take(&mut self.wants_pasted) {
            return Some(text);
        }
        self.aim_at(&text);
        None
    }

    pub(super) fn forget_last(&mut self) {
        self.last = None;
    }

    /// Fills the form in, and starts.
    pub(super) fn join(&mut self, invite: &Invite, pilot: &PilotName) {
        self.aim_at(&invite.to_string());
        self.start(pilot, None);
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        context: &mut Context<'_>,
        pilot: &mut PilotName,
    ) -> Option<Step> {
        if let Some(attempt) = &mut self.attempt {
            let outcome = attempt.show(ui)?;
            self.attempt = None;
            let choice = outcome.map_err(|snag| self.snag = Some(snag)).ok()?;
            self.address
                .text()
                .parse()
                .into_iter()
                .for_each(|invite| context.desk.preferences.save_server(invite));
            return Some(Step::Choose(choice));
        }
        if let Some(Snag::ChangedKey { known, answered }) = self.snag {
            self.ask_about_key(ui, [known, answered], pilot);
            return None;
        }
        let mut inside = ui.sheet("JOIN A MATCH", vec2(720.0, 372.0));
        let (mut buttons, is_back) = way_back(ui, &mut inside, "Back");
        let mut first = cut_top(&mut inside, ROW, GAP);
        let paste = cut_right(&mut first, 90.0, GAP);
        self.wants_pasted &= !ui.field(first, "Address", &mut self.address);
        ui.suggest(self.address.text().is_empty() || matches!(self.snag, Some(Snag::Failed(_))));
        if ui.button(paste, "Paste") {
            self.wants_pasted = true;
            context.clipboard.paste();
        }
        pilot.show(ui, cut_top(&mut inside, ROW, GAP));
        ui.field(cut_top(&mut inside, ROW, 12.0), "Password", &mut self.password);
        ui.suggest(matches!(self.snag, Some(Snag::NeedsPassword(_))));
        let (words, colour) = self.error().map_or((ADVICE, DIM), |error| (error, FOE));
        ui.paragraph(inside, &sentence(words), 14.0, colour);
        if ui.primary(cut_right(&mut buttons, 170.0, 10.0), "Join") {
            self.start(pilot, None);
        }
        if let Some(last) = self.last.get_or_insert_with(|| pilot.known_matches().latest().cloned()).clone()
            && ui.button(cut_right(&mut buttons, 270.0, 0.0), "Rejoin last peer match")
        {
            self.join(&last, pilot);
        }
        is_back.then_some(Step::Back)
    }

    pub(super) fn error(&self) -> Option<&str> {
        match self.snag.as_ref()? {
            Snag::Failed(error) => Some(error),
            Snag::NeedsPassword(why) => Some(why),
            Snag::ChangedKey { .. } | Snag::Cancelled => None,
        }
    }

    /// One server's password is not for another.
    fn aim_at(&mut self, address: &str) {
        if address != self.address.text() {
            self.address.set(address);
            self.password.set("");
        }
        self.snag = None;
    }

    fn start(&mut self, pilot: &PilotName, trusted: Option<Key>) {
        let invite = self.address.text().parse::<Invite>().map_err(|error| error.to_string());
        match invite
            .and_then(|invite| Ok(Attempt::join(pilot.open()?, invite, self.password.text(), trusted)))
        {
            Ok(attempt) => (self.attempt, self.snag) = (Some(attempt), None),
            Err(error) => self.snag = Some(Snag::Failed(error)),
        }
    }

    /// The focus starts on the answer that sends nothing.
    fn ask_about_key(&mut self, ui: &mut Ui<'_>, [known, answered]: [Key; 2], pilot: &PilotName) {
        let mut inside = ui.sheet("THE SERVER'S KEY HAS CHANGED", vec2(720.0, 350.0));
        let (mut buttons, is_back) = way_back(ui, &mut inside, "Cancel");
        inside.min.y += ui.paragraph(inside, WARNING, 15.0, TEXT) + 14.0;
        ui.paragraph(inside, &format!("Before:  {known}\nNow:  {answered}"), 13.0, DIM);
        let trusts = ui.button(cut_right(&mut buttons, 240.0, 0.0), "Trust the new key");
        if trusts {
            self.start(pilot, Some(answered));
        } else if is_back {
            self.snag = None;
        }
        if trusts || is_back {
            ui.refocus();
        }
    }
}
