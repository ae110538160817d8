//! What is said of a file that cannot be read.

use beltfire_net_sim::{Matrix, MatrixError, Unit};

#[track_caller]
fn check(file: impl AsRef<[u8]>, expected: &str) {
    let message = Matrix::parse(file.as_ref(), None).unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_bad_cell_is_named_with_its_line() {
    check("Pings\r\n\r\n0,10,20\r\n10,0,3O\r\n20,30,0", "line 4, column 3: `3O` is not a number");
    check("#DIV/0!,10,20\n10,0,30\n20,30,0", "line 1, column 1: `#DIV/0!` is not a number");
    check("a,b\n0 ms,10 ms\n10 ms,0 ms", "line 2, column 1: `0 ms` is not a number");
    check("0;1.250\n1.250;0", "line 1: the mark in `1.250` could be for decimals or thousands");
    check("0;1,5\n1.5;0", "line 2: the mark in `1.5`");
}

#[test]
fn a_wrong_shape_is_described() {
    check("0 10 20\n10 0\n20 30 0", "line 2 should have 3 cells, as most rows do, but has 2");
    check("0 10 20\n10 0 30", "2 rows of 3 values");
    check("10 0 30\n20 30 0", "2 rows of 3 values");
    check(",,\n10,,\n20,30,", "put 0 from each host to itself");
    check(",b,a,x\na,1,0,2\nb,0,1,3\nc,2,3,0", "line 4: `c` has no column");
    for empty in ["", "\n \n", "a,b,c", "0", "0 0\n0 0"] {
        check(empty, "no round trip");
    }
}

#[test]
fn bad_json_is_located() {
    check("{\n\"a\": {\n\"b\": 1,,", "line 3");
    check(r#"{"a": {"b": "slow"}}"#, "from `a` to `b`: `\"slow\"` is not a number");
    check("[[0, 1], [1]]", "row 2 has 1 values");
    check(r#"{"p50": [[0, 1], [1, 0]], "p90": [[0, 2], [2, 0]]}"#, "several matrices");
    check(r#"{"hosts": 3}"#, "neither");
}

#[test]
fn an_implausible_unit_is_asked_about() {
    check("0 0.21\n0.21 0", "give the unit (it looks like s)");
    check("0 210000\n210000 0", "give the unit (it looks like us)");
    let error = Matrix::parse(b"0 210\n210 0", Some(Unit::Seconds)).unwrap_err();
    assert_eq!(error, MatrixError::WrongUnit { median: 210.0, unit: Unit::Seconds });
}

#[test]
fn what_is_not_text_is_recognised() {
    check(b"\x1f\x8b\x08\x00", "gzip");
    check(b"PK\x03\x04", "save it as CSV");
    check(b"\x93NUMPY\x01\x00v\x00", "binary");
}

#[test]
fn limits_are_stated() {
    check(vec![0; Matrix::MAX_BYTES + 1], "larger than 64 MiB");
    check("1\n".repeat(4_000), "3000 hosts");
    check("1 ".repeat(4_000), "3000 hosts");
    check(format!("[{}[1]]", "[1],".repeat(30_000)), "3000 hosts");
    check("[".repeat(1_000), "recursion limit");
}

#[test]
fn quoted_text_is_short_and_cannot_steer_a_terminal() {
    let cell = format!("\x1b[2J\u{9b}\u{202e}{}", "x".repeat(500));
    let from_file = Matrix::parse(format!("0,10,20\n10,0,{cell}\n20,30,0").as_bytes(), None).unwrap_err();
    for message in [from_file.to_string(), cell.parse::<Unit>().unwrap_err().to_string()] {
        assert!(message.contains("[2J") && message.len() < 120, "{message:?}");
        assert!(!message.contains(['\x1b', '\u{9b}', '\u{202e}']), "{message:?}");
    }
}

#[test]
fn a_heading_that_names_another_unit_is_not_passed_over() {
    let read =
        |title: &str, unit| Matrix::parse(format!("{title}\n0,1.2\n1.3,0\n").as_bytes(), unit).map(drop);
    for (title, named) in [("Round trips in seconds", Unit::Seconds), ("RTT (us)", Unit::Microseconds)] {
        assert_eq!(read(title, None), Err(MatrixError::UnitNamed { named }));
        assert_eq!(read(title, Some(Unit::Milliseconds)), Ok(()));
    }
    assert_eq!([read("From us-east", None), read("In ms; every ten seconds", None)], [Ok(()), Ok(())]);
}
