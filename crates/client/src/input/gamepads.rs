//! Every gamepad that is plugged in, now or later, as one.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, EventType, Filter, GilrsBuilder};
use glam::Vec2;

use super::Pad;
use crate::ui::Way;

/// The most changes that wait for a frame. The thread then waits too.
const WAITING: usize = 1_024;

#[derive(Clone, Copy, Debug)]
enum Change {
    Button(Pad, f32),
    /// Which stick, which axis, and its value.
    Lean(usize, usize, f32),
    Unplugged,
}

#[derive(Debug)]
pub(crate) struct Gamepads {
    changes: Receiver<Change>,
    sticks: [Vec2; 2],
}

impl Gamepads {
    /// Looking for devices can be slow, so it has a thread. On a system with no gamepad support, none is ever found.
    pub(crate) fn open() -> Self {
        let (sender, changes) = sync_channel(WAITING);
        _ = thread::Builder::new().name("gamepads".into()).spawn(move || listen(&sender));
        Self { changes, sticks: Default::default() }
    }

    /// Tells how far each button that has moved is now in, or `None` when a gamepad has been unplugged.
    pub(crate) fn poll(&mut self, dead_zone: f32, mut tell: impl FnMut(Option<(Pad, f32)>)) {
        for change in self.changes.try_iter().take(WAITING) {
            match change {
                Change::Button(pad, level) => tell(Some((pad, level))),
                Change::Lean(stick, axis, value) => {
                    let before = ways(self.sticks[stick], dead_zone);
                    self.sticks[stick][axis] = value;
                    let moved =
                        ways(self.sticks[stick], dead_zone).into_iter().filter(|way| !before.contains(way));
                    let pad = [Pad::LeftStick, Pad::RightStick][stick];
                    moved.for_each(|(way, level)| tell(Some((pad(way), level))));
                }
                Change::Unplugged => {
                    self.sticks = Default::default();
                    tell(None);
                }
            }
        }
    }
}

fn listen(sender: &SyncSender<Change>) -> Option<()> {
    // The default filter for jitter drops the change of a trigger that goes all the way in one report.
    let mut gilrs = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build().ok()?;
    loop {
        match gilrs.next_event_blocking(None).filter_ev(&axis_dpad_to_button, &mut gilrs) {
            Some(event) => {
                gilrs.update(&event);
                change(event.event).map_or(Ok(()), |change| sender.send(change)).ok()?;
            }
            // A signal or a fault cut the wait short.
            None => thread::sleep(Duration::from_millis(10)),
        }
    }
}

fn change(event: EventType) -> Option<Change> {
    Some(match event {
        EventType::ButtonChanged(button, level, _) => Change::Button(pad(button)?, level),
        EventType::AxisChanged(Axis::LeftStickX, value, _) => Change::Lean(0, 0, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => Change::Lean(0, 1, value),
        EventType::AxisChanged(Axis::RightStickX, value, _) => Change::Lean(1, 0, value),
        EventType::AxisChanged(Axis::RightStickY, value, _) => Change::Lean(1, 1, value),
        // A gamepad that has no mapping reports its triggers as axes, from −1.
        EventType::AxisChanged(Axis::LeftZ, value, _) => Change::Button(Pad::LeftTrigger, value.max(0.0)),
        EventType::AxisChanged(Axis::RightZ, value, _) => Change::Button(Pad::RightTrigger, value.max(0.0)),
        EventType::Disconnected => Change::Unplugged,
        _ => return None,
    })
}

fn pad(button: gilrs::Button) -> Option<Pad> {
    use gilrs::Button::*;
    Some(match button {
        South => Pad::A,
        East => Pad::B,
        West => Pad::X,
        North => Pad::Y,
        LeftTrigger => Pad::LeftBumper,
        RightTrigger => Pad::RightBumper,
        LeftTrigger2 => Pad::LeftTrigger,
        RightTrigger2 => Pad::RightTrigger,
        Select => Pad::Select,
        Start => Pad::Start,
        LeftThumb => Pad::LeftClick,
        RightThumb => Pad::RightClick,
        DPadUp => Pad::Cross(Way::Up),
        DPadDown => Pad::Cross(Way::Down),
        DPadLeft => Pad::Cross(Way::Left),
        DPadRight => Pad::Cross(Way::Right),
        _ => return None,
    })
}

/// The dead zone is round, and the rest of the stick's travel is stretched to start from nothing.
fn ways(stick: Vec2, dead_zone: f32) -> [(Way, f32); 4] {
    let lean = stick.normalize_or_zero() * ((stick.length() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0);
    [(Way::Left, -lean.x), (Way::Right, lean.x), (Way::Down, -lean.y), (Way::Up, lean.y)]
        .map(|(way, level)| (way, level.max(0.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drift_is_ignored_and_a_stick_that_swings_over_lets_go_of_the_other_side() {
        let (sender, changes) = sync_channel(8);
        let (mut gamepads, mut told) = (Gamepads { changes, sticks: Default::default() }, Vec::new());
        [0.2, 0.625, -1.0].into_iter().for_each(|value| sender.send(Change::Lean(1, 0, value)).unwrap());
        sender.send(Change::Unplugged).unwrap();
        gamepads.poll(0.25, |change| told.push(change));
        let lean = |way, level| Some((Pad::RightStick(way), level));
        assert_eq!(told, [lean(Way::Right, 0.5), lean(Way::Left, 1.0), lean(Way::Right, 0.0), None]);
    }
}
