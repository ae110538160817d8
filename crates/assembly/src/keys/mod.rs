//! Settings by name. One table of [`Key`]s serves TOML files, the command line, printed examples and results,
//! so a setting is spelled and checked the same way everywhere.

mod document;
mod text;
pub mod units;

use std::ops::RangeInclusive;

pub use document::{Origins, decode, flatten};
use serde_json::{Map, Value};
pub use text::{Quoted, printable, suggestion};

use crate::InputError;

type Getter<T> = Box<dyn Fn(&T) -> Value>;
type Setter<T> = Box<dyn Fn(&mut T, &str) -> Result<(), String>>;

/// One setting of a `T`.
pub struct Key<T> {
    name: &'static str,
    help: String,
    is_secret: bool,
    get: Getter<T>,
    set: Setter<T>,
}

/// How a value of some type is written and read. A reader's error says what is expected.
pub struct Form<V> {
    write: Box<dyn Fn(&V) -> Value>,
    read: Box<Reader<V>>,
}

type Reader<V> = dyn Fn(&str) -> Result<V, String>;

impl<V> Form<V> {
    /// A form from its two directions.
    pub fn new<W: Into<Value>>(
        write: impl Fn(&V) -> W + 'static,
        read: impl Fn(&str) -> Result<V, String> + 'static,
    ) -> Self {
        Self { write: Box::new(move |value| write(value).into()), read: Box::new(read) }
    }

    /// Reads a value.
    pub fn read(&self, text: &str) -> Result<V, String> {
        (self.read)(text.trim())
    }

    /// Writes a value as a person would type it.
    pub fn text(&self, value: &V) -> String {
        plain((self.write)(value))
    }
}

impl<V: 'static> Form<V> {
    /// One of a few names.
    pub fn choice<N: AsRef<str> + Clone + 'static>(choices: impl IntoIterator<Item = (N, V)>) -> Self
    where
        V: Clone + PartialEq,
    {
        let choices: Vec<_> = choices.into_iter().collect();
        let names = choices.clone();
        Self::new(
            move |value| {
                names.iter().find(|choice| choice.1 == *value).map(|choice| choice.0.as_ref().to_owned())
            },
            move |text| match choices.iter().find(|choice| choice.0.as_ref().eq_ignore_ascii_case(text)) {
                Some(choice) => Ok(choice.1.clone()),
                None => {
                    let names: Vec<_> = choices.iter().map(|choice| choice.0.as_ref()).collect();
                    Err(format!("use one of {}{}", names.join(", "), text::suggestion(text, &names)))
                }
            },
        )
    }

    /// The same, refusing what is outside `range`.
    pub fn within(self, range: RangeInclusive<V>) -> Self
    where
        V: PartialOrd,
    {
        let complaint = format!("it must be from {} to {}", self.text(range.start()), self.text(range.end()));
        let Self { write, read } = self;
        let check = move |text: &str| {
            Some(read(text)?).filter(|value| range.contains(value)).ok_or(complaint.clone())
        };
        Self { write, read: Box::new(check) }
    }

    /// The same, for values that are held as another type.
    pub fn map<U>(self, from: impl Fn(&U) -> V + 'static, into: impl Fn(V) -> U + 'static) -> Form<U> {
        let Self { write, read } = self;
        Form::new(move |value| write(&from(value)), move |text| read(text).map(&into))
    }

    /// The same, with a word for no value.
    pub fn or(self, word: &'static str) -> Form<Option<V>> {
        let Self { write, read } = self;
        Form::new(
            move |value: &Option<V>| value.as_ref().map_or(word.into(), &write),
            move |text| {
                if text == word {
                    Ok(None)
                } else {
                    read(text).map(Some).map_err(|cause| {
                        format!("{cause}{} use {word}", if cause.ends_with('?') { " Or" } else { "; or" })
                    })
                }
            },
        )
    }
}

