//! A server's answers, for people and for scripts.

use std::time::Duration;

use beltfire_assembly::keys::printable;
use beltfire_host::admin::{Answer, Audit, Career, Contender, Overview, Player, Rooms, SHORT_KEY};
use beltfire_host::store::{Ban, Target};
use beltfire_host::{Date, Roughly};
use serde_json::{Value, json};

use crate::table::table;

pub(super) fn json(answer: &Answer) -> Value {
    match answer {
        Answer::Status(overview) => json!(overview),
        Answer::Bans(bans) => json!({ "bans": bans }),
        Answer::Profiles(profiles) => json!({ "profiles": profiles }),
        Answer::Ladder(ladder) => json!({ "ladder": ladder }),
        Answer::Audit(audit) => json!(audit),
        Answer::Done(done) => json!({ "done": done }),
    }
}

pub(super) fn text(answer: &Answer) -> String {
    match answer {
        Answer::Status(overview) => status(overview),
        Answer::Bans(bans) if bans.is_empty() => "Nobody is banned.\n".to_owned(),
        Answer::Bans(bans) => {
            table(["BANNED", "NAME", "BY", "SINCE", "ENDS", "REASON"], bans.iter().map(ban))
        }
        Answer::Profiles(careers) if careers.is_empty() => "No profile was found.\n".to_owned(),
        Answer::Profiles(careers) => {
            let headings = [
                "KEY",
                "NAME",
                "FIRST SEEN",
                "LAST SEEN",
                "PLAYED",
                "KILLS",
                "DEATHS",
                "CAPTURES",
                "CREDITS",
                "RATING",
            ];
            table(headings, careers.iter().map(career))
        }
        Answer::Ladder(ladder) if ladder.is_empty() => "Nobody has fought a rated duel.\n".to_owned(),
        Answer::Ladder(ladder) => {
            table(["PLACE", "NAME", "KEY", "RATING", "WON", "LOST", "DRAWN"], ladder.iter().map(contender))
        }
        Answer::Audit(found) => audit(found),
        Answer::Done(done) => printable(done) + "\n",
    }
}

fn status(server: &Overview) -> String {
    let Overview { name, version, protocol, mode, seed, bots, max_players, ticks, late_ticks, .. } = server;
    let (uptime, tick) = (Roughly(Duration::from_secs(server.uptime_s)), server.tick_ms);
    let teams = server.teams.iter().map(|team| format!("{} {}+{}", team.name, team.players, team.bots));
    let (teams, players) = (teams.collect::<Vec<_>>().join(", "), server.players.len());
    let parts = match server.rooms {
        Some(Rooms { duels, bot_duels, free_for_alls, queued, .. }) => {
            let belt = if teams.is_empty() { teams } else { format!("in the belt {teams}; ") };
            format!(
                "{belt}in the queue {queued}; duels {duels}, bot duels {bot_duels}, free-for-alls {free_for_alls}"
            )
        }
        None => format!("players+bots by team: {teams}"),
    };
    let password = if server.has_password { ", with a password" } else { "" };
    let [sent, received] = [server.sent_bytes, server.received_bytes].map(|bytes| bytes as f64 / 1e6);
    let saving =
        server.store_error.as_ref().map_or("saving works".to_owned(), |cause| format!("FAILING: {cause}"));
    let mut lines = vec![
        ("Server", format!("{name}: Beltfire {version}, protocol {protocol}, up {uptime}")),
        ("Listening", format!("{}{password}", server.listen)),
    ];
    lines.extend(server.invites.iter().map(|invite| ("Invite", invite.clone())));
    lines.extend([
        ("Match", format!("{mode}, seed {seed}")),
        ("Players", format!("{players} of {max_players}; bots {bots}; {parts}")),
        (
            "Tick",
            format!(
                "p50 {:.2} ms, p99 {:.2} ms, max {:.2} ms, of 16.67; late {late_ticks} of {ticks}",
                tick.p50, tick.p99, tick.max
            ),
        ),
        ("Traffic", format!("{sent:.1} MB sent, {received:.1} MB received")),
        ("Store", format!("{saving}; bans in force: {}", server.bans)),
    ]);
    let summary = labelled(&lines);
    let rows = server.players.iter().map(player);
    let list = match server.rooms {
        _ if players == 0 => return summary,
        Some(_) => {
            let headings = ["ROOM", "NAME", "KEY", "RATING", "PING", "LOSS", "KILLS", "DEATHS", "ADDRESS"];
            table(
                headings,
                rows.map(|[a, b, c, d, e, f, g, h, _captures, address]| [a, b, c, d, e, f, g, h, address]),
            )
        }
        None => table(
            ["SEAT", "NAME", "KEY", "TEAM", "PING", "LOSS", "KILLS", "DEATHS", "CAPTURES", "ADDRESS"],
            rows,
        ),
    };
    summary + "\n" + &list
}

