//! The music in the menu; in a match, a bed that drifts, with a pulse under it during a fight.

use std::f64::consts::TAU;

use beltfire_sound::{Delivery, Loop};
use beltfire_world::planet::Biome;

use super::Mood;
use super::sheet::Sheet;

/// The seconds for which the pulse outlasts a fight.
const NERVES: f32 = 6.0;

#[derive(Debug, Default)]
pub(super) struct Ambience {
    age_s: f64,
    nerves_s: f32,
}

impl Ambience {
    pub(super) fn step(&mut self, mood: Mood, seconds: f32, sheet: &mut Sheet) {
        self.age_s += f64::from(seconds);
        self.nerves_s = match mood {
            Mood::Menu | Mood::Paused | Mood::Hurried => 0.0,
            _ if sheet.is_tense => NERVES,
            _ => (self.nerves_s - seconds).max(0.0),
        };
        if mood == Mood::Menu {
            return sheet.hold(Loop::Theme, 0, Delivery::HERE);
        }
        let tide = |period_s: f64| 0.5 + 0.5 * (TAU * self.age_s / period_s).sin() as f32;
        match sheet.biome {
            Some(biome) => open_air(biome, 0.6 + 0.4 * tide(37.0), sheet),
            None => {
                sheet.hold(Loop::Deep, 0, Delivery::HERE.gain(0.7 + 0.3 * tide(71.0)));
                match sheet.is_underground {
                    true => sheet.hold(Loop::Mine, 0, Delivery::HERE),
                    false => sheet.hold(Loop::High, 0, Delivery::HERE.gain(0.25 + 0.75 * tide(113.0))),
                }
            }
        }
        if self.nerves_s > 0.0 {
            sheet.hold(Loop::Tension, 0, Delivery::HERE.gain((2.0 * self.nerves_s / NERVES).min(1.0)));
        }
    }
}

/// Each country has its own wind, and something with it.
fn open_air(biome: Biome, gust: f32, sheet: &mut Sheet) {
    let ((gain, pitch), (other, other_pitch)) = match biome {
        Biome::Meadow => ((0.55, 1.0), (Loop::Birds, 1.0)),
        Biome::Forest => ((0.45, 0.8), (Loop::Birds, 0.6)),
        Biome::Desert => ((1.0, 1.1), (Loop::Deep, 1.0)),
        Biome::Tundra => ((1.2, 1.4), (Loop::High, 1.0)),
        Biome::Volcanic => ((1.0, 0.55), (Loop::Deep, 0.75)),
    };
    sheet.hold(Loop::Wind, 0, Delivery::HERE.gain(gain * gust).pitch(pitch));
    sheet.hold(other, 0, Delivery::HERE.gain(0.55).pitch(other_pitch));
}
