//! Runs of commands as bytes.
//!
//! Each starts with a byte: five bits for the axes that differ from the command before, one for the aim, and
//! the boost and the trigger themselves. The changed values follow, so a held command costs one byte a tick.

use beltfire_game::{Axis, Command, Direction};

const AIM: u8 = 1 << 5;
const BOOST: u8 = 1 << 6;
const FIRE: u8 = 1 << 7;

fn axes(command: &mut Command) -> [&mut Axis; 5] {
    [&mut command.thrust, &mut command.strafe, &mut command.roll, &mut command.yaw, &mut command.pitch]
}

pub(super) fn write(bytes: &mut Vec<u8>, commands: impl Iterator<Item = Command>) {
    let mut before = Command::default();
    for mut command in commands {
        let flags = bytes.len();
        bytes.push(u8::from(command.boost) * BOOST + u8::from(command.fire) * FIRE);
        for (index, (axis, was)) in axes(&mut command).into_iter().zip(axes(&mut before)).enumerate() {
            if axis != was {
                bytes[flags] |= 1 << index;
                bytes.push(axis.0 as u8);
            }
        }
        if command.aim != before.aim {
            bytes[flags] |= AIM;
            bytes.extend(command.aim.0.into_iter().flat_map(i16::to_le_bytes));
        }
        before = command;
    }
}

/// The commands up to the first that is cut short.
pub(super) fn read(bytes: &[u8]) -> impl Iterator<Item = Command> {
    let (mut bytes, mut command) = (bytes.iter().copied(), Command::default());
    std::iter::from_fn(move || {
        let flags = bytes.next()?;
        (command.boost, command.fire) = (flags & BOOST != 0, flags & FIRE != 0);
        for (_, axis) in
            axes(&mut command).into_iter().enumerate().filter(|(index, _)| flags >> index & 1 != 0)
        {
            *axis = Axis(bytes.next()? as i8);
        }
        if flags & AIM != 0 {
            let mut part = || Some(i16::from_le_bytes([bytes.next()?, bytes.next()?]));
            command.aim = Direction([part()?, part()?]);
        }
        Some(command)
    })
}

#[cfg(test)]
mod tests {
    use beltfire_world::Draw;

    use super::*;

    #[test]
    fn any_run_comes_back_and_a_held_command_costs_a_byte() {
        let (mut draw, mut command) = (Draw::new(&[5]), Command::default());
        let mut change = |_| {
            *axes(&mut command)[draw.bits() as usize % 5] = Axis(draw.bits() as i8);
            (command.boost, command.fire) = (draw.unit() < 0.5, draw.unit() < 0.5);
            command.aim = if command.fire { Direction::new(draw.direction()) } else { command.aim };
            command
        };
        let run: Vec<_> = (0..200).map(&mut change).collect();
        let mut bytes = Vec::new();
        write(&mut bytes, run.iter().copied());
        assert_eq!(read(&bytes).collect::<Vec<_>>(), run);

        let mut held = Vec::new();
        write(&mut held, run.iter().copied().chain([run[199]; 7]));
        assert_eq!(held.len(), bytes.len() + 7);
    }
}
