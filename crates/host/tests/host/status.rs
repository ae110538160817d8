use beltfire_host::Status;

/// Servers of the first format send this for ever, so it must never change.
const FIRST: &[u8] = b"BF\x01\x07\x050.1.0\x03Den\x04belt\x03\x09\x40\x01\x02\x02\x01";

fn den() -> Status {
    let mut status = Status::default();
    (status.protocol, status.version, status.name) = (7, "0.1.0".into(), "Den".into());
    (status.mode, status.players, status.bots, status.max_players) = ("belt".into(), 3, 9, 64);
    (status.has_password, status.by_team) = (true, vec![2, 1]);
    status
}

#[test]
fn the_first_format_and_any_later_one_are_read() {
    assert_eq!(den().encode(), FIRST);
    assert_eq!(Status::decode(FIRST), Ok(den()));
    assert_eq!(Status::decode(&[b"BF\x09", &FIRST[3..], b"\0more fields"].concat()), Ok(den()));
    assert!((0..FIRST.len()).all(|length| Status::decode(&FIRST[..length]).is_err()));
}

#[test]
fn a_strangers_text_is_short_and_harmless() {
    let name = [b"\x7f\x1b[2J".as_slice(), &[b'x'; 123]].concat();
    let status = Status::decode(&[&FIRST[..10], &name, &FIRST[14..]].concat()).unwrap();
    assert!(status.name.starts_with("\\u{1b}[2Jxx"));
    assert_eq!(status.name.len(), 64);
}

#[test]
fn a_peer_of_the_second_format_has_no_relay() {
    let second = [b"BF\x02", &FIRST[3..], b"\x01\x04mesh\x00\x09\x00\x01\x05"].concat();
    let charter = Status::decode(&second).unwrap().peers.unwrap();
    assert_eq!((charter.net.as_str(), charter.links, charter.relay), ("mesh", 5, None));
}
