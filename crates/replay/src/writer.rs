//! Writing a replay.

use std::io::Write;

use crate::block::{self, CHUNK_TICKS, Kind, MAX_CHUNKS, MAX_MARKS, MAX_TICK};
use crate::codec::{self, Memory, Pen};
use crate::{Error, Frame, Header, MAGIC, Mark, VERSION};

/// A chunk is closed early once it has so many bytes before deflating.
const FULL: usize = 4 << 20;

/// Gathers frames into chunks of two seconds, and writes and flushes each when it is whole.
///
/// After an error it must not be used again. What it has written by then can be read.
pub struct Writer<W> {
    out: W,
    chunk: Option<Chunk>,
    chunks: usize,
    next_tick: i64,
}

#[derive(Default)]
struct Chunk {
    ticks: [i64; 2],
    marks: Vec<Mark>,
    records: usize,
    pen: Pen,
    memory: Memory,
}

impl<W: Write> Writer<W> {
    /// Starts a replay.
    pub fn new(mut out: W, header: &Header) -> Result<Self, Error> {
        let mut pen = Pen::default();
        codec::header(&mut pen, header);
        out.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
        block::write(&mut out, Kind::Header, ([0; 2], &[]), &pen.deflate()?)?;
        Ok(Self { out, chunk: None, chunks: 0, next_tick: 0 })
    }

    /// Adds a frame, which must be later than the last.
    pub fn push(&mut self, frame: &Frame) -> Result<(), Error> {
        let records = frame.records();
        if frame.tick < self.next_tick {
            return Err(Error::OutOfOrder);
        } else if records > Frame::MAX_RECORDS || frame.tick > MAX_TICK {
            return Err(Error::TooLarge);
        }
        self.next_tick = frame.tick + 1;
        if self.chunk.as_ref().is_some_and(|chunk| {
            frame.tick - chunk.ticks[0] >= CHUNK_TICKS
                || chunk.records + records > codec::MAX_RECORDS
                || chunk.pen.len() > FULL
        }) {
            self.seal()?;
        }
        let chunk = self.chunk.get_or_insert_with(|| Chunk { ticks: [frame.tick; 2], ..Chunk::default() });
        (chunk.ticks[1], chunk.records) = (frame.tick, chunk.records + records);
        chunk.marks.extend(Mark::of(frame).take(MAX_MARKS - chunk.marks.len()));
        chunk.memory.frame(&mut chunk.pen, frame);
        Ok(())
    }

    /// Writes the last chunk and the mark of the end, which says whether the run was stopped early.
    pub fn finish(mut self, is_interrupted: bool) -> Result<W, Error> {
        self.seal()?;
        let kind = if is_interrupted { Kind::Interrupted } else { Kind::End };
        block::write(&mut self.out, kind, ([0; 2], &[]), &[])?;
        Ok(self.out)
    }

    fn seal(&mut self) -> Result<(), Error> {
        let Some(Chunk { ticks, marks, pen, .. }) = self.chunk.take() else { return Ok(()) };
        self.chunks += 1;
        if self.chunks > MAX_CHUNKS {
            return Err(Error::TooLarge);
        }
        Ok(block::write(&mut self.out, Kind::Chunk, (ticks, &marks), &pen.deflate()?)?)
    }
}
