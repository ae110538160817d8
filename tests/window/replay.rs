//! The viewer, on a recording that the binary has just made.

use std::process::Command;

use crate::desktop::{self, Desktop, SIZE};
use crate::game::BELTFIRE;
use crate::number;

#[test]
fn a_replay_is_paused_sought_and_inspected() {
    let (_turn, folder) = (desktop::turn(), tempfile::tempdir().unwrap());
    let sim = "sim furball --net mesh --players 6 --warmup 3s --duration 14s --record --out".split(' ');
    assert!(Command::new(BELTFIRE).args(sim).arg(folder.path()).output().unwrap().status.success());
    let mut viewer =
        Desktop::start(Command::new(BELTFIRE).arg("replay").arg(folder.path()).args(["--follow", "2"]));
    viewer.until("the match to play", |frame| number(&frame["time_s"]) > 0.2);
    viewer.tap("space Home Right Right period");
    viewer.until("a step past ten seconds", |frame| frame["paused"] == true && frame["time_s"] == 10.05);

    // The overview is dark where the inspector's figures go.
    let lettering = |viewer: &Desktop| {
        let picture = viewer.picture();
        let panel =
            picture.chunks(SIZE[0]).skip(45).take(100).flat_map(|row| &row[SIZE[0] - 115..SIZE[0] - 12]);
        panel.filter(|pixel| pixel[1] > 110).count()
    };
    viewer.tap("o");
    viewer.until("the overview", |frame| frame["camera"] == "overview");
    (0..3).for_each(|_| _ = viewer.frame());
    let plain = lettering(&viewer);
    viewer.tap("i n");
    let frame =
        viewer.until("the inspector", |frame| frame["following"] == 3 && frame["inspector"]["links"] == 5);
    assert!(frame["time_s"] == 10.05 && frame["inspector"]["neighbours"] == 5, "{frame}");
    (0..3).for_each(|_| _ = viewer.frame());
    assert!(lettering(&viewer) > plain + 200, "{} and {plain}", lettering(&viewer));

    viewer.point([SIZE[0] as i64 / 4, SIZE[1] as i64 - 32]);
    viewer.click(1);
    viewer.until("a quarter of the way", |frame| (4.5..5.5).contains(&number(&frame["time_s"])));
    viewer.tap("Escape");
    assert!(viewer.exit_status().success());
}
