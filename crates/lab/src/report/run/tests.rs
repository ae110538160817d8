#![allow(clippy::disallowed_methods, reason = "the results are files")]

use std::fs;
use std::ops::ControlFlow;

use super::*;
use crate::{Output, Run, Stopwatch};

/// A short run, interrupted after so many frames.
fn run(net: &str, mut frames: u32) -> Results {
    let (registry, mut scenario) = (Registry::default(), Scenario::default());
    let keys = Scenario::keys(&registry);
    for setting in
        ["players=8", "warmup=1s", "duration=3s", "classes=dsl 50%", "timeline=crash 20% at 1s", net]
    {
        keys.assign(&mut scenario, setting, "test").unwrap();
    }
    Run::new(&scenario, &registry, 1).unwrap().follow(|_| {
        frames = frames.saturating_sub(1);
        if frames == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

#[test]
fn every_figure_of_a_real_run_has_a_label() {
    let results = run("net=psense", u32::MAX);
    let Numbers(numbers) = Plots::new(&results).numbers;
    let unknown: Vec<_> = numbers.iter().filter(|number| figures::find(&number.0).is_none()).collect();
    assert!(numbers.len() > 300 && unknown.is_empty(), "{} {unknown:?}", numbers.len());
    assert!(!results.report_html().contains("Partial"));
}

#[test]
fn a_run_writes_the_plots_that_it_links_to_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let write = |results: &Results| {
        let output = Output::at(folder.path(), true).unwrap();
        let page = fs::read_to_string(output.write(results, &Stopwatch::start().stop(1)).unwrap()).unwrap();
        let files = fs::read_dir(folder.path().join("plots")).unwrap();
        let names: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        assert_eq!(names.len(), page.matches("href=\"plots/").count());
        assert!(names.iter().all(|name| page.contains(&format!("href=\"plots/{name}\""))), "{names:?}");
        (page, names)
    };
    assert!(write(&run("net=server", u32::MAX)).1.contains(&"server.pdf".to_owned()));
    let (page, names) = write(&run("net=mesh", 150));
    assert!(!names.contains(&"server.pdf".to_owned()) && names.contains(&"cdf-upload.csv".to_owned()));
    assert!(page.split("</header>").next().unwrap().contains("Partial: this run was interrupted"));
    assert!(write(&run("net=mesh", 1)).0.contains("the 0.0 s that were measured"));
}
