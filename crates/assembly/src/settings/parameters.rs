//! The overlays' parameters as keys.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_net::overlay::{Parameter, Quantity, Registry};
use serde_json::Value;

use crate::keys::units::{duration, flag, whole};
use crate::keys::{Form, Key};
use crate::{Class, Settings};

/// A dot sets an overlay's keys apart from all others but a mode's and a class's. What remains is a bare key in TOML.
pub(crate) fn is_well_named(parameter: &Parameter) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    };
    parameter.name.split_once('.').is_some_and(|(group, name)| {
        let mut taken = ["cavern", "planets"].into_iter().chain(Class::ALL.map(Class::name));
        is_word(group) && !taken.any(|taken| taken == group) && is_word(name)
    })
}

/// One key for each name, however many overlays declare it.
pub(crate) fn keys(registry: &Registry) -> Vec<Key<Settings>> {
    let mut declared = BTreeMap::<_, Vec<_>>::new();
    for design in registry.designs() {
        for parameter in design.parameters.iter().filter(|parameter| is_well_named(parameter)) {
            declared.entry(parameter.name).or_default().push((design.name, parameter));
        }
    }
    declared.values().map(|declarations| key(declarations)).collect()
}

fn key(declarations: &[(&str, &Parameter)]) -> Key<Settings> {
    let mut shared = declarations[0].1.clone();
    for (_, Parameter { range, .. }) in declarations {
        shared.range = shared.range.start().max(*range.start())..=shared.range.end().min(*range.end());
    }
    let (name, default, form) = (shared.name, shared.default, form(&shared));
    let get = move |settings: &Settings| settings.parameters.get(name).copied();
    let set = move |settings: &mut Settings, value: Option<f64>| {
        settings.parameters.remove(name);
        settings.parameters.extend(value.map(|value| (name.to_owned(), value)));
    };
    if declarations.iter().all(|(_, parameter)| parameter.default == default) {
        let set =
            move |settings: &mut Settings, value| set(settings, Some(value).filter(|_| value != default));
        return Key::new(name, shared.help, form, move |settings| get(settings).unwrap_or(default), set);
    }
    let defaults: Vec<_> = declarations
        .iter()
        .map(|(net, parameter)| format!("{} on {net}", form.text(&parameter.default)))
        .collect();
    Key::new(name, &format!("{}\nauto is {}.", shared.help, defaults.join(", ")), form.or("auto"), get, set)
}

fn form(parameter: &Parameter) -> Form<f64> {
    let (least, most) = (*parameter.range.start(), *parameter.range.end());
    let span = |seconds: f64| Duration::from_micros((seconds * 1e6).round() as u64);
    match parameter.quantity {
        Quantity::Count => whole(least as u32..=most as u32).map(|&count| count as u32, f64::from),
        Quantity::Switch => flag().map(|&value| value != 0.0, f64::from),
        Quantity::Seconds => (duration().within(span(least)..=span(most)))
            .map(move |&seconds| span(seconds), |span| span.as_micros() as f64 / 1e6),
        _ => Form::new(
            |&number: &f64| if number.is_finite() { number.into() } else { Value::from(number.to_string()) },
            |text| text.parse().map_err(|_| "it must be a number".to_owned()),
        )
        .within(least..=most),
    }
}
