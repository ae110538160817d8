//! What is written is read back, and no bytes cause a panic.

use std::io::{Cursor, Read, Write};

use beltfire_game::planets::{Category, Look, Species};
use beltfire_game::{Class, Direction, Life, Name, PlayerId, Team, Weapon, ZoneId};
use beltfire_replay::*;
use beltfire_world::belt::PointId;
use beltfire_world::{Draw, Position};
use glam::{Quat, Vec3};

fn header() -> Header {
    let setting =
        Setting { place: Place::Belt { upgrade_points: 5 }, seed: u64::MAX - 3, teams: 3, vision: 750.5 };
    let (program, title, network) = ("0.1.0".into(), "Zoë's".into(), "psense".into());
    Header { program, source: Source::Server, title, network, setting, warmup: 600 }
}

/// Ships on parabolas 10,000 km out. One comes and goes, and all are reborn elsewhere after three seconds.
fn frame(tick: i64) -> Frame {
    let (time, life) = (tick as f32 / 60.0, (tick / 180) as u8);
    let ship = |id: u32| {
        let (start, push) =
            (Vec3::new(id as f32 * 90.0, 7.0, f32::from(life) * 900.0), Vec3::new(9.0, -2.0, id as f32));
        Ship {
            player: PlayerId(id),
            life: Life(life),
            class: Class::ALL[id as usize % 3],
            position: Position::from_metres(10_000_000, 0, 0) + (start + push * time * time / 2.0),
            velocity: push * time,
            pose: Quat::from_xyzw(0.3, time - 2.0, id as f32, 1.0).normalize()
                * if tick % 2 == 0 { 1.0 } else { -1.0 },
            health: 1.0 - time / 8.0,
            boosting: tick % 30 == 0,
            invulnerable: tick < 60,
            is_waiting: tick < 30,
            is_person: id == 1,
            name: Name::new(if tick < 90 { "Ада" } else { "Ada" }).ok().filter(|_| id == 1),
            look: [None, Some(Look::Creature(Species::Tusker))][id as usize % 2].or((id == 2)
                .then_some(Look::Person { colours: 200, holds: Some(Category::Blade), is_armoured: true })),
        }
    };
    let ships = Vec::from_iter([0, 1, 2, 7].into_iter().filter(|&id| id != 2 || tick % 90 < 45).map(ship));
    let (shooter, victim, point) = (PlayerId(1), PlayerId(7), PointId::from_bits(0x1200));
    let (origin, direction) = (Position::from_metres(10_000_090, 7, 0), Direction([-300, tick as i16]));
    let shot =
        Shot { shooter, serial: tick + 4, origin, direction, weapon: Weapon::Flak, speed: 450, reach: 315 };
    let deeds = [
        (tick % 9 == 3).then_some(Deed::Fired(shot)),
        (tick == 150).then_some(Deed::Hit { shooter, serial: 133, victim }),
        (tick == 180).then_some(Deed::Destroyed { victim, killer: Some(shooter) }),
        (tick == 183).then_some(Deed::Destroyed { victim: shooter, killer: None }),
        (tick == 240).then_some(Deed::Captured { point, team: Team::from(2) }),
    ];
    let belief = |player, position| Belief { player, life: Life(0), position, age_ms: 2004, delay_ms: -12 };
    let beliefs = vec![belief(shooter, ships[1].position + Vec3::X * 3.3), belief(PlayerId(9), origin)];
    let mind = Mind {
        player: PlayerId(0),
        beliefs,
        links: vec![shooter, PlayerId(5 + life as u32)],
        has_centre: true,
    };
    let platforms =
        vec![Platform { owner: shooter, offset: Vec3::new(-5.0, 0.0, 90.0), target: Some(victim) }];
    let (owner, claimant) = ((tick >= 240).then_some(Team::from(2)), Some(Team::from(0)));
    let belt = Zone {
        id: ZoneId(0),
        setting: header().setting,
        scores: [tick as u64 / 60, 0, 5, 0, 0, 0, 0, 0],
        ships,
        points: vec![Point { id: point, owner, claimant, progress: 0.25, platforms }],
        events: deeds.into_iter().flatten().map(|deed| Event { tick: tick - 1, deed }).collect(),
        minds: Vec::from_iter((tick % 12 == 0).then_some(mind)),
    };
    let setting = Setting { place: Place::Cavern { side: 11 }, seed: life.into(), ..Setting::default() };
    let cavern = (tick > 100).then(|| Zone { id: ZoneId(4), setting, ..Zone::default() });
    Frame { tick, zones: [belt].into_iter().chain(cavern).collect() }
}

fn frames() -> impl Iterator<Item = Frame> {
    (0..100).map(|index| frame(3 * index))
}

fn written(is_interrupted: bool) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), &header()).unwrap();
    frames().for_each(|frame| writer.push(&frame).unwrap());
    writer.finish(is_interrupted).unwrap()
}

fn open(bytes: &[u8]) -> Result<Reader<Cursor<&[u8]>>, Error> {
    Reader::open(Cursor::new(bytes))
}

