//! Runs of commands as bytes.
//!
//! Each starts with a byte: five bits for the axes that differ from the command before, one for the aim, and
//! the boost and the trigger themselves. The changed values follow, so a held command costs one byte a tick. Outside a
//! belt there is a second byte, for the lift and the second trigger.

use beltfire_game::{Axis, Command, Direction, Rules};

const AXES: [u16; 6] = [1, 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 8];
const AIM: u16 = 1 << 5;
const BOOST: u16 = 1 << 6;
const FIRE: u16 = 1 << 7;
const ALT_FIRE: u16 = 1 << 9;

/// The axes that these rules use, each with its bit.
fn axes<'a>(command: &'a mut Command, rules: &Rules) -> impl Iterator<Item = (&'a mut Axis, u16)> + use<'a> {
    let Command { thrust, strafe, roll, yaw, pitch, lift, .. } = command;
    [thrust, strafe, roll, yaw, pitch, lift].into_iter().zip(AXES).take(4 + flag_bytes(rules))
}

fn flag_bytes(rules: &Rules) -> usize {
    if rules.is_belt() { 1 } else { 2 }
}

pub(super) fn write(bytes: &mut Vec<u8>, commands: impl Iterator<Item = Command>, rules: &Rules) {
    let (mut before, width) = (([0; 6], Direction::default()), flag_bytes(rules));
    for Command { thrust, strafe, roll, yaw, pitch, lift, boost, fire, alt_fire, aim, .. } in commands {
        let (start, axes) = (bytes.len(), [thrust.0, strafe.0, roll.0, yaw.0, pitch.0, lift.0]);
        let mut flags = u16::from(boost) * BOOST + u16::from(fire) * FIRE + u16::from(alt_fire) * ALT_FIRE;
        (0..width).for_each(|at| bytes.push((flags >> (8 * at)) as u8));
        if (axes, aim) == before {
            continue;
        }
        for axis in (0..4 + width).filter(|&axis| axes[axis] != before.0[axis]) {
            flags |= AXES[axis];
            bytes.push(axes[axis] as u8);
        }
        if aim != before.1 {
            flags |= AIM;
            aim.0.into_iter().for_each(|part| bytes.extend_from_slice(&part.to_le_bytes()));
        }
        (0..width).for_each(|at| bytes[start + at] = (flags >> (8 * at)) as u8);
        before = (axes, aim);
    }
}

/// The commands up to the first that is cut short.
pub(super) fn read(bytes: &[u8], rules: &Rules) -> impl Iterator<Item = Command> {
    let (mut bytes, mut command) = (bytes.iter().copied(), Command::default());
    std::iter::from_fn(move || {
        let flags = (0..flag_bytes(rules))
            .try_fold(0, |flags, at| Some(flags | u16::from(bytes.next()?) << (8 * at)))?;
        [command.boost, command.fire, command.alt_fire] = [BOOST, FIRE, ALT_FIRE].map(|bit| flags & bit != 0);
        if flags & !(BOOST | FIRE | ALT_FIRE) == 0 {
            return Some(command);
        }
        for (axis, _) in axes(&mut command, rules).filter(|(_, bit)| flags & bit != 0) {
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
    use beltfire_game::cavern::Tuning;
    use beltfire_world::Draw;

    use super::*;

    #[test]
    fn any_run_comes_back_and_a_held_command_costs_a_byte_or_two() {
        for (rules, axis_count, held_bytes) in
            [(&Rules::default(), 5, 1), (&Tuning::default().rules(2), 6, 2)]
        {
            let (mut draw, mut command) = (Draw::new(&[5]), Command::default());
            let mut change = |_| {
                *axes(&mut command, rules).nth(draw.below(axis_count)).unwrap().0 = Axis(draw.bits() as i8);
                command.alt_fire = rules.cavern.is_some() && draw.unit() < 0.5;
                (command.boost, command.fire) = (draw.unit() < 0.5, draw.unit() < 0.5);
                command.aim = if command.fire { Direction::new(draw.direction()) } else { command.aim };
                command
            };
            let run: Vec<_> = (0..200).map(&mut change).collect();
            let mut bytes = Vec::new();
            write(&mut bytes, run.iter().copied(), rules);
            assert_eq!(read(&bytes, rules).collect::<Vec<_>>(), run);

            let mut held = Vec::new();
            write(&mut held, run.iter().copied().chain([run[199]; 7]), rules);
            assert_eq!(held.len(), bytes.len() + 7 * held_bytes);
        }
    }
}