impl<T: 'static> Key<T> {
    /// A key for the value that `get` and `set` reach.
    pub fn new<V: 'static>(
        name: &'static str,
        help: &str,
        form: Form<V>,
        get: impl Fn(&T) -> V + 'static,
        set: impl Fn(&mut T, V) + 'static,
    ) -> Self {
        let Form { write, read } = form;
        Self {
            name,
            help: help.to_owned(),
            is_secret: false,
            get: Box::new(move |target| write(&get(target))),
            set: Box::new(move |target, text| read(text.trim()).map(|value| set(target, value))),
        }
    }

    /// What it is called.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The same key, whose value no message repeats. Its form should not write the value either.
    pub fn secret(self) -> Self {
        Self { is_secret: true, ..self }
    }

    /// The same key, for something that holds a `T`.
    pub fn inside<U>(self, part: fn(&U) -> &T, part_mut: fn(&mut U) -> &mut T) -> Key<U>
    where
        U: 'static,
    {
        let Self { name, help, is_secret, get, set } = self;
        Key {
            name,
            help,
            is_secret,
            get: Box::new(move |whole| get(part(whole))),
            set: Box::new(move |whole, text| set(part_mut(whole), text)),
        }
    }
}

/// Makes a [`Key`] for a field: `key!(Target, "name", path.to.field, form, "help")`.
#[macro_export]
macro_rules! key {
    ($target:ty, $name:literal, $($field:ident).+, $form:expr, $help:expr) => {
        $crate::keys::Key::new(
            $name,
            $help,
            $form,
            |target: &$target| ::std::clone::Clone::clone(&target.$($field).+),
            |target, value| target.$($field).+ = value,
        )
    };
}

/// All the settings of a `T`.
pub struct Keys<T>(pub Vec<Key<T>>);

impl<T> Keys<T> {
    /// Sets one key from text. `origin` names where the text came from, such as a flag.
    pub fn set(&self, target: &mut T, name: &str, text: &str, origin: &str) -> Result<(), InputError> {
        let Some(key) = self.0.iter().find(|key| key.name == name) else {
            let names: Vec<_> = self.0.iter().map(|key| key.name).collect();
            let cause = format!("there is no key {}{}", Quoted(name), text::suggestion(name, &names));
            return Err(InputError::new(origin, cause));
        };
        let shown = || if key.is_secret { "that".to_owned() } else { Quoted(text).to_string() };
        let refuse = |cause| InputError::new(origin, format!("`{name}` cannot be {}: {cause}", shown()));
        (key.set)(target, text).map_err(refuse)
    }

    /// Sets one key from `KEY=VALUE`. The value may be bare, or quoted or listed as in a file.
    pub fn assign(&self, target: &mut T, assignment: &str, origin: &str) -> Result<(), InputError> {
        let shown = Quoted(self.secret_in(assignment).unwrap_or(assignment));
        let malformed = || InputError::new(origin, format!("{shown} is not of the form KEY=VALUE"));
        let (name, text) = assignment.split_once('=').ok_or_else(malformed)?;
        self.set(target, name.trim(), document::unquoted(text.trim()).as_deref().unwrap_or(text), origin)
    }

    /// Whether each of these values is one that its key accepts. A program may have set a field to anything.
    pub fn check<'a>(
        &self,
        values: impl IntoIterator<Item = (&'a String, &'a Value)>,
        origin: &str,
    ) -> Result<(), InputError>
    where
        T: Default,
    {
        let mut scratch = T::default();
        values
            .into_iter()
            .try_for_each(|(name, value)| self.set(&mut scratch, name, &plain(value.clone()), origin))
    }

    /// The secret key that some text seems to set.
    fn secret_in(&self, text: &str) -> Option<&'static str> {
        let secrets = self.0.iter().filter(|key| key.is_secret);
        secrets.map(|key| key.name).find(|name| text.to_lowercase().contains(name))
    }

    /// One key's value, as a person would type it.
    pub fn text(&self, target: &T, name: &str) -> Option<String> {
        self.0.iter().find(|key| key.name == name).map(|key| plain((key.get)(target)))
    }

    /// Every key's value.
    pub fn values(&self, target: &T) -> Map<String, Value> {
        self.0.iter().map(|key| (key.name.to_owned(), (key.get)(target))).collect()
    }
}

/// A value without the quotes that JSON puts around text.
pub fn plain(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}
