//! The desktop's clipboard. Another program may be slow to hand its text over, so a thread asks.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

const WAITING: usize = 4;
/// No field holds more.
const MAX_CHARS: usize = 1_024;

type Answer = Result<String, String>;

/// The thread starts with the first use. It takes text to copy, or `None` to paste.
#[derive(Debug, Default)]
pub(crate) struct Clipboard(Option<(SyncSender<Option<String>>, Receiver<Answer>)>);

impl Clipboard {
    pub(crate) fn copy(&mut self, text: String) {
        self.ask(Some(text));
    }

    /// The text comes from [`poll`](Self::poll).
    pub(crate) fn paste(&mut self) {
        self.ask(None);
    }

    /// Pasted text, or what went wrong.
    pub(crate) fn poll(&self) -> Option<Answer> {
        self.0.as_ref()?.1.try_recv().ok()
    }

    fn ask(&mut self, errand: Option<String>) {
        let (errands, _) = self.0.get_or_insert_with(|| {
            let ((errands, asked), (answers, answered)) = (sync_channel(WAITING), sync_channel(WAITING));
            thread::spawn(move || serve(asked, &answers));
            (errands, answered)
        });
        _ = errands.try_send(errand);
    }
}

/// On X11, copied text lasts only as long as the clipboard that it was given to.
fn serve(errands: Receiver<Option<String>>, answers: &SyncSender<Answer>) {
    let mut clipboard = arboard::Clipboard::new();
    for errand in errands {
        let answer = match (&mut clipboard, errand) {
            (Err(error), _) => Some(Err(format!("There is no clipboard: {error}"))),
            (Ok(clipboard), Some(text)) => {
                clipboard.set_text(text).err().map(|error| Err(format!("Not copied: {error}")))
            }
            (Ok(clipboard), None) => Some(match clipboard.get_text() {
                Ok(text) => Ok(text.trim().chars().take(MAX_CHARS).collect()),
                Err(_) => Err("The clipboard has no text".to_owned()),
            }),
        };
        answer.into_iter().for_each(|answer| _ = answers.try_send(answer));
    }
}
