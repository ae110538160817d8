//! Hands each fact that the posts have read to whatever counts it.

use beltfire_assembly::War;
use beltfire_game::PlayerId;
use beltfire_net::Time;
use beltfire_sync::Fact;

use super::Oracle;
use super::owners::Capture;
use super::post::Note;
use crate::population::Population;

impl Oracle {
    /// Counts those of one frame, and gives the views that were noted in it. A host that has gone is read one last time.
    pub(super) fn count_facts(
        &mut self,
        (now, frame): (Time, usize),
        war: &War,
        population: &Population,
    ) -> Vec<(Option<PlayerId>, Note)> {
        let (rules, mut views) = (&war.arena.rules, Vec::new());
        let is_measured = self.measured.contains(&now);
        self.owners.follow(now, population.is_split && now <= self.measured.end);
        // A signal can be heard in the frame that it was sent in, by a host that is read first.
        let mut heard = Vec::new();
        // So can a shot hit.
        let mut hits = Vec::new();
        for post in self.roster.posts_mut() {
            while let Some((_, note)) = post.notes.pop_front_if(|note| note.0 == frame) {
                let (cavern, fact) = match note {
                    Note::Fact(cavern, fact) => (cavern, fact),
                    Note::Fired(shot) => {
                        self.shots.fired(&shot.0.launch);
                        self.cohorts.count(shot.0.launch.shooter, |group| group.hits.whole += 1);
                        self.hits.fired(shot);
                        continue;
                    }
                    Note::Seen(hit) => {
                        self.shots.seen(hit);
                        continue;
                    }
                    Note::Known(_) | Note::Screen(_) => {
                        views.push((post.player, note));
                        continue;
                    }
                };
                if is_measured {
                    self.score.count(&fact, cavern, rules);
                    self.outfits.count(&fact, &self.truth, &war.arena);
                }
                match (fact, post.player) {
                    (Fact::Hit { shooter, shot, victim }, _) if now >= self.measured.start => {
                        self.shots.counted(shooter, shot, victim);
                        hits.push((shooter, shot, victim));
                    }
                    (Fact::Destroyed { victim, killer: Some(_) }, _) if is_measured => {
                        let ship = self.truth.get(victim);
                        ship.inspect(|ship| self.lives.shot_down(now, ship, &war.arena));
                    }
                    (Fact::Captured { epoch, point, from, team }, _) if now <= self.measured.end => {
                        let (host, side) = (post.host.index(), population.side(post.host));
                        self.owners.captured(epoch, Capture { point, from, team, host, side });
                    }
                    (Fact::Signalled(signal), Some(from)) if is_measured => {
                        let mates = rules.members(rules.squad_of(from));
                        self.signals.sent(
                            now,
                            (from, signal),
                            mates.filter(|&mate| mate != from && self.truth.get(mate).is_some()),
                        );
                    }
                    (Fact::Heard { from, signal }, Some(to)) => heard.push((to, from, signal)),
                    _ => {}
                }
            }
        }
        heard.into_iter().for_each(|(to, from, signal)| self.signals.heard(to, from, signal));
        for (shooter, shot, victim) in hits {
            let Some(ship) = self.truth.get(victim).filter(|_| self.hits.is_flying((shooter, shot))) else {
                continue;
            };
            let world = self.truth.cavern_of(victim).unwrap_or(&war.arena.world);
            let is_covered = self.hits.counted((shooter, shot), ship, rules, world);
            self.cohorts.count(shooter, |group| {
                group.hits.part += 1;
                is_covered.inspect(|&is_covered| group.behind_cover.count(is_covered));
            });
        }
        self.roster.dismiss(war);
        views
    }
}