fn labelled(lines: &[(&str, String)]) -> String {
    lines.iter().map(|(label, text)| format!("{label:10} {}\n", printable(text))).collect()
}

fn audit(audit: &Audit) -> String {
    let Audit { seed, citizens, items, pieces, credits_in_purses, credits_in_books, .. } = audit;
    let resources: Vec<_> = audit.resources.iter().map(|(name, amount)| format!("{name} {amount}")).collect();
    let elsewhere = credits_in_purses.saturating_sub(*credits_in_books);
    let mut lines = vec![
        ("World", format!("seed {seed}; citizens {citizens}, items {items}, pieces of buildings {pieces}")),
        ("Resources", if resources.is_empty() { "none".to_owned() } else { resources.join(", ") }),
        (
            "Credits",
            format!(
                "{credits_in_purses} in purses: {credits_in_books} by the planets' books, and {elsewhere} from elsewhere"
            ),
        ),
    ];
    if let Audit { bots_checked: bots @ 1.., bots_up_to_date, pieces_checked, .. } = audit {
        lines.push((
            "Swarm",
            format!("bots {bots}, of which up to date {bots_up_to_date}; their pieces {pieces_checked}"),
        ));
    }
    lines.extend(audit.faults.iter().map(|fault| ("FAULT", fault.clone())));
    lines.extend(audit.faults.is_empty().then(|| ("Faults", "none".to_owned())));
    labelled(&lines)
}

fn rating(rating: Option<i32>) -> String {
    rating.map_or("-".to_owned(), |rating| rating.to_string())
}

fn player(player: &Player) -> [String; 10] {
    [
        player.seat.map(|seat| format!("#{seat}")).or(player.room.clone()).unwrap_or_default(),
        player.name.clone(),
        format!("{:.SHORT_KEY$}", player.key),
        player.team.clone().filter(|_| player.room.is_none()).unwrap_or(rating(player.rating)),
        player.rtt_ms.map_or("-".to_owned(), |rtt| format!("{rtt:.0} ms")),
        format!("{:.0}%", 100.0 * player.loss),
        player.kills.to_string(),
        player.deaths.to_string(),
        player.captures.to_string(),
        player.address.to_string(),
    ]
}

fn ban(ban: &Ban) -> [String; 6] {
    [
        match ban.target {
            Target::Key(key) => format!("{:.SHORT_KEY$}", key.to_string()),
            Target::Place(place) => place.to_string(),
        },
        ban.name.clone().unwrap_or_default(),
        if ban.strikes == 0 { "admin" } else { "server" }.to_owned(),
        ban.since.to_string(),
        ban.until.map_or("never".to_owned(), |until| format!("in {}", Roughly(until - Date::now()))),
        ban.reason.clone().unwrap_or_default(),
    ]
}

fn career(career: &Career) -> [String; 10] {
    [
        format!("{:.SHORT_KEY$}", career.key),
        career.name.clone(),
        career.first_seen.to_string(),
        career.last_seen.to_string(),
        Roughly(Duration::from_millis(career.played_ms)).to_string(),
        career.kills.to_string(),
        career.deaths.to_string(),
        career.captures.to_string(),
        career.credits.to_string(),
        rating(career.rating),
    ]
}

fn contender(Contender { place, key, name, rating, wins, losses, draws, .. }: &Contender) -> [String; 7] {
    let [place, wins, losses, draws] = [place, wins, losses, draws].map(u32::to_string);
    [place, name.clone(), format!("{key:.SHORT_KEY$}"), rating.to_string(), wins, losses, draws]
}
