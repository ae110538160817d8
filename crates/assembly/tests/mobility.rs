//! BonnMotion and ns-2 files, against walks that are worked out by hand.

use std::io::Write;

use beltfire_assembly::Mobility;
use beltfire_world::Draw;
use flate2::write::GzEncoder;

const BONN: &str = "0 0 0 10 30 40 15 30 40 19 30 0\n0 100 0.5 20 100 60.5\n";
const NS2: &str = r#"# nodes: 2
set god_ [God instance]
$node_(1) set X_ 100.0
$node_(1) set Y_ 0.5
$node_(1) set Z_ 0.0
$node_(0) set X_ 0
$node_(0) set Y_ 0
$node_(0) random-motion 0 ;# none of its own
$god_ set-dist 0 1 16777215
$ns_ at 15.0 "$node_(0) setdest 30 0 10"
$ns_ at 0.0 "$node_(0) setdest 30 40 5"
# $ns_ at 10.0 "$node_(0) setdest 30 40 0"
$ns_ at 0.0 "$node_(1) setdest 100 60.5 3"
$ns_ at 3.5 "$god_ set-dist 0 1 1"
"#;

type Nodes = Vec<Vec<(f64, [f64; 3])>>;

fn expected() -> Nodes {
    vec![
        vec![(0.0, [0.0; 3]), (10.0, [30.0, 40.0, 0.0]), (15.0, [30.0, 40.0, 0.0]), (19.0, [30.0, 0.0, 0.0])],
        vec![(0.0, [100.0, 0.5, 0.0]), (20.0, [100.0, 60.5, 0.0])],
    ]
}

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Nodes {
    let file = file.as_ref();
    Mobility::parse(file).unwrap_or_else(|error| panic!("{error}, in {}", file.escape_ascii())).nodes
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn both_formats_give_the_same_walks_however_they_were_saved() {
    for file in [BONN, NS2] {
        assert_eq!(read(file), expected());
        assert_eq!(read(gzip(file.as_bytes())), expected());
        assert_eq!(
            read(format!("\u{feff}A walk in the park\r\n\r\n{}", file.replace('\n', "\r\n\r\n"))),
            expected()
        );
        assert_eq!(read(Vec::from_iter(file.encode_utf16().flat_map(u16::to_le_bytes))), expected());
        assert_eq!(read(file.replace(' ', "\t")), expected());
        assert_eq!(read(file.replace(' ', ";").replace('.', ",")), expected());
    }
    let sheet = "t,x,y,,,,,,,,,\n0,0,0,10,30,40,15,30,40,19,30,0\n0,100,\"0.5\",20,100,60.5,,,,,,\n";
    assert_eq!(read(sheet), expected());
    assert_eq!(read(BONN.replace('.', ",")), expected());
}

#[test]
fn the_summary_says_what_was_read() {
    // 20 s at 3 m/s, 10 s at 5 and 4 s at 10.
    let summary = |file: &str| Mobility::parse(file.as_bytes()).unwrap().to_string();
    assert_eq!(summary(NS2), "ns-2, 2 nodes, 20 s, in 100 × 60 m, median speed 3.00 m/s");
    assert_eq!(
        summary("0 0 0 0 2 2 3 6"),
        "BonnMotion 3D, 1 node, 2 s, in 2 × 3 × 6 m, median speed 3.50 m/s"
    );
    assert_eq!(summary("0 1 1\n0 4 5"), "BonnMotion, 2 nodes, 0 s, in 3 × 4 m, standing still");
}

#[test]
fn twelve_numbers_are_three_waypoints_or_four() {
    let both = "0 1 2 3 4 5 6 7 8 9 10 11";
    assert!(Mobility::parse(both.as_bytes()).unwrap_err().to_string().contains("`#2D` or `#3D`"));
    assert_eq!(read(format!("#2D\n{both}"))[0][1], (3.0, [4.0, 5.0, 0.0]));
    assert_eq!(read(format!("#3D\n{both}"))[0][1], (4.0, [5.0, 6.0, 7.0]));
    assert_eq!(read("0 9 9 50 1 9 9 9 2 9 9 9")[0].len(), 3);
    assert_eq!(read("0 9 9 1 50 9 2 9 9 3 9 9")[0].len(), 4);
}

#[test]
fn a_later_order_interrupts_a_leg() {
    let file = r#"
        $node_(4) set X_ 0
        $node_(4) set Y_ 0
        $ns_ at 1 "$node_(4) setdest 100 0 10"
        $ns_ at 6 "$node_(4) setdest 50 80 20"
        $ns_ at 8 "$node_(4) setdest 0 0 0"
        $ns_ at 9 "$node_(4) set X_ 7"
        $ns_ at 9 "$node_(4) set Y_ 8"
        $ns_ at 9 {$node_(4) setdest 7 8 12 4}
    "#;
    let walk = [
        (0.0, [0.0, 0.0, 0.0]),
        (1.0, [0.0, 0.0, 0.0]),
        (6.0, [50.0, 0.0, 0.0]),
        (8.0, [50.0, 40.0, 0.0]),
        (9.0, [50.0, 40.0, 0.0]),
        (9.0, [7.0, 8.0, 0.0]),
        (12.0, [7.0, 8.0, 12.0]),
    ];
    assert_eq!(read(file), [walk]);
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let start = "$node_(0) set X_ 1\n$node_(0) set Y_ 1\n";
    let cases = [
        (String::new(), "holds no movement"),
        ("0 1 1 5 2 2\n\n0 1 1 5 2".into(), "line 3 has 5 numbers, which is not a whole number of `t x y`"),
        ("0 1 1 5 2 2 4 3 3".into(), "line 1: the time goes back from 5.0 to 4.0 s"),
        ("0 1 1 5 2O 2".into(), "line 1, column 5: `2O` is not a number"),
        ("0,1,1,5,,2,6,1,1".into(), "line 1, column 5: an empty cell is not a number"),
        ("0;1.250;1".into(), "line 1: the mark in `1.250`"),
        ("1700000000 1 1".into(), "line 1: the time 1700000000.0 is not from 0"),
        ("0 1e300 1".into(), "line 1: the coordinate 1e300 is over 10000 km"),
        ("0 1 1\n1 2 2\n2 3 3".into(), "every line is one waypoint"),
        ("0 1 1\n".repeat(100_001), "more than 100000 rows"),
        (format!("{start}$ns_ at 1 \"$node_(0) setdest 5 5\""), "line 3: `$ns_ at 1"),
        (format!("{start}$ns_ at 1 \"$node_(0) setdets 5 5 1\""), "line 3: `$ns_ at 1"),
        (format!("{start}$ns_ at 1 \"$node_($i) setdest 5 5 1\""), "line 3: `$ns_ at 1"),
        (format!("{start}$ns_ at 1 \"$node_(0) setdest 5 5 -1\""), "line 3: the speed -1.0 is negative"),
        (format!("{start}$ns_ at 1 \"$node_(3) setdest 5 5 1\""), "line 3: node 3 has no starting place"),
    ];
    for (file, cause) in cases {
        let message = Mobility::parse(file.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_archive_is_bounded_and_must_be_whole() {
    let refusal = |bytes: &[u8]| Mobility::parse(bytes).unwrap_err().to_string();
    assert!(refusal(&gzip(&[b' '; 1 << 20]).repeat(1_000)).contains("larger than 64 MiB"));
    let packed = gzip(BONN.as_bytes());
    assert!(refusal(&packed[..packed.len() - 5]).contains("damaged or cut short"));
}

#[test]
fn a_damaged_file_gives_sound_walks_or_an_error() {
    let scraps = ["", " ", "\n", ",", ";", "\"", "-", "0", "9", "e9", "e-320", "#", "$", "é", "\x1b", "nan"];
    let (mut draw, mut accepted) = (Draw::new(&[1]), 0);
    for round in 0..4_000 {
        let mut bytes = [BONN, NS2][round % 2].as_bytes().to_vec();
        for _ in 0..=draw.bits() % 3 {
            let (at, length) = (draw.bits() as usize % bytes.len(), draw.bits() as usize % 2);
            bytes.splice(at..at + length, scraps[draw.bits() as usize % scraps.len()].bytes());
        }
        match Mobility::parse(&bytes) {
            Ok(mobility) => {
                let is_sound = |&(time, place): &(f64, [f64; 3])| {
                    (0.0..=1e7).contains(&time) && place.iter().all(|metres| metres.is_finite())
                };
                let is_walk = |node: &Vec<_>| {
                    !node.is_empty()
                        && node.iter().all(is_sound)
                        && node.is_sorted_by_key(|waypoint| waypoint.0)
                };
                assert!(mobility.nodes.iter().all(is_walk), "{}", bytes.escape_ascii());
                accepted += 1;
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
    assert!((400..3_600).contains(&accepted), "{accepted}");
}
