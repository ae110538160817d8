//! The command `scenario`.

use beltfire_net::overlay::Registry;
use clap::Args;

use super::{Failure, print};
use crate::Scenario as BuiltIn;

#[derive(Args)]
pub struct Scenario {
    /// The scenario to print
    name: Option<String>,
}

impl Scenario {
    pub(crate) fn run(self, registry: &Registry) -> Result<(), Failure> {
        let listed =
            BuiltIn::list().filter(|&(name, _)| self.name.as_ref().is_none_or(|wanted| wanted == name));
        let list: String = listed.map(|(name, about)| format!("{name:<10}{about}\n")).collect();
        let Some(name) = self.name else { return print(&list) };
        let toml = BuiltIn::keys(registry).write_toml(&BuiltIn::built_in(&name)?);
        print(&format!(
            "# {list}# Save this, change what you like, and run it with the command: sim FILE\n{toml}"
        ))
    }
}
