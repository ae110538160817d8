//! `profile.txt`: the pilot's own copy of the record that a match's peers replicate.
//!
//! Like a key file it is text: comment lines, then `beltfire-profile 1 RECORD`, where 1 is the format and the record
//! is in hexadecimal.

use std::io::ErrorKind;
use std::path::Path;

use beltfire_net::Signer;
use beltfire_net::overlay::{Record, RecordError};

use crate::labelled::{self, Unreadable};
use crate::{PilotError, folders};

pub(super) const FILE: &str = "profile.txt";
const LABEL: &str = "beltfire-profile";
const HEADING: &str = "# Your credits and wares in peer-to-peer matches, signed with your key.";

/// Reads the bytes of the signer's `profile.txt`. `path` is what messages call it.
pub fn read_profile(bytes: &[u8], path: &Path, signer: &Signer) -> Result<Record, PilotError> {
    let damaged = |cause: String| PilotError::Profile { path: path.to_owned(), cause };
    let bytes = labelled::parse(bytes, LABEL).map_err(|why| match why {
        Unreadable::Newer(format) => PilotError::Newer { path: path.to_owned(), format: format.into() },
        Unreadable::Damaged => damaged("this is not a whole Beltfire profile".into()),
    })?;
    match Record::from_bytes(&bytes, signer) {
        Ok(record) if record.owner() == signer.key() => Ok(record),
        Ok(_) => Err(damaged("this is the profile of a pilot with another key".into())),
        Err(RecordError::Format(format)) if format > 1 => {
            Err(PilotError::Newer { path: path.to_owned(), format: format.into() })
        }
        Err(why) => Err(damaged(why.to_string())),
    }
}

/// `None` if there is no file.
pub(super) fn load(path: &Path, signer: &Signer) -> Result<Option<Record>, PilotError> {
    match folders::read(path, 4 * Record::MAX_BYTES) {
        Ok(bytes) => read_profile(&bytes, path, signer).map(Some),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(PilotError::Read { path: path.to_owned(), cause }),
    }
}

/// Replaces the file whole or not at all, and only if it holds an earlier record of the same pilot.
pub(super) fn save(path: &Path, record: &Record, signer: &Signer) -> Result<(), PilotError> {
    if load(path, signer)?.is_some_and(|kept| kept.sequence() >= record.sequence()) {
        return Ok(());
    }
    let text = labelled::text(HEADING, LABEL, record.as_bytes());
    folders::replace(path, &text).map_err(|cause| PilotError::Write { path: path.to_owned(), cause })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use beltfire_net_quic::Identity;

    use super::*;

    #[test]
    fn only_a_later_record_replaces_the_file_and_one_that_cannot_be_read_is_left() {
        let (folder, [signer, other]) =
            (tempfile::tempdir().unwrap(), [1, 2].map(|byte| Identity::from_secret([byte; 32]).signer()));
        let (path, record) =
            (folder.path().join(FILE), |number| Record::sign(&signer, number, b"rich").unwrap());
        assert!(load(&path, &signer).unwrap().is_none());
        for (saved, kept) in [(5, 5), (4, 5), (6, 6)] {
            save(&path, &record(saved), &signer).unwrap();
            assert_eq!(load(&path, &signer).unwrap(), Some(record(kept)));
        }
        assert!(load(&path, &other).unwrap_err().to_string().contains("another key"));

        let text = fs::read_to_string(&path).unwrap();
        fs::write(&path, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
        assert_eq!(load(&path, &signer).unwrap(), Some(record(6)));
        for (damaged, told) in [
            (text.replace(&hex::encode("rich"), &hex::encode("RICH")), "altered"),
            (text[..text.len() - 10].to_owned(), "not a whole"),
            (String::new(), "not a whole"),
            (text.replace("profile 1", "profile 2"), "format 2"),
        ] {
            fs::write(&path, &damaged).unwrap();
            let error = save(&path, &record(7), &signer).unwrap_err().to_string();
            assert!(error.contains(told) && error.contains(FILE), "{error}");
            assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
        }
    }
}
