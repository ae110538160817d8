//! How a command fails, and how it prints.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use beltfire_assembly::InputError;
use beltfire_assembly::keys::printable;
use serde_json::Value;

pub(crate) enum Failure {
    /// The user can mend it by changing a flag or a file.
    Input(String),
    Other(String),
}

impl Failure {
    pub(crate) fn input(cause: impl ToString) -> Self {
        Self::Input(cause.to_string())
    }

    pub(crate) fn other(cause: impl ToString) -> Self {
        Self::Other(cause.to_string())
    }

    pub(crate) fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Input(message) => (2, message),
            Self::Other(message) => (1, message),
        };
        remark(&format!("error: {message}"));
        ExitCode::from(status)
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::input(error)
    }
}

/// Prints results. A reader that has seen enough, such as `head`, is no failure.
pub(crate) fn print(text: &str) -> Result<(), Failure> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::other(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a JSON object, with the version of its format first.
pub(crate) fn print_json(object: Value) -> Result<(), Failure> {
    let fields = object.as_object().cloned().unwrap_or_default();
    let versioned: Value = [("format".to_owned(), 1.into())].into_iter().chain(fields).collect();
    print(&format!("{versioned:#}\n"))
}

/// Prints a line that is not a result.
pub(crate) fn remark(line: &str) {
    _ = writeln!(io::stderr(), "{}", printable(line));
}
