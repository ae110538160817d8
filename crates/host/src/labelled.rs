//! Bytes kept as text, so that they survive being copied by hand: comment lines, then a label, the format's number
//! and the bytes in hexadecimal.

use beltfire_assembly::keys::decode;

pub(crate) const FORMAT: u32 = 1;

pub(crate) enum Unreadable {
    Damaged,
    Newer(u32),
}

pub(crate) fn text(comment: &str, label: &str, bytes: &[u8]) -> String {
    format!("{comment}\n{label} {FORMAT} {}\n", hex::encode(bytes))
}

pub(crate) fn parse(file: &[u8], label: &str) -> Result<Vec<u8>, Unreadable> {
    let text = decode(file).ok_or(Unreadable::Damaged)?;
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let mut words = lines.flat_map(str::split_whitespace);
    match words.next().filter(|&word| word == label).and(words.next()).map(str::parse) {
        Some(Ok(FORMAT)) => hex::decode(words.collect::<String>()).map_err(|_| Unreadable::Damaged),
        Some(Ok(format)) if format > FORMAT => Err(Unreadable::Newer(format)),
        _ => Err(Unreadable::Damaged),
    }
}
