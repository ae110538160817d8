//! Units, gaps and the summary.

use beltfire_net_sim::{Matrix, Unit};

use crate::read;

fn summary(file: &str, unit: Option<Unit>) -> String {
    Matrix::parse(file.as_bytes(), unit).unwrap().summary().to_string()
}

#[test]
fn the_unit_scales_the_values() {
    for (file, unit) in [("0 0.2\n0.2 0", "s"), ("0 200\n200 0", "ms"), ("0 200000\n200000 0", "us")] {
        assert_eq!(read(file, Some(unit.parse().unwrap())), [[0.0, 200.0], [200.0, 0.0]]);
    }
}

#[test]
fn the_summary_says_what_was_assumed_and_leaves_gaps_out_of_the_median() {
    let file = "5 10 0\n20 5 30\n0 90 5";
    assert_eq!(summary(file, None), "3 hosts, in ms (assumed), median round trip 25 ms, 2 gaps filled");
    assert_eq!(
        summary("0 0.21\n0.21 0", Some(Unit::Seconds)),
        "2 hosts, in s, median round trip 210 ms, no gaps"
    );
}

#[test]
fn a_gap_takes_the_opposite_direction() {
    for gap in ["", "0", "-1", "NaN", "NA", "#N/A", "-", "null"] {
        let file = format!("0,10,20\n{gap},0,30\n21,31,0");
        assert_eq!(read(file, None)[1], [10.0, 0.0, 30.0], "`{gap}`");
    }
}

#[test]
fn a_blank_corner_does_not_make_labels_of_a_symmetric_matrixs_first_row() {
    assert_eq!(read(",10,20\n10,,30\n20,30,", None).len(), 3);
    assert_eq!(read(",10.5,20\n10.5,0,30\n20,30,0", None).len(), 3);
}

#[test]
fn a_triangle_is_mirrored() {
    let expected = [[0.0, 10.0, 20.0], [10.0, 0.0, 30.0], [20.0, 30.0, 0.0]];
    assert_eq!(read(",a,b,c\na,0,10,20\nb,,0,30\nc,,,0", None), expected);
    assert_eq!(read(",a,b,c\na,0,,\nb,10,0,\nc,20,30,0", None), expected);
}

#[test]
fn a_gap_both_ways_takes_the_shortest_detour_or_else_the_median() {
    let rtts = read("0 0 10 40 0\n0 0 50 5 0\n10 50 0 20 0\n40 5 20 0 0\n0 0 0 0 0", None);
    assert_eq!((rtts[0][1], rtts[4][0]), (45.0, 20.0));
}
