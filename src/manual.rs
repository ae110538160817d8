//! `beltfire completions` and `beltfire man`, which are made from the command line's own definition.

use std::path::PathBuf;

use clap::{Args, Command};
use clap_complete::Shell;

use crate::failure::{Failure, print};

#[derive(Args)]
#[command(
    after_help = "For bash: beltfire completions bash > ~/.local/share/bash-completion/completions/beltfire"
)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, mut command: Command) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "beltfire", &mut script);
        print(&String::from_utf8_lossy(&script))
    }
}

#[derive(Args)]
#[command(after_help = "To install the pages: beltfire man --out ~/.local/share/man/man1")]
pub(crate) struct Man {
    /// The folder for beltfire.1, beltfire-serve.1 and the rest; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Man {
    pub(crate) fn run(self, command: Command) -> Result<(), Failure> {
        let command = command.disable_help_subcommand(true);
        let Some(folder) = self.out else {
            let mut page = Vec::new();
            clap_mangen::Man::new(command).render(&mut page).map_err(Failure::other)?;
            return print(&String::from_utf8_lossy(&page));
        };
        let written =
            std::fs::create_dir_all(&folder).and_then(|()| clap_mangen::generate_to(command, &folder));
        written.map_err(|cause| Failure::input(format!("{}: cannot write there: {cause}", folder.display())))
    }
}
