use std::{fs, thread};

use beltfire_host::KeyFile;
use tempfile::tempdir;

#[test]
fn programs_that_start_at_once_get_one_key_that_only_its_owner_reads() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("not/yet/pilot.key");
    let keys = thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| KeyFile::open(&path).unwrap())).map(|thread| thread.join().unwrap())
    });
    assert_eq!(keys.iter().filter(|key| key.is_new()).count(), 1);
    assert!(keys.iter().all(|key| key.secret() == keys[0].secret()));
    assert_ne!(KeyFile::open(&folder.path().join("other")).unwrap().secret(), keys[0].secret());
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077, 0);
}

#[test]
fn a_key_file_that_an_editor_saved_is_the_same_key() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("pilot.key");
    let secret = KeyFile::open(&path).unwrap().secret();
    let text = format!("\u{feff}{}", fs::read_to_string(&path).unwrap().replace('\n', " \r\n"));
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        assert_eq!(KeyFile::parse(&bytes, &path).unwrap().secret(), secret);
    }
}

#[test]
fn a_damaged_or_newer_key_file_is_named_and_kept() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("pilot.key");
    for (text, said) in
        [("", "not a whole"), ("beltfire-key 1 00ff", "not a whole"), ("beltfire-key 2 x", "of format 2")]
    {
        fs::write(&path, text).unwrap();
        let message = KeyFile::open(&path).unwrap_err().to_string();
        assert!(message.contains("pilot.key") && message.contains(said), "{message}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}
