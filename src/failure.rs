//! How a command fails, and how it prints.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use beltfire_assembly::InputError;
use beltfire_assembly::keys::printable;

pub(crate) enum Failure {
    /// The user can mend it by changing a flag or a file.
    Input(InputError),
    Other(String),
}

impl Failure {
    pub(crate) fn other(cause: impl ToString) -> Self {
        Self::Other(cause.to_string())
    }

    pub(crate) fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Input(error) => (2, error.to_string()),
            Self::Other(message) => (1, message),
        };
        remark(&format!("error: {message}"));
        ExitCode::from(status)
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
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

/// Prints a line that is not a result.
pub(crate) fn remark(line: &str) {
    _ = writeln!(io::stderr(), "{}", printable(line));
}
