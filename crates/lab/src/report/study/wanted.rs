//! A plot that was asked for, checked against the study's plan.

use beltfire_assembly::keys::{Quoted, suggestion};

use super::data::Data;
use crate::report::figures;
use crate::report::page::{is_file_name, listed};
use crate::study::Wanted;

const MAX_NAME: usize = 64;

/// What tells points apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dimension {
    Factor(usize),
    /// Whatever the `*` in the figure's path matches.
    Star,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Across {
    Levels(Dimension),
    Figure(String),
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) name: String,
    pub(super) title: Option<String>,
    pub(super) x: Across,
    pub(super) y: String,
    /// With `None`, all else that varies.
    pub(super) by: Option<Vec<usize>>,
    /// Factors, and their levels that are kept.
    pub(super) only: Vec<(usize, Vec<usize>)>,
    /// Whether each axis is logarithmic, if that was said.
    pub(super) log: Option<[bool; 2]>,
}

impl Plan {
    /// A figure against something, with everything else left to the report.
    pub(super) fn new(name: &str, x: Dimension, y: &str) -> Self {
        let (name, x, y) = (name.to_owned(), Across::Levels(x), y.to_owned());
        Self { name, title: None, x, y, by: None, only: Vec::new(), log: None }
    }
}

/// The first factor that is a quantity and varies, or else the first that varies.
pub(super) fn main_factor(data: &Data) -> Option<usize> {
    let varied = || (0..data.factors.len()).filter(|&index| data.factors[index].levels.len() > 1);
    let first = (!data.factors.is_empty()).then_some(0);
    varied().find(|&index| data.factors[index].scale.is_some()).or(varied().next()).or(first)
}

/// A plan for each, or a message that names the plot and the cause.
pub(super) fn plans(all: &[Wanted], data: &Data) -> Vec<Result<Plan, String>> {
    let checked = |(index, wanted): (usize, &Wanted)| {
        let plan = if all[..index].iter().any(|other| other.name.eq_ignore_ascii_case(&wanted.name)) {
            Err("an earlier plot has the same name".to_owned())
        } else {
            plan(wanted, data)
        };
        plan.map_err(|cause| format!("plot {}: {cause}", Quoted(&wanted.name)))
    };
    all.iter().enumerate().map(checked).collect()
}

fn plan(wanted: &Wanted, data: &Data) -> Result<Plan, String> {
    if !is_file_name(&wanted.name) || wanted.name.len() > MAX_NAME {
        return Err(format!("its name is that of its files: up to {MAX_NAME} letters, digits, - and _"));
    }
    let names: Vec<_> = data.factors.iter().map(|factor| factor.name.as_str()).collect();
    let factor = |key: &str, name: &str| {
        names.iter().position(|known| *known == name).ok_or_else(|| {
            format!("{key} = {} is not varied{}", Quoted(name), hint(name, &names, "the factors are"))
        })
    };
    let y = figures::resolve(&wanted.y).map_err(|cause| format!("y = {cause}"))?;
    let x = match wanted.x.as_deref() {
        None | Some("*") if y.contains('*') => Across::Levels(Dimension::Star),
        None => {
            Across::Levels(Dimension::Factor(main_factor(data).ok_or("nothing is varied, so it needs an x")?))
        }
        Some(x) => match (factor("x", x), figures::resolve(x)) {
            (Ok(index), _) => Across::Levels(Dimension::Factor(index)),
            (_, Ok(path)) if path.contains('*') && !y.contains('*') => {
                return Err("x has a `*`, and y none".into());
            }
            (_, Ok(path)) => Across::Figure(path),
            (_, Err(cause)) if x.contains('.') && suggestion(x, &names).is_empty() => {
                return Err(format!("x = {cause}"));
            }
            (Err(cause), _) => return Err(cause),
        },
    };
    let by = wanted.by.as_ref().map(|by| {
        by.iter().filter(|name| *name != "*").map(|name| factor("by", name)).collect::<Result<Vec<_>, _>>()
    });
    let mut only = Vec::new();
    for (name, texts) in &wanted.only {
        let index = factor("only", name)?;
        let levels: Vec<_> = data.factors[index].levels.iter().map(String::as_str).collect();
        let level = |text: &String| {
            let absent =
                || format!("no run has {name} = {}{}", Quoted(text), hint(text, &levels, "there are"));
            data.factors[index].level_of(text).ok_or_else(absent)
        };
        only.push((index, texts.iter().map(level).collect::<Result<_, _>>()?));
    }
    let log = match wanted.log.as_deref() {
        None => None,
        Some(axes @ ("x" | "y" | "xy" | "none")) => Some([axes.contains('x'), axes.contains('y')]),
        Some(other) => return Err(format!("log = {}: use x, y, xy or none", Quoted(other))),
    };
    Ok(Plan { name: wanted.name.clone(), title: wanted.title.clone(), x, y, by: by.transpose()?, only, log })
}

fn hint(typed: &str, names: &[&str], start: &str) -> String {
    let near = suggestion(typed, names);
    let some: Vec<_> = names.iter().take(12).map(|name| Quoted(name).to_string()).collect();
    if near.is_empty() && !some.is_empty() { format!("; {start} {}", listed(&some)) } else { near }
}
