//! Answers what a seated pilot asks for.

use beltfire_game::belt::{CHART_REACH, Outcome, Row};
use beltfire_game::view::Event;
use beltfire_game::{Denial, PlayerId, Request, ZoneId};
use beltfire_net::{Link, Traffic};
use beltfire_world::belt::Cell;

use super::Server;
use super::protocol::{News, ToClient, Wish};
use super::seats::Pilot;
use super::visitor::Visitor;
use super::zone::Zone;
use crate::notice::Notice;
use crate::wire;

/// So many points fit a message, whatever platforms they have.
const CHARTED_AT_ONCE: usize = 7;

impl Server {
    pub(super) fn grant(
        &mut self,
        link: Link,
        (id, player): (ZoneId, PlayerId),
        request: Request,
    ) -> Option<()> {
        let (now, zone) = (self.now, &mut self.zones[usize::from(id.0)]);
        let conduct = &mut self.visitors.get_mut(link)?.conduct;
        let outcome = match request {
            Request::JoinTeam(_) if zone.arena.rules.cavern.is_some() => {
                return self.reseat(link, id, Wish::Any);
            }
            Request::Act(action) => return self.act(link, &action),
            Request::Travel(to) => return self.travel(link, to),
            Request::Scores if zone.surface.is_some() => return None,
            Request::MoveTo(other) => return self.reseat(link, other, Wish::Any),
            Request::JoinTeam(team) => return self.reseat(link, id, Wish::Team(team)),
            Request::Say(scope, words) => return self.say(link, scope, words),
            Request::Signal(signal) => {
                return conduct.signals.take(now).then(|| self.signal((id, player), signal))?;
            }
            Request::Chart(cell) => return conduct.queries.take(now).then(|| self.chart(link, id, cell))?,
            Request::Scores => return conduct.queries.take(now).then(|| self.list_scores(link))?,
            // These cost nothing, and the last of a quick run is the one that counts.
            Request::Refit(_) | Request::Hold | Request::Launch | Request::Vote(_) => {
                zone.obey(self.tick, player, &request)
            }
            _ if !conduct.orders.take(now) => Err(Denial::TooFast),
            Request::Enter(challenge) => return self.challenge(link, challenge),
            Request::Withdraw => return self.withdraw(link),
            Request::Buy(ware) => self.buy(link, ware),
            Request::JoinParty(number) => zone.join_party(self.tick, player, number),
            _ => zone.obey(self.tick, player, &request),
        };
        self.visitors.get_mut(link)?.answer(&ToClient::Told(Event::Denied(outcome.err()?)));
        Some(())
    }

    /// Tells a zone's pilots how their match ended, and starts their scores afresh.
    pub(super) fn conclude(&mut self, id: ZoneId, mut outcome: Outcome) {
        let zone = &mut self.zones[usize::from(id.0)];
        zone.best = None;
        zone.rank(self.tick);
        for pilot in zone.seats.iter() {
            if let Some(visitor) = self.visitors.get_mut(pilot.link) {
                outcome.rows = board(zone, pilot, visitor);
                visitor.answer(&ToClient::Outcome(outcome.clone()));
            }
        }
        zone.best = None;
        zone.seats
            .iter_mut()
            .for_each(|pilot| (pilot.opening, pilot.earlier) = (pilot.tally, Default::default()));
    }

    fn list_scores(&mut self, link: Link) -> Option<()> {
        let visitor = self.visitors.get_mut(link)?;
        let (id, player) = visitor.seat()?;
        let zone = &mut self.zones[usize::from(id.0)];
        zone.rank(self.tick);
        let rows = board(zone, zone.seats.get(player)?, visitor);
        visitor.inform(&ToClient::Board(rows));
        Some(())
    }

    fn chart(&mut self, link: Link, id: ZoneId, cell: Cell) -> Option<()> {
        let (zone, visitor) = (&self.zones[usize::from(id.0)], self.visitors.get_mut(link)?);
        let points: Vec<_> = zone.arena.world.belt()?.upgrade_points_in(cell.around(CHART_REACH)).collect();
        for some in points.chunks(CHARTED_AT_ONCE) {
            let (mut run, mut message) = (Vec::new(), Vec::new());
            some.iter().for_each(|&point| wire::append(&mut run, &(point, zone.points.state(point))));
            let news =
                wire::encode(&mut message, &ToClient::News(visitor.epoch, self.tick, News::Chart(&run)));
            _ = visitor.connection.send(Traffic::Object, Notice::delivery(self.now), news);
        }
        Some(())
    }
}

/// The rows for one reader, who is first told the names that it lacks.
fn board(zone: &Zone, reader: &Pilot, visitor: &mut Visitor) -> Vec<Row> {
    let best = zone.best.iter().flat_map(|(_, rows)| rows).map(|row| row.player);
    let listed: Vec<_> =
        best.filter_map(|player| zone.seats.get(player)).chain(zone.party_of(reader)).collect();
    listed.iter().filter(|_| zone.seats.has_names).for_each(|pilot| visitor.introduce(pilot));
    let mut rows = listed.into_iter().map(Pilot::row).collect();
    Row::rank(&mut rows, usize::MAX);
    rows
}
