//! The model of delay, and places in it by name.

use beltfire_net_sim::text::excerpt;
use beltfire_net_sim::{Latency, Matrix, MatrixError, Site};

use crate::files::Source;
use crate::keys::{Quoted, suggestion};
use crate::{Input, InputError, LatencySource, Settings};

/// How many names a message lists.
const LISTED: usize = 40;

pub(super) fn model(settings: &Settings, inputs: &mut Vec<Input>) -> Result<Latency, InputError> {
    let path = match &settings.latency {
        LatencySource::Geographic => return Ok(Latency::geographic(settings.seed)),
        LatencySource::Constant(round_trip) => return Ok(Latency::constant(*round_trip)),
        LatencySource::File(path) => path,
    };
    let choices = "a latency is a matrix file, a round trip such as `80ms`, or `geographic`";
    let file = Source::read(settings, "latency", path, Matrix::MAX_BYTES, choices)?;
    let matrix = Matrix::parse(&file.bytes, settings.latency_unit).map_err(|error| match error {
        MatrixError::UnitNeeded { likely, .. } | MatrixError::UnitNamed { named: likely } => {
            file.refuse(format!("{error} (--latency-unit {likely})"))
        }
        _ => file.refuse(error),
    })?;
    inputs.push(file.input(format!("Latency matrix: {}", matrix.summary())));
    Ok(Latency::matrix(matrix, settings.seed))
}

/// The place with that name. A number is a row's, from 1, unless the places have numbers for names.
pub(super) fn site(latency: &Latency, typed: &str) -> Result<Site, InputError> {
    let (places, wanted) = (latency.places(), folded(typed));
    let names: Vec<_> = places.iter().filter_map(|&(_, name)| name).collect();
    let named = |is_it: &dyn Fn(&str) -> bool| {
        Vec::from_iter(places.iter().filter(|place| place.1.is_some_and(is_it)))
    };
    let exact = named(&|name| name == typed);
    let matches = if exact.is_empty() { named(&|name| folded(name) == wanted) } else { exact };
    let row = typed.parse::<usize>().ok().filter(|_| names.iter().all(|name| name.parse::<usize>().is_err()));
    let (shown, count) = (Quoted(typed), places.len());
    let cause = match (&matches[..], row) {
        ([(site, _)], _) => return Ok(*site),
        ([], Some(row)) if (1..=count).contains(&row) => return Ok(places[row - 1].0),
        _ if places.is_empty() => {
            "with one round trip for all, every place is alike; use it with `geographic` or a matrix"
                .to_owned()
        }
        ([_, ..], _) => format!("{} hosts are called {shown}; give a row number, from 1", matches.len()),
        _ if row.is_some() || names.is_empty() => {
            format!("there is no host {shown}; give a row number, from 1 to {count}")
        }
        _ => {
            let listed = Vec::from_iter(names.iter().take(LISTED).map(|name| excerpt(name)));
            let more = if count > LISTED { ", …" } else { "" };
            format!(
                "there is no place {shown}; use central or one of {}{more}{}",
                listed.join(", "),
                suggestion(typed, &names)
            )
        }
    };
    Err(InputError::new("server_site", cause).about("server_site"))
}

/// `sao-paulo` is São Paulo.
fn folded(name: &str) -> String {
    let is_idle = |c: char| c.is_whitespace() || matches!(c, '-' | '_' | '\u{300}'..='\u{36f}');
    name.to_lowercase().replace(['ã', 'á'], "a").replace(is_idle, "")
}
