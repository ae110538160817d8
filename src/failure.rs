//! How a command fails, and how it prints.

use std::process::ExitCode;

use beltfire_assembly::InputError;
use beltfire_lab::cli;
pub(crate) use beltfire_lab::cli::remark;
use serde_json::Value;

/// The laboratory's kind of failure, under a name that the other commands can convert their errors to.
pub(crate) struct Failure(pub(crate) cli::Failure);

impl Failure {
    /// The user can mend it by changing a flag or a file.
    pub(crate) fn input(cause: impl ToString) -> Self {
        Self(cli::Failure::input(cause))
    }

    pub(crate) fn other(cause: impl ToString) -> Self {
        Self(cli::Failure::other(cause))
    }

    pub(crate) fn report(self) -> ExitCode {
        self.0.report()
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::input(error)
    }
}

/// Prints results.
pub(crate) fn print(text: &str) -> Result<(), Failure> {
    cli::print(text).map_err(Failure)
}

/// Prints a JSON object, with the version of its format first.
pub(crate) fn print_json(object: Value) -> Result<(), Failure> {
    let fields = object.as_object().cloned().unwrap_or_default();
    let versioned: Value = [("format".to_owned(), 1.into())].into_iter().chain(fields).collect();
    print(&format!("{versioned:#}\n"))
}
