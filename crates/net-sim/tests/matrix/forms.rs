//! One matrix in many forms.

use crate::read;

const EXPECTED: [[f64; 3]; 3] = [[0.0, 12.5, 1_130.0], [13.0, 0.0, 80.25], [131.0, 81.0, 0.0]];
const LABELLED: &str =
    "host,Zürich,New York,Tokyo\nZürich,0,12.5,1130\nNew York,13,0,80.25\nTokyo,131,81,0\n";

#[track_caller]
fn check(file: impl AsRef<[u8]>) {
    assert_eq!(read(&file, None), EXPECTED, "{}", String::from_utf8_lossy(file.as_ref()));
}

#[test]
fn any_delimiter() {
    for delimiter in ["\t", " ", "   ", ",", ", ", ";", "|"] {
        check("0 12.5 1130\n13 0 80.25\n131 81 0".replace(' ', delimiter));
        check("0 12.5 1130 \n13 0 80.25 \n131 81 0 \n".replace(' ', delimiter));
    }
}

#[test]
fn any_line_ending_and_blank_lines() {
    for ending in ["\r\n", "\r", "\r\r\n", "\n\n", "\n,,,\n"] {
        check(LABELLED.replace('\n', ending));
    }
}

#[test]
fn any_encoding() {
    let marked = format!("\u{feff}{LABELLED}");
    check(&marked);
    for text in [LABELLED, &marked] {
        check(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        check(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    }
    check(LABELLED.chars().map(|c| c as u8).collect::<Vec<_>>());
}

#[test]
fn decimal_commas_and_grouped_digits() {
    check("0;12,5;1130\n13;0;80,25\n131;81;0");
    check("0;12,5;1.130,0\n13;0;80,25\n131;81;0");
    check("0\t12,5\t1 130\n13\t0\t80,25\n131\t81\t0");
    check("0 12,5 1130\n13 0 80,25\n131 81 0");
    check("0,\"12,5\",1130\n13,0,\"80,25\"\n131,81,0");
    check("0,12.5,\"1,130\"\n13,0,80.25\n131,81,0");
    check("0.0e+00 1.25e+01 1.13e+03\n1.3e+01 0.0e+00 8.025e+01\n1.31e+02 8.1e+01 0.0e+00");
}

#[test]
fn titles_comments_and_notes() {
    check(format!("Round trips, March\n\n{LABELLED}\nSource: our own pings\n"));
    check(format!("sep=,\n{LABELLED}"));
    check("[ms]\n# from ping\n0 12.5 1130\n% lossy\n13 0 80.25\n131 81 0");
    check("| |a|b|c|\n|---|---|---|---|\n|a|0|12.5|1130|\n|b|13|0|80.25|\n|c|131|81|0|");
    check("host,a,b,c,note\na,0,12.5,1130,checked\nb,13,0,80.25,old\nc,131,81,0,checked");
}

#[test]
fn labels_on_either_side_or_both() {
    check("a,b,c\n0,12.5,1130\n13,0,80.25\n131,81,0");
    check("a,0,12.5,1130\nb,13,0,80.25\nc,131,81,0");
    check(",0,1,2\n0,0,12.5,1130\n1,13,0,80.25\n2,131,81,0");
    check(",701,3356,174\n701,0,12.5,1130\n3356,13,0,80.25\n174,131,81,0");
    check("10.0.0.1 0 12.5 1130\n10.0.0.2 13 0 80.25\n10.0.0.3 131 81 0");
}

#[test]
fn columns_are_matched_to_rows_by_name() {
    check(",c,A,b\na,1130,0,12.5\nb,80.25,13,0\nc,0,131,81");
    check("c,b,a,host\n1130,12.5,0,a\n80.25,0,13,b\n0,81,131,c");
    check("\"c\" \"a\" \"b\"\n\"a\" 1130 0 12.5\n\"b\" 80.25 13 0\n\"c\" 0 131 81");
    check("\tc\ta\tb\na\t1130\t0\t12.5\t\nb\t80.25\t13\t0\t\nc\t0\t131\t81\t");
}

#[test]
fn json() {
    let named =
        r#"{"c": {"b": 81, "a": 131}, "a": {"a": 2, "b": 12.5, "c": 1130}, "b": {"a": "13", "c": 80.25}}"#;
    check(named);
    check(format!(r#"{{"note": "a \" // NaN", "data": {named}}}"#));
    check(format!("\u{feff}// measured in March\r\n```json\r\n{named}\r\n```\r\n"));
    check("[[NaN, 12.5, 1130],\n [13, null, 80.25],\n [131, 81, Infinity]]");
    check(r#"{"rtt": [[0, 12.5, 1130], [13, 0, 80.25], [131, 81, 0]]}"#);
}
