//! How a command fails, and how it prints.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use beltfire_assembly::InputError;
use beltfire_assembly::keys::printable;

/// Why a command did not finish.
#[derive(Debug)]
pub enum Failure {
    /// The user can mend it by changing a flag or a file.
    Input(String),
    /// Anything else.
    Other(String),
}

impl Failure {
    /// Bad input.
    pub fn input(cause: impl ToString) -> Self {
        Self::Input(cause.to_string())
    }

    /// Any other failure.
    pub fn other(cause: impl ToString) -> Self {
        Self::Other(cause.to_string())
    }

    /// Prints it, and gives the exit status.
    pub fn report(self) -> ExitCode {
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
pub fn print(text: &str) -> Result<(), Failure> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::other(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a line that is not a result.
pub fn remark(line: &str) {
    _ = writeln!(io::stderr(), "{}", printable(line));
}
