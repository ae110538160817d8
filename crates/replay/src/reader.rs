//! Reading a replay, in order or from any time.

use std::fmt;
use std::io::{ErrorKind, Read, Seek, SeekFrom};
use std::ops::RangeInclusive;

use crate::block::{self, Head, Kind, MAX_CHUNKS};
use crate::codec::{self, Memory, Scanner};
use crate::{Error, Frame, Header, MAGIC, Mark, VERSION, is_replay};

/// Later marks are not listed.
const MAX_MARKS: usize = 1 << 20;

/// How a replay ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// With its match.
    Complete,
    /// The run was stopped early, and all of it is here.
    Interrupted,
    /// The recorder died, or is still at work, or the copy is not whole.
    CutShort,
    /// The head of the block at this byte is damaged, so nothing after it can be found.
    Damaged(u64),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Complete => write!(f, "it is complete"),
            Self::Interrupted => write!(f, "the run was interrupted, so it ends early"),
            Self::CutShort => write!(f, "it was cut short, and ends with its last whole chunk"),
            Self::Damaged(at) => {
                write!(f, "it is damaged at byte {at}, and ends with the last chunk before that")
            }
        }
    }
}

/// Where a block is.
#[derive(Clone, Copy, Debug)]
struct Entry {
    start: u64,
    body: u64,
    length: u32,
    crc: u32,
    ticks: [i64; 2],
}

/// An open replay, which has at least one chunk. Opening reads only the heads of its blocks.
#[derive(Debug)]
pub struct Reader<R> {
    input: R,
    header: Header,
    chunks: Vec<Entry>,
    marks: Vec<Mark>,
    ending: Ending,
}

impl<R: Read + Seek> Reader<R> {
    /// Finds the chunks, up to the last that is whole.
    pub fn open(mut input: R) -> Result<Self, Error> {
        let (size, mut start) = (input.seek(SeekFrom::End(0))?, Vec::new());
        input.rewind()?;
        input.by_ref().take(MAGIC.len() as u64 + 2).read_to_end(&mut start)?;
        match start[start.len().min(MAGIC.len())..] {
            _ if !is_replay(&start) => return Err(Error::NotAReplay),
            [low, high] if [low, high] == VERSION.to_le_bytes() => {}
            [low, high] => return Err(Error::Version(u16::from_le_bytes([low, high]))),
            _ => return Err(Error::Empty),
        }
        let (header, chunks, marks) = Default::default();
        let mut reader = Self { input, header, chunks, marks, ending: Ending::CutShort };
        reader.ending = reader.scan(start.len() as u64, size)?;
        match reader.ending {
            _ if !reader.chunks.is_empty() => Ok(reader),
            Ending::Damaged(at) => Err(Error::Damaged(at)),
            _ => Err(Error::Empty),
        }
    }

    fn scan(&mut self, first: u64, size: u64) -> Result<Ending, Error> {
        let mut start = first;
        loop {
            self.input.seek(SeekFrom::Start(start))?;
            let head = match Head::read(&mut self.input) {
                Ok(Some(head)) => head,
                Ok(None) => return Ok(Ending::Damaged(start)),
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(Ending::CutShort),
                Err(error) => return Err(error.into()),
            };
            let (body, Head { length, crc, ticks, .. }) = (start + head.size(), &head);
            let entry = Entry { start, body, length: *length, crc: *crc, ticks: *ticks };
            let is_next = self.chunks.last().is_none_or(|last| last.ticks[1] < ticks[0]);
            match (head.kind, start == first) {
                _ if body + u64::from(entry.length) > size => return Ok(Ending::CutShort),
                (Kind::Header, true) => {
                    let mut scanner = self.body(entry)?;
                    self.header = codec::header(&mut scanner, &Header::default());
                    scanner.is_done().then_some(()).ok_or(Error::Damaged(start))?;
                }
                (Kind::Chunk, false) if self.chunks.len() == MAX_CHUNKS => return Err(Error::TooLarge),
                (Kind::Chunk, false) if is_next => {
                    self.chunks.push(entry);
                    self.marks.extend(head.marks.iter().take(MAX_MARKS - self.marks.len()));
                }
                (Kind::End, false) => return Ok(Ending::Complete),
                (Kind::Interrupted, false) => return Ok(Ending::Interrupted),
                _ => return Ok(Ending::Damaged(start)),
            }
            start = body + u64::from(entry.length);
        }
    }

    fn body(&mut self, entry: Entry) -> Result<Scanner, Error> {
        let mut bytes = vec![0; entry.length as usize];
        self.input.seek(SeekFrom::Start(entry.body))?;
        self.input.read_exact(&mut bytes)?;
        let scanner = (block::crc(&bytes) == entry.crc).then(|| Scanner::inflate(&bytes));
        scanner.flatten().ok_or(Error::Damaged(entry.start))
    }

    /// The frames of a chunk, of which there is at least one. One damaged chunk does not harm the others.
    ///
    /// # Panics
    /// If `index` is not below [`Self::chunks`].
    pub fn chunk(&mut self, index: usize) -> Result<Vec<Frame>, Error> {
        let entry = self.chunks[index];
        let (mut scanner, mut memory, mut frames) = (self.body(entry)?, Memory::default(), Vec::new());
        let mut allowed = entry.ticks[0]..=entry.ticks[0];
        while !allowed.is_empty() {
            let frame = memory.frame(&mut scanner, &Frame::default());
            if scanner.is_spoilt() || !allowed.contains(&frame.tick) {
                return Err(Error::Damaged(entry.start));
            }
            allowed = frame.tick + 1..=entry.ticks[1];
            frames.push(frame);
        }
        scanner.is_done().then_some(frames).ok_or(Error::Damaged(entry.start))
    }

    /// Every frame in order, holding one chunk at a time. A damaged chunk gives an error in place of its frames.
    pub fn frames(&mut self) -> impl Iterator<Item = Result<Frame, Error>> {
        (0..self.chunks.len()).flat_map(|index| match self.chunk(index) {
            Ok(frames) => frames.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    }
}

impl<R> Reader<R> {
    /// What it is of.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// How it ends.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The ticks of its first and last frames.
    pub fn ticks(&self) -> RangeInclusive<i64> {
        self.chunks[0].ticks[0]..=self.chunks[self.chunks.len() - 1].ticks[1]
    }

    /// Its deaths and captures, in order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// How many chunks it has.
    pub fn chunks(&self) -> usize {
        self.chunks.len()
    }

    /// The last chunk that begins at or before a tick, or else the first.
    pub fn chunk_at(&self, tick: i64) -> usize {
        self.chunks.partition_point(|chunk| chunk.ticks[0] <= tick).saturating_sub(1)
    }
}
