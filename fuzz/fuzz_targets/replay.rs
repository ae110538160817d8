//! Any bytes as a replay, and as the columns of a chunk whose checksums are good.

#![no_main]

use std::io::{Cursor, Write};

use beltfire_replay::{Header, Reader, Writer};
use flate2::write::DeflateEncoder;

fn crc(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn read(bytes: &[u8]) {
    if let Ok(mut reader) = Reader::open(Cursor::new(bytes)) {
        let ticks = reader.ticks();
        assert!(reader.frames().flatten().all(|frame| ticks.contains(&frame.tick)));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes);
    let (mut file, mut body) = (Vec::new(), Vec::new());
    Writer::new(&mut file, &Header::default()).unwrap();
    for column in bytes.splitn(9, |&byte| byte == 0x7e) {
        let mut encoder = DeflateEncoder::new(Vec::new(), flate2::Compression::none());
        encoder.write_all(column).unwrap();
        let column = encoder.finish().unwrap();
        body.extend((column.len() as u32).to_le_bytes().into_iter().chain(column));
    }
    // A chunk from tick 0 to 3, with no marks.
    let head = [&[1, 3][..], &[0; 10], &(body.len() as u32).to_le_bytes(), &crc(&body)].concat();
    read(&[&file[..], &head, &crc(&head), &crc(&[]), &body].concat());
});
