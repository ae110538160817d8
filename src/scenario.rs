//! `beltfire scenario`.

use beltfire_lab::Scenario as BuiltIn;
use beltfire_net::overlay::Registry;
use clap::Args;

use crate::failure::{Failure, print};

#[derive(Args)]
pub(crate) struct Scenario {
    /// The scenario to print
    name: Option<String>,
}

impl Scenario {
    pub(crate) fn run(self, registry: &Registry) -> Result<(), Failure> {
        let listed = BuiltIn::BUILT_IN
            .iter()
            .filter(|&&(name, _)| self.name.as_ref().is_none_or(|wanted| wanted == name));
        let list: String = listed.map(|(name, about)| format!("{name}  {about}\n")).collect();
        let Some(name) = self.name else { return print(&list) };
        let toml = BuiltIn::keys(registry).write_toml(&BuiltIn::built_in(&name)?);
        print(&format!(
            "# {list}# Save this, change what you like, and run it with: beltfire sim FILE\n{toml}"
        ))
    }
}
