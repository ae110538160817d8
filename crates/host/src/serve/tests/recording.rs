//! A server's recording.

use std::io::{self, Cursor, Write};
use std::sync::{Arc, Mutex};

use beltfire_replay::{Ending, Header, Reader};

use super::super::recorder::{Recorder, create};
use super::Rig;
use crate::Date;

/// A disk with room for so many bytes. It stalls while a test holds its lock.
struct Disk(Arc<Mutex<Vec<u8>>>, usize);

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut held = self.0.lock().unwrap();
        match bytes.len().min(self.1 - held.len()) {
            0 => Err(io::ErrorKind::StorageFull.into()),
            room => held.write(&bytes[..room]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Records twelve seconds of three bots and a person.
fn record(room: usize, is_stalled: bool) -> Reader<Cursor<Vec<u8>>> {
    let (mut rig, bytes) = (Rig::new(&["bots=4", "seed=1"]), Arc::new(Mutex::new(Vec::new())));
    let stall = is_stalled.then(|| bytes.lock().unwrap());
    let mut recorder = Recorder::start(Disk(bytes.clone(), room), Header::default()).unwrap();
    rig.join(1, "Ada", 0);
    while rig.house().server.tick().0 < 12 * 60 {
        rig.tick();
        recorder.look(&rig.house().server);
    }
    drop(stall);
    recorder.stop();
    Reader::open(Cursor::new(bytes.lock().unwrap().clone())).unwrap()
}

#[test]
fn a_recording_names_its_pilots_and_marks_the_people() {
    let mut reader = record(usize::MAX, false);
    assert_eq!(reader.ending(), Ending::Complete);
    let ships = reader.frames().last().unwrap().unwrap().zones.remove(0).ships;
    let (people, bots): (Vec<_>, _) = ships.iter().partition(|ship| ship.is_person);
    assert_eq!(Vec::from_iter(people.iter().map(|ship| ship.name.as_ref().unwrap().as_str())), ["Ada"]);
    assert!(bots.len() == 3 && bots.iter().any(|ship| ship.velocity.length() > 1.0), "{bots:?}");
}

#[test]
fn a_full_disk_or_a_stalled_one_costs_only_the_recording() {
    let full = record(2_000, false);
    assert!(full.ending() == Ending::CutShort && *full.ticks().end() < 600);
    assert_eq!(record(usize::MAX, true).frames().count(), 200);
}

#[test]
fn no_file_is_overwritten() {
    let (folder, noon) = (tempfile::tempdir().unwrap(), Date::from_secs(43_200));
    let names = [(); 2].map(|()| create(&folder.path().join("new/"), noon).unwrap().0);
    assert!(
        names[0].ends_with("new/1970-01-01T120000Z.replay")
            && names[1].ends_with("1970-01-01T120000Z-2.replay")
    );
    assert!(create(&names[0], noon).unwrap_err().to_string().contains("there already"));
}
