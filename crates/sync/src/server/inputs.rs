//! The commands that a server holds for one pilot until their ticks come.

use beltfire_game::{Command, Direction, Moment, Rules, Tick};
use beltfire_net::Forecast;

use super::commands;
use super::protocol::{Arrival, Commands, Span};

/// Commands further ahead than this many ticks are dropped.
const AHEAD: usize = 128;
/// A missing command is taken to be the last one for this many ticks. Then the controls are let go.
const HOLD: i64 = 15;

#[derive(Clone, Copy, Debug)]
struct Input {
    tick: Tick,
    command: Command,
    checksum: Option<u16>,
}

#[derive(Debug)]
pub(super) struct Inputs {
    /// By the low bits of their ticks. It doubles when a command comes that is too far ahead for it.
    waiting: Vec<Option<Input>>,
    newest: Tick,
    last: (Tick, Command),
    /// The last tick whose own command was there.
    on_time: Tick,
    /// How far behind the pilot sees other ships, by its own word.
    pub(super) lag: Span,
    pub(super) extrapolates: bool,
    pub(super) arrival: Option<Arrival>,
}

impl Inputs {
    pub(super) fn new(tick: Tick) -> Self {
        let (waiting, last) = (vec![None; 8], (tick, Command::default()));
        Self {
            waiting,
            newest: tick,
            last,
            on_time: tick,
            lag: Span::default(),
            extrapolates: false,
            arrival: None,
        }
    }

    /// Takes in a datagram's commands at `now`, when the ticks up to `done` have been run.
    pub(super) fn receive(&mut self, now: Moment, done: Tick, batch: &Commands<'_>, rules: &Rules) {
        let mut first_new = None;
        for (age, command) in (0..AHEAD as i64).zip(commands::read(batch.packed, rules)) {
            let tick = batch.newest + -age;
            if tick > self.newest {
                first_new = Some(tick);
            } else if tick <= done {
                break;
            }
            if !(1..=AHEAD as i64).contains(&(tick - done)) {
                continue;
            } else if tick - done > self.waiting.len() as i64 {
                self.widen((tick - done) as usize);
            }
            let slot = self.slot(tick);
            if slot.is_none_or(|input| input.tick != tick) {
                *slot = Some(Input { tick, command, checksum: (age == 0).then_some(batch.checksum) });
            }
        }
        // A command can come too late for its own tick and still be the best guess for the next.
        if batch.newest <= done
            && batch.newest > self.newest
            && let Some(command) = commands::read(batch.packed, rules).next()
        {
            self.last = (done, command);
        }
        if let Some(first_new) = first_new {
            (self.newest, self.lag, self.extrapolates) = (batch.newest, batch.lag, batch.extrapolates);
            let early = Span::new(Moment::from(first_new) - now);
            if self.arrival.is_none_or(|arrival| early < arrival.early) {
                self.arrival = Some(Arrival { datagram: Arrival::name(batch.newest), early });
            }
        }
    }

    /// Asks for the memory of the commands for some ticks around one, or around the newest.
    #[inline]
    pub(super) fn prefetch(&self, ticks: std::ops::Range<i64>, around: Option<Tick>) {
        ticks.for_each(|ahead| {
            Forecast::fetch(&self.waiting[self.place(around.unwrap_or(self.newest) + ahead)])
        });
    }

    /// The command for a tick, and the checksum of what the client predicted with it, if that came too.
    pub(super) fn take(&mut self, tick: Tick) -> (Command, Option<u16>) {
        match self.slot(tick).take().filter(|input| input.tick == tick) {
            Some(input) => {
                (self.last, self.on_time) = ((tick, input.command), tick);
                (input.command, input.checksum)
            }
            None if tick - self.last.0 <= HOLD => (self.last.1, None),
            None => (Command::default(), None),
        }
    }

    /// Where the pilot last aimed.
    pub(super) fn aim(&self) -> Direction {
        self.last.1.aim
    }

    /// Whether commands have been missing for so long that the client's prediction is not being checked.
    pub(super) fn is_behind(&self, tick: Tick) -> bool {
        tick - self.on_time > HOLD
    }

    #[inline]
    fn place(&self, tick: Tick) -> usize {
        tick.0 as usize & (self.waiting.len() - 1)
    }

    #[inline]
    fn slot(&mut self, tick: Tick) -> &mut Option<Input> {
        let place = self.place(tick);
        &mut self.waiting[place]
    }

    #[cold]
    fn widen(&mut self, ticks: usize) {
        for input in
            std::mem::replace(&mut self.waiting, vec![None; ticks.next_power_of_two()]).into_iter().flatten()
        {
            *self.slot(input.tick) = Some(input);
        }
    }
}

#[cfg(test)]
mod tests {
    use beltfire_game::Axis;

    use super::*;

    #[test]
    fn commands_wait_for_their_ticks_however_far_ahead_up_to_the_limit() {
        let (rules, mut inputs) = (Rules::default(), Inputs::new(Tick(0)));
        let command = |tick: i64| {
            let mut command = Command::default();
            command.yaw = Axis((tick % 100 + 1) as i8);
            command
        };
        for (first, newest) in [(1, 5), (6, 20), (21, 130)] {
            let mut packed = Vec::new();
            commands::write(&mut packed, (first..=newest).rev().map(command), &rules);
            let (newest, lag, extrapolates, lacks_baseline) = (Tick(newest), Span::default(), false, false);
            let batch = Commands { newest, lag, extrapolates, lacks_baseline, checksum: 0, packed: &packed };
            inputs.receive(Moment(0), Tick(0), &batch, &rules);
        }
        assert!((1..=130).all(|tick| inputs.take(Tick(tick)).0 == command(tick.min(128))));
    }
}
