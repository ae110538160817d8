//! A person on foot at the window: it looks with the mouse and walks with the keys, by what each frame shows.

use std::f64::consts::{PI, TAU};
use std::time::Duration;

use serde_json::Value;

use crate::desktop::{Desktop, Input};
use crate::number;

/// Radians that one count of the mouse turns the view by.
const COUNT: f64 = 0.002;

/// Metres east, up and south.
pub(crate) type Place = [f64; 3];

pub(crate) fn place(value: &Value) -> Place {
    [0, 1, 2].map(|axis| number(&value[axis]))
}

/// On a map.
pub(crate) fn distance(from: Place, to: Place) -> f64 {
    (to[0] - from[0]).hypot(to[2] - from[2])
}

/// Moves the mouse to put the cross-hair on a place, and waits until that shows. Gives the radians that it was off by.
pub(crate) fn look_at(desktop: &mut Desktop, frame: &Value, at: Place) -> f64 {
    let (eye, gaze) = (place(&frame["planet"]["eye"]), &frame["planet"]["gaze"]);
    let right = ((at[0] - eye[0]).atan2(eye[2] - at[2]) - number(&gaze[0]) + PI).rem_euclid(TAU) - PI;
    let up = (at[1] - eye[1]).atan2(distance(eye, at)).clamp(-1.0, 1.0) - number(&gaze[1]);
    let counts = [right, -up].map(|radians| (radians / COUNT).round() as i64);
    if counts.iter().any(|count| count.abs() > 2) {
        desktop.slide(counts);
        _ = (0..4).find(|_| desktop.frame()["planet"]["gaze"] != *gaze);
    }
    right.hypot(up)
}

/// Stands still until the cross-hair is on a place.
pub(crate) fn aim_at(desktop: &mut Desktop, at: Place) {
    desktop.hold(&[]);
    for _ in 0..40 {
        let frame = desktop.frame();
        if look_at(desktop, &frame, at) < 0.012 {
            return;
        }
    }
    panic!("could not aim at {at:?}, from {}", desktop.frame());
}

#[derive(Default)]
pub(crate) struct Legs {
    /// Where the walker was when it last got somewhere, and at what time of the game.
    progress: Option<(Place, f64)>,
    /// How often in a row it has been stuck.
    snags: u32,
}

impl Legs {
    /// One frame's worth of going to a place on the ground. It sidesteps what is in the way, further each time.
    pub(crate) fn stride(&mut self, desktop: &mut Desktop, frame: &Value, to: Place) {
        let (feet, time) = (place(&frame["planet"]["feet"]), number(&frame["time_s"]));
        let (was, since) = *self.progress.get_or_insert((feet, time));
        if distance(was, feet) > 1.5 || !(0.0..8.0).contains(&(time - since)) {
            self.progress = Some((feet, time));
        } else if time - since > 2.5 {
            (self.snags, self.progress) = (self.snags % 6 + 1, None);
            desktop.hold(&[Input::Key(["a", "d"][self.snags as usize % 2]), Input::Key("space")]);
            std::thread::sleep(Duration::from_millis(700) * self.snags);
        }
        let (far, level) = (distance(feet, to), [to[0], feet[1] + 1.2, to[2]]);
        let is_facing = look_at(desktop, frame, level) < if far > 12.0 { 1.0 } else { 0.5 };
        let keys = [("w", is_facing), ("shift", is_facing && far > 14.0)];
        desktop.hold(&Vec::from_iter(keys.into_iter().filter(|key| key.1).map(|key| Input::Key(key.0))));
        // Frames may be too slow to stop by, so the last metres are gone a step at a time.
        if is_facing && far < 7.0 {
            std::thread::sleep(Duration::from_millis(300));
            desktop.hold(&[]);
            desktop.frame();
        }
    }

    /// Goes to within so many metres of a place, and comes to rest.
    pub(crate) fn go(&mut self, desktop: &mut Desktop, to: Place, metres: f64) {
        loop {
            let frame = desktop.frame();
            if distance(place(&frame["planet"]["feet"]), to) > metres {
                self.stride(desktop, &frame, to);
            } else if frame["speed"] == 0.0 {
                return desktop.hold(&[]);
            } else {
                desktop.hold(&[]);
            }
        }
    }
}
