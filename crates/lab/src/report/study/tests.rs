use std::io::ErrorKind;

use beltfire_world::Draw;
use serde_json::{Value, json};

use super::*;
use crate::study::{Planned, Wanted};

fn summary(seed: u64, recall: f64, error: f64, upload: f64) -> Value {
    json!({
        "format": 1, "version": "0.1.0", "scenario": { "seed": seed, "movement": "bots", "timeline": "crash 9% at 1s" },
        "quality": {
            "recall": recall, "precision": 1.0, "position_error": { "mean": error }, "hit_agreement": null,
            "by_latency": { "0-50ms": { "hit_rate": 0.25 }, "250ms+": { "hit_rate": error / 100.0 } },
        },
        "cost": { "upload_bytes_per_s": { "mean": upload } },
    })
}

/// A study, and each run's summary. A run's folder is its index.
struct Fixture(Study, Vec<Option<Value>>);

impl Fixture {
    fn new(kind: Kind, factors: &[&str]) -> Self {
        let factors = factors.iter().map(|&name| name.to_owned()).collect();
        let (runs, skipped, plots) = Default::default();
        Self(Study { format: 1, kind, title: "Trial".to_owned(), factors, runs, skipped, plots }, Vec::new())
    }

    /// A seed for each error.
    fn add(mut self, levels: &[&str], recall: f64, errors: &[f64], upload: f64) -> Self {
        for (seed, &error) in (1..).zip(errors) {
            let levels = levels.iter().map(|&level| level.to_owned()).collect();
            self.0.runs.push(Planned { folder: self.1.len().to_string(), levels, seed });
            self.1.push(Some(summary(seed, recall, error, upload)));
        }
        self
    }

    fn wanting(mut self, plot: Value) -> Self {
        self.0.plots = vec![serde_json::from_value::<Wanted>(plot).unwrap()];
        self
    }

    fn report(&self) -> Report {
        make(&self.0, &|run, file| {
            let summary = self.1[run.parse::<usize>().unwrap()].as_ref().filter(|_| file == "summary.json");
            summary.map(|summary| summary.to_string().into_bytes()).ok_or(ErrorKind::NotFound.into())
        })
    }
}

impl Report {
    fn file(&self, name: &str) -> &str {
        str::from_utf8(&self.others.iter().find(|file| file.0 == name).unwrap().1).unwrap()
    }

    /// The first three words of each row of the terminal's table.
    fn ranks(&self) -> Vec<String> {
        let rows = self.terminal.lines().skip(2).take_while(|line| !line.is_empty());
        rows.map(|row| row.split_whitespace().take(3).collect::<Vec<_>>().join(" ")).collect()
    }
}

fn comparison() -> Fixture {
    Fixture::new(Kind::Compare, &["net"])
        .add(&["server"], 1.0, &[15.0, 25.1, 34.9], 1000.0)
        .add(&["von"], 0.9, &[1.0, 2.0, 3.0], 5000.0)
        .add(&["mesh"], 1.0, &[11.0, 19.0, 30.3], 9000.0)
        .add(&["psense"], 1.0, &[10.0, 20.0, 30.0], 3000.0)
}

fn sweep() -> Fixture {
    Fixture::new(Kind::Sweep, &["net", "latency"])
        .add(&["server", "1s"], 1.0, &[30.0, 50.0], 1000.0)
        .add(&["server", "20ms"], 1.0, &[3.0, 5.0], 1000.0)
        .add(&["=evil()", "20ms"], 1.0, &[7.0, 7.0], 2000.0)
}

#[test]
fn a_ranking_puts_the_bar_first_and_ties_what_noise_explains() {
    // The intervals of server and psense overlap, and only pairing by seed tells them apart.
    let report = comparison().report();
    assert_eq!(report.ranks(), ["1= psense ★", "1= mesh 20.1", "3 server ★", "4 von 2.00"]);
    assert!(report.terminal.contains("psense and mesh share the first rank"), "{}", report.terminal);
    let said = report.terminal.replace("\n  ", " ");
    assert!(
        said.contains("Position error: Lowest on von (2.00 m). Within noise of von: all others."),
        "{said}"
    );
    assert!(said.contains("The test also tells psense from server."), "{said}");
    assert!(report.file("differences.csv").contains("quality_position_error_mean,psense,server,3,-5,"));
}

#[test]
fn one_seed_makes_no_claim() {
    let one = Fixture::new(Kind::Compare, &["net"]).add(&["server"], 1.0, &[90.0], 9.0).add(
        &["von"],
        1.0,
        &[1.0],
        9.0,
    );
    let report = one.report();
    assert!(report.terminal.contains("--seeds 5") && !report.terminal.contains("more than noise"));
    assert!(report.contents[1].contains("server,quality_position_error_mean,1,90,NA,NA\n"));
}

