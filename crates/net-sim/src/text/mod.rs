//! Text as people and spreadsheets save it. Every reader of a user's file starts here.

mod error;
pub(crate) mod number;
pub(crate) mod rows;

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

pub use self::error::{TextError, excerpt};
pub use self::number::DecimalMark;
pub use self::rows::{lines, number_rows};

/// The size of the largest file that is read, before and after it is unpacked.
pub const MAX_BYTES: usize = 64 << 20;
const GZIP: [u8; 2] = [0x1f, 0x8b];

/// The text of a file that may be gzipped. See [`decode`].
pub fn unpack(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    if !bytes.starts_with(&GZIP) {
        return decode(bytes);
    }
    let mut inflated = Vec::new();
    let read = MultiGzDecoder::new(bytes).take(MAX_BYTES as u64 + 1).read_to_end(&mut inflated);
    read.map_err(|error| TextError::Gzip { cause: error.to_string() })?;
    Ok(decode(&inflated)?.into_owned().into())
}

/// The text of a file in UTF-8 or UTF-16, with or without a byte order mark, or in Windows-1252. Every line end
/// becomes `\n`.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    let not_text = |kind| Err(TextError::NotText { kind });
    let encoding = match bytes {
        _ if bytes.len() > MAX_BYTES => return Err(TextError::TooLarge),
        _ if bytes.starts_with(&GZIP) => return not_text("a gzip archive; unpack it"),
        [b'P', b'K', 3, 4, ..] => return not_text("a workbook or zip archive; save it as CSV"),
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A mark overrides the encoding.
    match encoding.decode(bytes).0 {
        text if text.contains('\0') => not_text("binary data"),
        text if text.contains('\r') => {
            Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into())
        }
        text => Ok(text),
    }
}
