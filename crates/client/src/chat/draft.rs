//! The line that the pilot is writing. It is edited by graphemes, which is what a reader takes for characters.

use beltfire_game::{Scope, TextError, Words};
use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Left,
    Right,
    Start,
    End,
    EraseBack,
    EraseOn,
    EraseWord,
}

#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub(crate) scope: Scope,
    text: String,
    /// A byte offset.
    caret: usize,
    /// What an input method has not committed yet.
    composing: String,
}

impl Draft {
    pub(crate) fn new(scope: Scope) -> Self {
        Self { scope, ..Self::default() }
    }

    pub(crate) fn next_scope(&mut self) {
        self.scope = match self.scope {
            Scope::All => Scope::Team,
            Scope::Team => Scope::Party,
            _ => Scope::All,
        };
    }

    /// Takes as much as fits, less what a line may not hold.
    pub(crate) fn insert(&mut self, text: &str) {
        let is_allowed = |&c: &char| {
            !c.is_control() && !matches!(Words::new(c.encode_utf8(&mut [0; 4])), Err(TextError::Control(_)))
        };
        let allowed: String = text.chars().filter(is_allowed).collect();
        for grapheme in allowed.graphemes(true) {
            if grapheme.chars().count() > self.room() {
                break;
            }
            self.text.insert_str(self.caret, grapheme);
            self.caret += grapheme.len();
        }
    }

    pub(crate) fn compose(&mut self, text: &str) {
        self.composing = text.chars().filter(|c| !c.is_control()).take(Words::MAX_CHARS).collect();
    }

    pub(crate) fn edit(&mut self, edit: Edit) {
        let (before, after) = self.text.split_at(self.caret);
        let back = self.caret - before.graphemes(true).next_back().map_or(0, str::len);
        let on = self.caret + after.graphemes(true).next().map_or(0, str::len);
        let word = before.trim_end().trim_end_matches(|c: char| !c.is_whitespace()).len();
        let erased = match edit {
            Edit::Left => back..back,
            Edit::Right => on..on,
            Edit::Start => 0..0,
            Edit::End => self.text.len()..self.text.len(),
            Edit::EraseBack => back..self.caret,
            Edit::EraseOn => self.caret..on,
            Edit::EraseWord => word..self.caret,
        };
        self.caret = erased.start;
        self.text.replace_range(erased, "");
    }

    /// How many more characters fit.
    pub(crate) fn room(&self) -> usize {
        Words::MAX_CHARS - self.text.chars().count()
    }

    /// What is before the caret, what is being composed there, and what is after it.
    pub(crate) fn parts(&self) -> [&str; 3] {
        [&self.text[..self.caret], &self.composing, &self.text[self.caret..]]
    }

    /// What to send, unless it is blank.
    pub(crate) fn words(&self) -> Option<Words> {
        Words::new(&self.text).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(text: &str, edits: &[Edit]) -> String {
        let mut draft = Draft::default();
        draft.insert(text);
        edits.iter().for_each(|&edit| draft.edit(edit));
        draft.parts().join("|")
    }

    #[test]
    fn editing_goes_by_whole_graphemes() {
        use Edit::*;
        assert_eq!(after("hi 👩\u{200d}🚀", &[EraseBack]), "hi ||");
        assert_eq!(after("ne\u{301}e", &[Left, Left]), "n||e\u{301}e");
        assert_eq!(after("🇯🇵น้ำ!", &[Start, Left, EraseBack, EraseOn, Right]), "น้ำ||!");
        assert_eq!(after("take the point ", &[Start, End, Right, EraseOn, EraseWord]), "take the ||");
    }

    #[test]
    fn a_draft_is_blank_or_can_be_sent() {
        assert_eq!(after("a\u{1b}\r\n\u{202e}b", &[]), "ab||");
        let mut draft = Draft::default();
        draft.insert("  ");
        draft.compose("にほ");
        assert_eq!((draft.words(), draft.parts()), (None, ["  ", "にほ", ""]));
        draft.insert(&"星".repeat(Words::MAX_CHARS - 4));
        draft.insert("👩\u{200d}🚀x");
        assert_eq!(draft.room(), 2, "the three characters of one picture are not split");
        draft.insert("xyz");
        assert!(draft.words().unwrap().as_str().ends_with("星xy"));
    }
}
