//! The calls, as a program in C makes them.

#![allow(clippy::undocumented_unsafe_blocks, reason = "each pointer is null or is to a local")]
#![allow(clippy::disallowed_methods, reason = "the header is a file")]

use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};

use crate::*;

const BODY: BeltfirePresence = BeltfirePresence { id: 7, position: [1, -2, 3], range: 100, team: 1 };

fn last_error() -> String {
    unsafe { CStr::from_ptr(beltfire_last_error()) }.to_str().unwrap().to_owned()
}

fn start(settings: &str) -> Result<BeltfirePeer, i32> {
    let (settings, mut peer) = (CString::new(settings).unwrap(), 1);
    let code = unsafe { beltfire_start(settings.as_ptr(), &mut peer) };
    assert_eq!(code == BELTFIRE_OK, peer != 0);
    if code == BELTFIRE_OK { Ok(peer) } else { Err(code) }
}

/// Runs until there is an event of that kind, and gives it with its payload.
#[track_caller]
fn next(peer: BeltfirePeer, kind: i32) -> (BeltfireEvent, Option<Vec<u8>>) {
    let mut event = BeltfireEvent::default();
    for _ in 0..3_000 {
        while unsafe { beltfire_poll(peer, &mut event) } == 1 {
            if event.kind == kind {
                let payload =
                    || unsafe { std::slice::from_raw_parts(event.payload, event.length as usize) }.to_vec();
                return (event, (event.flags & BELTFIRE_HAS_PAYLOAD != 0).then(payload));
            }
        }
        assert_eq!(beltfire_run(peer, 10), BELTFIRE_OK);
    }
    panic!("no event of the kind {kind}");
}

