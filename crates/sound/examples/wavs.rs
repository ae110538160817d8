//! Writes every sound as a WAV file, as the mixer plays it, and prints its measurements.
//!
//! `cargo run -p beltfire-sound --example wavs -- FOLDER`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

use beltfire_sound::{Cue, Delivery, Held, Listener, Loop, Mixer, Recording};

fn main() -> ExitCode {
    let Some(folder) = env::args_os().nth(1).map(PathBuf::from) else {
        eprintln!("name the folder to write to");
        return ExitCode::from(2);
    };
    if let Err(error) = write_all(&folder) {
        eprintln!("cannot write to {}: {error}", folder.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn write_all(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    println!("{:16} {:>9} {:>13}", "sound", "peak dBFS", "loudest LUFS");
    let write = |name: String, sound: Recording| {
        println!("{name:16} {:9.1} {:13.1}", sound.peak(), sound.loudest());
        sound.save(&folder.join(name).with_extension("wav"))
    };
    Cue::ALL.iter().try_for_each(|&cue| write(format!("{cue:?}"), once(cue)))?;
    Loop::ALL.iter().try_for_each(|&sound| write(format!("{sound:?}"), looped(sound)))
}

fn once(cue: Cue) -> Recording {
    let (mut mixer, mut tape) = Mixer::taped();
    let mut sound = tape.record(0.02);
    mixer.play(cue, Delivery::HERE);
    while mixer.voices() > 0 {
        sound.append(&tape.record(0.3));
    }
    sound
}

/// Long enough to hear it come round.
fn looped(sound: Loop) -> Recording {
    let (mut mixer, mut tape) = Mixer::taped();
    mixer.update(Listener::default(), &[Held { sound, key: 0, delivery: Delivery::HERE }]);
    tape.record(if matches!(sound, Loop::Theme | Loop::Deep | Loop::High) { 54.0 } else { 10.0 })
}
