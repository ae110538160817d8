//! `beltfire settings`.

use std::path::PathBuf;

use beltfire_assembly::InputError;
use beltfire_host::config_folder;
use clap::Args;

use crate::failure::{Failure, print, remark};

#[derive(Args)]
pub(crate) struct Settings {
    /// A file to check in place of your own
    file: Option<PathBuf>,
}

impl Settings {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let path = match self.file {
            Some(file) if file.exists() => file,
            Some(file) => {
                return Err(InputError::new(&file.to_string_lossy(), "there is no such file").into());
            }
            None => {
                let path = config_folder().map_err(Failure::other)?.join(beltfire_client::SETTINGS_FILE);
                remark(&format!("Your settings are kept in {}", path.display()));
                path
            }
        };
        print(&beltfire_client::settings_text(&path)?)
    }
}
