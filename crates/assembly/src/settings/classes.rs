//! The keys of the classes of host.

use super::links::{capacity, delay};
use super::table::MAX_PLAYERS;
use super::{Amount, Class, Settings};
use crate::keys::units::{share, whole};
use crate::keys::{Form, Key, Quoted};

/// The list of classes and their amounts.
pub(super) fn form() -> Form<Vec<(Class, Amount)>> {
    let item = |(class, amount): &(Class, Amount)| match amount {
        Amount::Count(count) => format!("{} {count}", class.name()),
        Amount::Share(part) => format!("{} {}", class.name(), share().text(part)),
    };
    let write = move |classes: &Vec<_>| match &classes[..] {
        [] => "none".to_owned(),
        _ => classes.iter().map(item).collect::<Vec<_>>().join("; "),
    };
    Form::new(write, read)
}

fn read(text: &str) -> Result<Vec<(Class, Amount)>, String> {
    let (mut classes, mut total) = (Vec::<(Class, Amount)>::new(), 0.0);
    for item in text.split([';', ',']).map(str::trim).filter(|&item| !item.is_empty() && item != "none") {
        let (class, amount) = read_item(item)?;
        if classes.iter().any(|earlier| earlier.0 == class) {
            return Err(format!("{} is given twice", class.name()));
        } else if let Amount::Share(part) = amount {
            total += part;
        }
        classes.push((class, amount));
    }
    if total > 1.0 + 1e-9 {
        return Err(format!("the shares add up to {}, which is over 100%", share().text(&total)));
    }
    Ok(classes)
}

fn read_item(item: &str) -> Result<(Class, Amount), String> {
    let blame = |part: &str, cause| format!("{}: {cause}", Quoted(part));
    let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let Some((name, amount)) = item.split_once(char::is_whitespace).filter(|_| !is_number(item)) else {
        let cause = "a class is like `mobile 20%` or `mobile 1`, and a decimal mark is a point";
        return Err(blame(item, cause.to_owned()));
    };
    if name == Class::OTHER {
        return Err(format!("leave `{name}` out; it is whoever is in none of the classes"));
    }
    let class = Form::choice(Class::ALL.map(|class| (class.name(), class)));
    let class = class.read(name).map_err(|cause| blame(name, cause))?;
    let read = if amount.trim().bytes().all(|byte| byte.is_ascii_digit()) {
        whole(0..=MAX_PLAYERS).read(amount).map(Amount::Count)
    } else {
        share().read(amount).map(Amount::Share)
    };
    Ok((class, read.map_err(|cause| blame(amount, cause))?))
}

pub(super) fn keys() -> impl Iterator<Item = Key<Settings>> {
    Class::ALL.into_iter().flat_map(line_keys)
}

fn line_keys(class: Class) -> [Key<Settings>; 7] {
    let (names, index) = (class.names(), class as usize);
    let help = |text: &str| text.replace("{}", &format!("a {} line", names.class));
    macro_rules! field {
        ($name:ident, $($field:ident).+, $form:expr, $help:literal) => {
            Key::new(
                names.$name,
                &help($help),
                $form,
                move |it: &Settings| it.lines[index].$($field).+,
                move |it, value| it.lines[index].$($field).+ = value,
            )
        };
    }
    [
        Key::new(
            names.uplink,
            &help("The rate at which {} sends, a Mahimahi trace file, or unlimited."),
            capacity(),
            move |it: &Settings| (it.lines[index].access.up_bytes_per_s, it.lines[index].traces.up.clone()),
            move |it, value| (it.lines[index].access.up_bytes_per_s, it.lines[index].traces.up) = value,
        ),
        Key::new(
            names.downlink,
            &help("The rate at which {} receives, a Mahimahi trace file, or unlimited."),
            capacity(),
            move |it: &Settings| {
                (it.lines[index].access.down_bytes_per_s, it.lines[index].traces.down.clone())
            },
            move |it, value| (it.lines[index].access.down_bytes_per_s, it.lines[index].traces.down) = value,
        ),
        field!(queue, access.queue, delay(), "The length of the queues of {}."),
        field!(delay, delay, delay(), "What {} adds to every round trip."),
        field!(
            jitter,
            jitter,
            delay(),
            "The most that {} delays a packet by at random, each way, on top of jitter."
        ),
        field!(loss, loss, share(), "The share of packets that {} loses, each way, on top of loss."),
        field!(
            loss_burst,
            loss_burst,
            delay(),
            "The mean length of the bad spells in which {} loses them, or 0."
        ),
    ]
}
