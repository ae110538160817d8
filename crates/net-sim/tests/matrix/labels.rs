//! Hosts' names, and the hosts that only their names show.

use beltfire_net_sim::Matrix;

use crate::read;

#[test]
fn names_come_from_the_rows_or_the_header_or_the_json() {
    let labels = |file: &str| Matrix::parse(file.as_bytes(), None).unwrap().labels().join(" ");
    for file in [
        ",b,a\na,10,0\nb,0,10",
        "a,b\n0,10\n10,0",
        "a 0 10\nb 10 0",
        r#"{"b": {"a": 10}}"#,
        r#"{"hosts": ["a", "b"], "rtt": [[0, 10], [10, 0]]}"#,
        r#"{"columns": ["a", "b"], "index": ["a", "b"], "data": [[0, 10], [10, 0]]}"#,
    ] {
        assert_eq!(labels(file), "a b", "{file}");
    }
    assert_eq!(labels("Pings\n0 10\n10 0"), "");
}

#[test]
fn a_host_with_a_blank_row_or_column_is_still_a_host() {
    for file in [
        ",a,b,c\na,,,\nb,10,,\nc,20,30,\n",
        "ms,a,b,c\na,,10,20\nb,,,30\nc,,,\nMeasured in May\n",
        ",a,b,c\na,0,10,\nb,10,0,\nc,20,30,\n",
        "Year;2024;;\nProbes;3;;\n;a;b;c\n;-;-;-\na;0;10;20\nb;10;0;30\nc;20;30;0\n",
    ] {
        assert_eq!(read(file, None), [[0.0, 10.0, 20.0], [10.0, 0.0, 30.0], [20.0, 30.0, 0.0]], "{file}");
    }
}
