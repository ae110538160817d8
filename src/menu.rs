//! `beltfire` with no command.

use beltfire_client::Page;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::failure::Failure;
use crate::picture::Picture;

#[derive(Args)]
pub(crate) struct Menu {
    /// The page that the menu opens on
    #[arg(long, default_value = Page::default().name(), value_parser = pages())]
    page: Page,
    #[command(flatten)]
    picture: Picture,
}

impl Menu {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let mut options = self.picture.options();
        options.page = self.page;
        self.picture.show(None, options)
    }
}

fn pages() -> impl TypedValueParser<Value = Page> {
    let named = |name: String| Page::MENU.into_iter().find(|page| page.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Page::MENU.map(Page::name)).map(named)
}