fn holds_the_match(bytes: &[u8]) {
    let mut reader = open(bytes).unwrap();
    assert_eq!((reader.header(), reader.ending(), reader.ticks()), (&header(), Ending::Complete, 0..=297));
    let marks = Vec::from_iter(reader.marks().iter().map(|mark| (mark.tick, mark.captor)));
    assert_eq!(marks, [(180, None), (183, None), (240, Some(Team::from(2)))]);
    let read: Vec<_> = reader.frames().map(Result::unwrap).collect();
    assert_eq!(read.len(), 100);
    for (mut read, given) in read.into_iter().zip(frames()) {
        for (read, given) in read.zones[0].ships.iter_mut().zip(&given.zones[0].ships) {
            assert!((read.position - given.position).abs().max_element() <= 1.0 / 128.0);
            assert!((read.velocity - given.velocity).abs().max_element() <= 1.0 / 16.0);
            assert!(
                read.pose.dot(given.pose).abs() > 0.999_999 && (read.health - given.health).abs() < 0.003
            );
            (read.position, read.velocity) = (given.position, given.velocity);
            (read.pose, read.health) = (given.pose, given.health);
        }
        for (read, given) in read.zones[0].minds.iter_mut().zip(&given.zones[0].minds) {
            assert!((read.beliefs[0].position - given.beliefs[0].position).abs().max_element() < 0.075);
            read.beliefs[0].position = given.beliefs[0].position;
        }
        assert_eq!(read, given);
    }
}

#[test]
fn a_match_is_read_back_as_finely_as_promised() {
    holds_the_match(&written(false));
    assert_eq!(open(&written(true)).unwrap().ending(), Ending::Interrupted);
}

/// The fixture is never made again: it stands for the files that people have.
#[test]
fn a_file_of_version_one_still_opens() {
    holds_the_match(include_bytes!("version-1.replay"));
}

#[test]
fn any_chunk_is_read_without_those_before_it() {
    let bytes = written(false);
    let mut reader = open(&bytes).unwrap();
    assert_eq!([-5, 119, 120, 9_999].map(|tick| reader.chunk_at(tick)), [0, 0, 1, 2]);
    let last = reader.chunk(2).unwrap();
    assert_eq!(last, Vec::from_iter(reader.frames().skip(80).map(Result::unwrap)));
}

#[test]
fn a_file_cut_anywhere_opens_up_to_its_last_whole_chunk() {
    let (bytes, mut counts) = (written(false), Vec::new());
    for length in 0..bytes.len() {
        match open(&bytes[..length]) {
            Ok(mut reader) => {
                assert_eq!(reader.ending(), Ending::CutShort);
                assert!(reader.chunk(reader.chunks() - 1).is_ok());
                counts.push(*reader.ticks().end());
            }
            Err(Error::NotAReplay) => assert!(length < MAGIC.len()),
            Err(error) => assert!(matches!(error, Error::Empty) && counts.is_empty()),
        }
    }
    counts.dedup();
    assert_eq!(counts, [117, 237, 297]);
}

#[test]
fn damage_to_any_byte_is_noticed() {
    let bytes = written(false);
    for index in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[index] ^= 1 << (index % 8);
        let Ok(mut reader) = open(&damaged) else { continue };
        let failures = reader.frames().filter(Result::is_err).count();
        assert!(failures == 1 || matches!(reader.ending(), Ending::Damaged(_)), "byte {index}");
    }
}

#[test]
fn a_later_version_and_frames_that_do_not_fit_are_refused() {
    let mut bytes = written(false);
    bytes[8] = 2;
    assert!(is_replay(&bytes) && matches!(open(&bytes), Err(Error::Version(2))));
    let mut writer = Writer::new(Vec::new(), &header()).unwrap();
    writer.push(&frame(6)).unwrap();
    assert!(matches!(writer.push(&frame(6)), Err(Error::OutOfOrder)));
    let mut crowded = frame(9);
    crowded.zones[0].minds = vec![Mind::default(); Frame::MAX_RECORDS];
    assert!(matches!(writer.push(&crowded), Err(Error::TooLarge)));
}

fn crc(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// The file up to the end of its first chunk, with that chunk's columns changed and its checksums made good.
fn forged(bytes: &[u8], mut change: impl FnMut(&mut Vec<u8>)) -> Vec<u8> {
    let length = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let head = 10 + 28 + length(10 + 12);
    let (mut at, mut body) = (head + 28, Vec::new());
    for _ in 0..9 {
        let mut column = Vec::new();
        flate2::read::DeflateDecoder::new(&bytes[at + 4..][..length(at)]).read_to_end(&mut column).unwrap();
        at += 4 + length(at);
        change(&mut column);
        let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(&column).unwrap();
        let column = encoder.finish().unwrap();
        body.extend((column.len() as u32).to_le_bytes().into_iter().chain(column));
    }
    let start = [&bytes[head..head + 12], &(body.len() as u32).to_le_bytes(), &crc(&body)].concat();
    [&bytes[..head], &start, &crc(&start), &crc(&[]), &body].concat()
}

#[test]
fn garbage_behind_good_checksums_causes_no_panic() {
    let (bytes, mut draw, mut opened) = (written(false), Draw::new(&[1]), 0);
    assert_eq!(open(&forged(&bytes, |_| ())).unwrap().chunk(0).unwrap().len(), 40);
    for _ in 0..1_500 {
        let garbage = forged(&bytes, |column| {
            let (at, kind) = (draw.below(column.len()), draw.below(24));
            match kind {
                0 | 1 => column[at] = draw.bits() as u8,
                2 => {
                    _ = column.splice(
                        at..=at,
                        vec![0xff; draw.below(10)].into_iter().chain([draw.below(128) as u8]),
                    )
                }
                _ => {}
            }
        });
        opened += usize::from(open(&garbage).unwrap().chunk(0).is_ok());
    }
    assert!((300..1_400).contains(&opened), "{opened}");
}