#[test]
fn runs_that_are_not_whole_are_named_and_left_out() {
    let mut study = sweep();
    study.1[0] = None;
    study.1[2].as_mut().unwrap()["partial"] = true.into();
    study.1[4].as_mut().unwrap()["format"] = 2.into();
    let Report { contents: [runs, means, page], .. } = study.report();
    let expected = "net,latency_ms,seed,status,quality_recall,quality_precision,quality_position_error_mean,\
        quality_hit_agreement,quality_by_latency_0_50ms_hit_rate,quality_by_latency_250ms_plus_hit_rate,\
        cost_upload_bytes_per_s_mean,folder\n\
        server,1000,1,missing,NA,NA,NA,NA,NA,NA,NA,0\n\
        server,1000,2,finished,1,1,50,NA,0.25,0.5,1000,1\n\
        server,20,1,partial,NA,NA,NA,NA,NA,NA,NA,2\n\
        server,20,2,finished,1,1,5,NA,0.25,0.05,1000,3\n\
        '=evil(),20,1,unreadable,NA,NA,NA,NA,NA,NA,NA,4\n\
        '=evil(),20,2,finished,1,1,7,NA,0.25,0.07,2000,5\n";
    assert_eq!(runs, expected);
    assert!(means.contains("server,20,quality_position_error_mean,1,5,NA,NA\n"));
    assert!(page.split("</header>").next().unwrap().contains("Partial: 3 of 6 runs"));
    assert!(page.contains("it has format 2"));
}

#[test]
fn a_sweep_plots_against_its_first_quantity() {
    // With two seeds, t is 12.7062047.
    let expected = "series,round_trip_ms,mean_position_error_m,mean_position_error_m_low,mean_position_error_m_high,n\n\
        server,20,4,0,16.7062047,2\nserver,1000,40,0,167.062047,2\n'=evil(),20,7,7,7,2\n";
    assert_eq!(sweep().report().file("plots/position-error.csv"), expected);
}

#[test]
fn a_plot_can_have_a_star_a_filter_or_a_figure_across() {
    let rows = |plot: Value| {
        let report = sweep().wanting(plot).report();
        let row = |row: &str| row.split(',').take(3).collect::<Vec<_>>().join(",");
        report.file("plots/p.csv").lines().skip(1).map(row).collect::<Vec<_>>()
    };
    let bands =
        json!({ "name": "p", "y": "quality.by_latency.*.hit_rate", "only": { "latency": ["0.02s"] } });
    assert_eq!(
        rows(bands),
        ["server,0-50ms,25", "server,250ms+,4", "'=evil(),0-50ms,25", "'=evil(),250ms+,7"]
    );
    let across = json!({ "name": "p", "x": "quality.position_error", "y": "quality.recall", "by": ["net"] });
    assert_eq!(rows(across), ["server,4,0", "server,40,0", "'=evil(),7,7"]);
    // The two latencies of a seed count once: 16.5 and 27.5.
    let pooled =
        sweep().wanting(json!({ "name": "p", "x": "net", "y": "quality.position_error", "by": [] })).report();
    assert!(
        pooled.file("plots/p.csv").contains("server,server,22,0,91.884126,2\n"),
        "{}",
        pooled.file("plots/p.csv")
    );
    assert!(pooled.file("plots/p.svg").contains("latency."));
}

#[test]
fn a_plot_that_cannot_be_made_is_refused_before_any_run() {
    for (plot, cause) in [
        (json!({ "name": "p", "y": "quality.recal" }), "did you mean `quality.recall`?"),
        (json!({ "name": "p", "y": "quality.recall", "x": "latancy" }), "did you mean `latency`?"),
        (json!({ "name": "p", "y": "quality.recall", "by": ["jitter"] }), "`jitter` is not varied"),
        (json!({ "name": "p", "y": "quality.recall", "only": { "net": ["von"] } }), "no run has net = `von`"),
        (json!({ "name": "p", "y": "quality.recall", "log": "z" }), "use x, y, xy or none"),
        (json!({ "name": "../p", "y": "quality.recall" }), "its name is that of its files"),
    ] {
        let message = check(&sweep().wanting(plot).0).unwrap_err();
        assert!(message.starts_with("plot `") && message.contains(cause), "{message}");
    }
}

#[test]
fn hostile_text_stays_text() {
    let mut study = comparison().add(&["<script>\u{1b}[2J"], 1.0, &[1.0, 1.1, 1.2], 1.0);
    (study.0.title, study.0.skipped) = ("<script>".to_owned(), vec!["<script>\u{1b}".to_owned()]);
    let report = study.report();
    assert!(!report.contents[2].contains("<script") && !report.contents[2].contains('\u{1b}'));
    assert!(!report.terminal.contains('\u{1b}'));
    assert_eq!(address("javascript:x//a b#"), "javascript%3Ax//a%20b%23/report.html");
    assert_eq!(address("//host"), "host/report.html");
}

#[test]
fn damaged_files_never_panic() {
    let (mut draw, mut made) = (Draw::new(&[8]), 0);
    let wanting =
        sweep().wanting(json!({ "name": "p", "x": "quality.recall", "y": "quality.by_latency.*.hit_rate" }));
    for round in 0..400 {
        let study = if round % 2 == 0 { comparison().0 } else { wanting.0.clone() };
        let summary = summary(1, 0.5, 3.0, 10.0).to_string();
        let tables =
            "figure,quantile,value\nlinks.rtt_ms,0,1\nlinks.rtt_ms,1,9\0time_s,recall\n1,0.5\n2,\n3,1";
        let mut bytes = format!("{}\0{summary}\0{summary}\0{tables}", json!(study)).into_bytes();
        for _ in 0..3 {
            let place = draw.bits() as usize % bytes.len();
            bytes[place] = b"0199e-.*a,\n\"\xff"[draw.bits() as usize % 13];
        }
        made += usize::from(fuzz(&bytes).is_some());
    }
    assert!(made > 20, "{made}");
}