#[test]
fn the_header_is_what_the_source_gives() {
    let (folder, mut fresh) = (env!("CARGO_MANIFEST_DIR"), Vec::new());
    let config = cbindgen::Config::from_file(format!("{folder}/cbindgen.toml")).unwrap();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(format!("{folder}/src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut fresh);
    let path = format!("{folder}/include/beltfire.h");
    if std::env::var("BELTFIRE_WRITE_HEADER").is_ok() {
        std::fs::write(&path, &fresh).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == fresh, "the header is out of date; it says how to renew it");
}

/// Compiled programs, and the C# binding, rely on these.
#[test]
#[cfg(target_pointer_width = "64")]
fn the_structs_keep_their_layout() {
    use std::mem::offset_of;
    assert_eq!(
        [size_of::<BeltfirePresence>(), size_of::<BeltfireNeighbour>(), size_of::<BeltfireEvent>()],
        [48, 80, 120]
    );
    assert_eq!(
        [
            offset_of!(BeltfireEvent, peer),
            offset_of!(BeltfireEvent, presence),
            offset_of!(BeltfireEvent, flags)
        ],
        [24, 56, 104]
    );
}

#[test]
fn bad_settings_are_named_and_a_secret_is_never_shown() {
    for (settings, cause) in [
        ("net=warp", "warp"),
        ("colour=red", "no setting `colour`"),
        ("scale=-1", "`scale` must be a whole number"),
        ("scale=0", "must be positive"),
        ("listen=7000", "`listen` must be HOST:PORT"),
        ("net=psense psense.sectors=1e9", "psense.sectors"),
        ("secret=c0ffee", "64 hexadecimal digits"),
        ("secret c0ffee", "KEY=VALUE"),
        (&format!("bootstrap_key={}", "0".repeat(64)), "needs a `relay`"),
    ] {
        assert_eq!(start(settings), Err(BELTFIRE_ERROR_SETTINGS), "{settings}");
        assert!(last_error().contains(cause) && !last_error().contains("c0ffee"), "{}", last_error());
    }
}

#[test]
fn misuse_gives_a_code_and_leaves_the_peer_working() {
    let (peer, bytes) = (start("net=mesh").unwrap(), [0u8; 5_000]);
    let some = bytes.as_ptr().cast();
    unsafe {
        let nulls = [
            beltfire_start(null(), &mut 0),
            beltfire_start(c"".as_ptr(), null_mut()),
            beltfire_start(c"\xff".as_ptr(), &mut 0),
            beltfire_poll(peer, null_mut()),
            beltfire_key(peer, null_mut()),
            beltfire_address(peer, null_mut(), 64),
            beltfire_bytes(peer, &mut 0, null_mut()),
            beltfire_place(peer, null()),
            beltfire_neighbours(peer, 0, null_mut(), 1),
            beltfire_update(peer, 0, null(), 1),
            beltfire_send(peer, null(), 0, some, 1),
            beltfire_multicast(peer, 0, -2, some, 1),
            beltfire_channel_named(null(), &mut 0),
            beltfire_publish(peer, 0, null(), 1),
            beltfire_coordinator(peer, 0, null_mut()),
            beltfire_fetch(peer, null()),
            beltfire_run(peer, u32::MAX),
        ];
        assert_eq!(nulls, [BELTFIRE_ERROR_ARGUMENT; 17]);
        assert_eq!(beltfire_update(peer, 9, null(), 0), BELTFIRE_ERROR_PRESENCE);
        assert_eq!(beltfire_write(peer, 9, some, 1), BELTFIRE_ERROR_NOT_COORDINATOR);
        assert_eq!(beltfire_request(peer, 9, some, 1), BELTFIRE_ERROR_NO_ROUTE);
        assert_eq!(beltfire_place(peer, &BODY), BELTFIRE_OK);
        let large = [
            beltfire_publish(peer, 0, some, usize::MAX),
            beltfire_update(peer, BODY.id, some, 801),
            beltfire_deposit(peer, 1, some, 4_097),
            beltfire_address(peer, [0; 4].as_mut_ptr(), 4),
        ];
        assert_eq!(large, [BELTFIRE_ERROR_TOO_LARGE; 4]);
    }
    assert_eq!(
        [beltfire_run(peer, 0), beltfire_status(peer), beltfire_close(peer)],
        [0, BELTFIRE_STATUS_JOINED, 0]
    );
    for stale in [peer, 0, u64::MAX] {
        assert_eq!([beltfire_run(stale, 0), beltfire_close(stale)], [BELTFIRE_ERROR_HANDLE; 2]);
    }
}

#[test]
fn a_panic_gives_a_code_and_spoils_only_its_own_peer() {
    let [broken, other] = [(); 2].map(|()| start("").unwrap());
    assert_eq!(session::with::<()>(broken, |_| panic!("on {}", "purpose")), BELTFIRE_ERROR_INTERNAL);
    assert_eq!(last_error(), "a bug in the library: on purpose");
    assert_eq!([beltfire_run(broken, 0), beltfire_run(other, 0)], [BELTFIRE_ERROR_INTERNAL, BELTFIRE_OK]);
    assert_eq!([broken, other].map(|peer| beltfire_close(peer)), [BELTFIRE_OK; 2]);
}

#[test]
fn each_kind_of_event_has_its_fields() {
    let (peer, mut key, mut near) =
        (start("net=mesh").unwrap(), BeltfireKey::default(), [BeltfireNeighbour::default(); 2]);
    let (hello, said) = (b"hello".as_ptr().cast(), Some(b"hello".to_vec()));
    let heard = |code, kind| {
        assert_eq!(code, BELTFIRE_OK, "{}", last_error());
        next(peer, kind)
    };
    assert_eq!(next(peer, BELTFIRE_EVENT_STATUS).0.status, BELTFIRE_STATUS_JOINED);
    unsafe {
        assert_eq!(
            [beltfire_key(peer, &mut key), beltfire_place(peer, &BeltfirePresence { id: 8, ..BODY })],
            [0; 2]
        );
        assert_eq!(heard(beltfire_place(peer, &BODY), BELTFIRE_EVENT_ENTERED).0.peer, key);
        assert_eq!(beltfire_neighbours(peer, 8, near.as_mut_ptr(), 2), 1);
        assert_eq!(near, [BeltfireNeighbour { peer: key, presence: BODY }, BeltfireNeighbour::default()]);
        let (event, payload) =
            heard(beltfire_multicast(peer, BODY.id, 500, hello, 5), BELTFIRE_EVENT_MULTICAST);
        assert_eq!((event.id, event.presence, &payload), (8, BODY, &said));
        assert_eq!(heard(beltfire_withdraw(peer, BODY.id), BELTFIRE_EVENT_LEFT).0.presence, BODY);
        assert_eq!(
            heard(beltfire_send(peer, &key, BELTFIRE_RELIABLE, hello, 5), BELTFIRE_EVENT_DIRECT).1,
            said
        );

        assert_eq!(beltfire_subscribe(peer, 3), BELTFIRE_OK);
        let (event, payload) = heard(beltfire_publish(peer, 3, null(), 0), BELTFIRE_EVENT_PUBLISHED);
        assert_eq!((event.id, event.peer, payload), (3, key, Some(Vec::new())));

        assert_eq!(heard(beltfire_retrieve(peer, 4), BELTFIRE_EVENT_RETRIEVED).1, None);
        assert_eq!(heard(beltfire_watch(peer, 4), BELTFIRE_EVENT_COORDINATING).0.id, 4);
        assert_eq!(heard(beltfire_request(peer, 4, hello, 5), BELTFIRE_EVENT_REQUEST).1, said);
        assert_eq!(heard(beltfire_write(peer, 4, hello, 5), BELTFIRE_EVENT_CHANGED).1, said);

        assert_eq!(beltfire_deposit(peer, 12, hello, 5), BELTFIRE_OK);
        let (event, payload) = heard(beltfire_fetch(peer, &key), BELTFIRE_EVENT_FETCHED);
        assert_eq!((event.peer, event.version, payload), (key, 12, said));
    }
    assert_eq!(beltfire_close(peer), BELTFIRE_OK);
}
