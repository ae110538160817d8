//! The container: a signature, a version, and then blocks, each with a head that can be read without its body.

use std::io::{self, Read, Write};

use beltfire_game::{Team, ZoneId};

/// What every replay begins with. As in PNG's signature, a transfer as text shows in it.
pub const MAGIC: [u8; 8] = *b"\x89BFR\r\n\x1a\n";
/// The version of the format.
pub const VERSION: u16 = 1;

/// A chunk's frames are all within so many ticks.
pub(crate) const CHUNK_TICKS: i64 = 120;
/// Over three weeks of them.
pub(crate) const MAX_CHUNKS: usize = 1 << 20;
pub(crate) const MAX_TICK: i64 = 1 << 40;
/// The most bytes of a body, deflated or not.
pub(crate) const MAX_BODY: usize = 64 << 20;
/// The most marks of one chunk.
pub(crate) const MAX_MARKS: usize = 1024;

const HEAD: usize = 20;
const MARK: usize = 4;

/// Whether a file that begins with these bytes is a replay, of any version.
pub fn is_replay(start: &[u8]) -> bool {
    start.starts_with(&MAGIC)
}

/// A death or a capture, for a timeline. They are known without reading any frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The tick of the frame that has it.
    pub tick: i64,
    /// Where it happened.
    pub zone: ZoneId,
    /// The team that captured a point; `None` for a death.
    pub captor: Option<Team>,
}

impl Mark {
    /// Those of a frame.
    pub fn of(frame: &crate::Frame) -> impl Iterator<Item = Self> {
        frame.zones.iter().flat_map(move |zone| {
            zone.events.iter().filter_map(move |event| {
                let captor = match event.deed {
                    crate::Deed::Destroyed { .. } => None,
                    crate::Deed::Captured { team, .. } => Some(team),
                    _ => return None,
                };
                Some(Self { tick: frame.tick, zone: zone.id, captor })
            })
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Header,
    Chunk,
    /// The match was recorded to its end.
    End,
    /// The run was stopped early.
    Interrupted,
}

#[derive(Debug)]
pub(crate) struct Head {
    pub(crate) kind: Kind,
    /// The ticks of a chunk's first and last frames.
    pub(crate) ticks: [i64; 2],
    pub(crate) marks: Vec<Mark>,
    /// The body's length and checksum.
    pub(crate) length: u32,
    pub(crate) crc: u32,
}

pub(crate) fn crc(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// Writes a block at one go and flushes it, so that a crash leaves whole blocks and at most one part.
pub(crate) fn write(
    out: &mut impl Write,
    kind: Kind,
    ([first, last], marks): ([i64; 2], &[Mark]),
    body: &[u8],
) -> io::Result<()> {
    let mut bytes = vec![kind as u8, (last - first) as u8];
    bytes.extend((marks.len() as u16).to_le_bytes());
    bytes.extend(first.to_le_bytes());
    bytes.extend((body.len() as u32).to_le_bytes());
    bytes.extend(crc(body).to_le_bytes());
    // The first part has a checksum of its own, so that a damaged count is not taken for a file cut short.
    bytes.extend(crc(&bytes).to_le_bytes());
    for mark in marks {
        bytes.extend([(mark.tick - first) as u8, mark.captor.map_or(0, |team| 1 + team.index() as u8)]);
        bytes.extend(mark.zone.0.to_le_bytes());
    }
    bytes.extend(crc(&bytes[HEAD + 4..]).to_le_bytes());
    bytes.extend(body);
    out.write_all(&bytes)?;
    out.flush()
}

impl Head {
    /// Reads one, and gives `None` if it is damaged.
    pub(crate) fn read(input: &mut impl Read) -> io::Result<Option<Self>> {
        let Some(head) = checked(input, HEAD)? else { return Ok(None) };
        let number =
            |from: usize, to: usize| head[from..to].iter().rfold(0, |sum, &it| sum << 8 | u64::from(it));
        let kind = [Kind::Header, Kind::Chunk, Kind::End, Kind::Interrupted].get(usize::from(head[0]));
        let (span, count, first, length) = (number(1, 2) as i64, number(2, 4), number(4, 12), number(12, 16));
        let is_sound = span < CHUNK_TICKS
            && count <= MAX_MARKS as u64
            && first <= MAX_TICK as u64
            && length <= MAX_BODY as u64;
        let Some(&kind) = kind.filter(|_| is_sound) else { return Ok(None) };
        let Some(marks) = checked(input, count as usize * MARK)? else { return Ok(None) };
        let marks = marks.chunks_exact(MARK).map(|mark| Mark {
            tick: first as i64 + span.min(mark[0].into()),
            zone: ZoneId(u16::from_le_bytes([mark[2], mark[3]])),
            captor: mark[1].checked_sub(1).map(Team::from),
        });
        let (ticks, crc) = ([first as i64, first as i64 + span], number(16, 20) as u32);
        Ok(Some(Self { kind, ticks, marks: marks.collect(), length: length as u32, crc }))
    }

    /// How many bytes it takes.
    pub(crate) fn size(&self) -> u64 {
        (HEAD + 4 + self.marks.len() * MARK + 4) as u64
    }
}

/// So many bytes, if the checksum after them agrees.
fn checked(input: &mut impl Read, length: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = vec![0; length + 4];
    input.read_exact(&mut bytes)?;
    let sum = bytes.split_off(length);
    Ok((sum == crc(&bytes).to_le_bytes()).then_some(bytes))
}
