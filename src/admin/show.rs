//! A server's answers, for people and for scripts.

use std::time::Duration;

use beltfire_assembly::keys::printable;
use beltfire_host::admin::{Answer, Career, Overview, Player, SHORT_KEY};
use beltfire_host::store::{Ban, Target};
use beltfire_host::{Date, Roughly};
use serde_json::{Value, json};

use crate::table::table;

pub(super) fn json(answer: &Answer) -> Value {
    match answer {
        Answer::Status(overview) => json!(overview),
        Answer::Bans(bans) => json!({ "bans": bans }),
        Answer::Profiles(profiles) => json!({ "profiles": profiles }),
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
            ];
            table(headings, careers.iter().map(career))
        }
        Answer::Done(done) => printable(done) + "\n",
    }
}

fn status(server: &Overview) -> String {
    let Overview { name, version, protocol, mode, seed, bots, max_players, ticks, late_ticks, .. } = server;
    let (uptime, tick) = (Roughly(Duration::from_secs(server.uptime_s)), server.tick_ms);
    let teams = server.teams.iter().map(|team| format!("{} {}+{}", team.name, team.players, team.bots));
    let (teams, players) = (teams.collect::<Vec<_>>().join(", "), server.players.len());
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
        ("Players", format!("{players} of {max_players}; bots {bots}; players+bots by team: {teams}")),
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
    let summary: String =
        lines.iter().map(|(label, text)| format!("{label:10} {}\n", printable(text))).collect();
    let headings = ["SEAT", "NAME", "KEY", "TEAM", "PING", "LOSS", "KILLS", "DEATHS", "CAPTURES", "ADDRESS"];
    if players == 0 { summary } else { summary + "\n" + &table(headings, server.players.iter().map(player)) }
}

fn player(player: &Player) -> [String; 10] {
    [
        format!("#{}", player.seat),
        player.name.clone(),
        format!("{:.SHORT_KEY$}", player.key),
        player.team.clone(),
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

fn career(career: &Career) -> [String; 9] {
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
    ]
}
