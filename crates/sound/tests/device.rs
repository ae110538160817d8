//! A real ALSA device that is missing, appears, breaks and comes back. It is a `file` PCM that writes into a pipe.
//!
//! ALSA is pointed at its configuration by the environment, so the test runs itself again as a child.

#![cfg(target_os = "linux")]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it drives a real device")]

use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use beltfire_sound::{Cue, Delivery, Mixer};

const CHILD: &str = "BELTFIRE_TEST_ALSA";

#[test]
fn the_sound_follows_a_device_that_comes_and_goes_and_nothing_is_printed() {
    if let Ok(folder) = env::var(CHILD) {
        return come_and_go(Path::new(&folder));
    }
    let folder = tempfile::tempdir().unwrap();
    let mut child = Command::new(env::current_exe().unwrap());
    child
        .arg("--nocapture")
        .env(CHILD, folder.path())
        .env("ALSA_CONFIG_PATH", folder.path().join("alsa.conf"));
    let output = child.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
}

fn come_and_go(folder: &Path) {
    let config = folder.join("alsa.conf");
    fs::write(&config, "").unwrap();
    let mut mixer = Mixer::open();
    thread::sleep(Duration::from_millis(200));
    mixer.play(Cue::Click, Delivery::HERE);
    assert!(!mixer.is_heard() && mixer.voices() == 0);
    for pipe in ["first", "second"].map(|name| folder.join(name)) {
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        fs::write(&config, format!("pcm.default {{ type file; slave.pcm {{ type null }}; file {pipe:?} }}"))
            .unwrap();
        let config = config.clone();
        let speaker = thread::spawn(move || {
            let mut pipe = fs::File::open(pipe).unwrap();
            let mut sample = [0; 4];
            while f32::from_ne_bytes(sample).abs() < 0.01 {
                pipe.read_exact(&mut sample).unwrap();
            }
            fs::write(config, "").unwrap();
        });
        click_until(&mut mixer, "the device plays a click", |_| speaker.is_finished());
        speaker.join().unwrap();
        click_until(&mut mixer, "the loss is noticed", |mixer| !mixer.is_heard());
    }
}

fn click_until(mixer: &mut Mixer, what: &str, is_done: impl Fn(&Mixer) -> bool) {
    let start = Instant::now();
    while !is_done(mixer) {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        mixer.play(Cue::Click, Delivery::HERE);
        thread::sleep(Duration::from_millis(20));
    }
}
