//! Whole figures, as their three files show them.

use beltfire_plot::{Axis, Figure, Mark, Point, Series, Style, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const MARKS: [Mark; 5] = [Mark::Lines, Mark::Curves, Mark::Scatter, Mark::Bars, Mark::Stacked];

fn scaling() -> Figure {
    let mut figure =
        Figure::new(Mark::Lines, Axis::new("Players", "").log(true), Axis::new("Upload", "kbit/s").log(true));
    let server =
        vec![Point::new(100.0, Value::within(12.5, 11.0, 14.0)).of(3), Point::new(2000.0, None).of(0)];
    let mesh = vec![Point::new(100.0, 0.0).of(1), Point::new(2000.0, 0.1 + 0.2).of(1)];
    figure.series =
        vec![Series::new("server", Style::nth(0), server), Series::new("=1+1", Style::nth(1), mesh)];
    figure
}

#[test]
fn the_csv_has_every_point_under_names_with_units() {
    let expected = "series,players,upload_kbit_s,upload_kbit_s_low,upload_kbit_s_high,n\n\
                    server,100,12.5,11,14,3\nserver,2000,NA,NA,NA,0\n'=1+1,100,0,NA,NA,1\n'=1+1,2000,0.3,NA,NA,1\n";
    assert_eq!(scaling().csv(), expected);
}

#[test]
fn a_zero_on_a_logarithmic_axis_is_owned_up_to() {
    assert!(scaling().svg().contains("leaves out zeros: =1+1."));
}

#[test]
fn a_point_lies_where_its_ticks_say() {
    let mut figure = Figure::new(Mark::Lines, Axis::new("x", "m"), Axis::new("y", "m").log(true));
    let points = [(0.0, 1.0), (5.0, 10.0), (20.0, 1000.0)].map(|(x, y)| Point::new(x, y));
    figure.series.push(Series::new("one", Style::nth(0), points.to_vec()));
    let svg = figure.bare_svg();
    let read = |line: &str, name: &str| -> f64 {
        line.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
    };
    let circles = svg.lines().filter(|line| line.starts_with("<circle"));
    let spots: Vec<_> = circles.map(|line| [read(line, "cx"), read(line, "cy")]).collect();
    let share = |axis: usize| (spots[1][axis] - spots[0][axis]) / (spots[2][axis] - spots[0][axis]);
    assert!(
        (share(0) - 0.25).abs() < 1e-3 && (share(1) - 1.0 / 3.0).abs() < 1e-3 && spots[2][1] < spots[0][1]
    );
    assert_eq!(read(svg.lines().find(|line| line.ends_with(">5</text>")).unwrap(), "x"), spots[1][0]);
}

#[test]
fn the_pdf_embeds_a_small_subset_and_never_changes() {
    let pdf = scaling().pdf();
    let text = String::from_utf8_lossy(&pdf);
    assert!(text.contains("/FontFile2") && text.contains("+Inter-Regular") && text.contains("/ToUnicode"));
    assert!(pdf.len() < 20_000, "{}", pdf.len());
    assert_eq!(pdf, scaling().pdf());
}

#[test]
fn text_stays_text() {
    let mut figure = scaling();
    figure.title = "</svg><script>\u{1b}\u{202e}&".to_owned();
    figure.series[0].name = figure.title.clone();
    let svg = figure.svg();
    assert!(
        svg.contains("&lt;/svg&gt;&lt;script&gt;??&amp;")
            && !svg.contains("<script")
            && !svg.contains('\u{1b}')
    );
}

fn number() -> impl Strategy<Value = f64> {
    prop_oneof![
        any::<f64>(),
        -3.0..9.0,
        Just(0.0),
        Just(1.0),
        Just(f64::NAN),
        Just(f64::INFINITY),
        Just(1e-99)
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_figure_is_drawn_with_finite_numbers(
        mark in 0..MARKS.len(),
        logs in any::<[bool; 2]>(),
        names in prop::collection::vec("[ -~é星\n]{0,90}", 0..4),
        data in prop::collection::vec(prop::collection::vec([number(), number(), number(), number()], 0..4), 0..12),
    ) {
        let x = if names.len() > 1 { Axis::categories("x", names.clone()) } else { Axis::new("x", "").log(logs[0]) };
        let mut figure = Figure::new(MARKS[mark], x, Axis::new(&names.concat(), "m").log(logs[1]));
        for (index, points) in data.iter().enumerate() {
            let points = points.iter().map(|&[x, y, low, high]| Point::new(x, Value::within(y, low, high)));
            figure.series.push(Series::new(&names.concat(), Style::nth(index), points.collect()));
        }
        let svg = figure.svg();
        let tags: String = svg.lines().filter_map(|line| line.split('>').next()).collect();
        prop_assert!(!tags.contains("NaN") && !tags.contains("inf"), "{svg}");
        prop_assert!(figure.pdf().ends_with(b"%%EOF"));
        prop_assert_eq!(figure.csv().lines().count(), 1 + data.iter().map(Vec::len).sum::<usize>());
    }
}
