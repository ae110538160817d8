use std::fs;

use beltfire_game::{Class, Request, Ware};
use tempfile::tempdir;

use super::*;

const W: Button = Button::Key(KeyCode::KeyW);

#[test]
fn one_click_plays_and_leaving_returns_to_the_menu() {
    let home = tempdir().unwrap();
    let mut player = Player::at_menu(home.path());
    player.click("Play now");
    player.until("a ship", |seen| seen["flying"] == true);
    assert!(player.shell.grip() == Grip::Confined);
    player.escape();
    player.click("Leave the match");
    assert!(player.seen["page"] == "main" && player.shell.grip() == Grip::Free && !player.shell.is_done());
    player.click("Quit");
    assert!(player.shell.is_done());
}

#[test]
fn losing_the_focus_while_thrusting_frees_the_mouse_and_lets_go() {
    let home = tempdir().unwrap();
    let mut player = Player::in_match(home.path(), &[]);
    player.hold(W);
    player.until("thrust", |seen| seen["speed"].as_f64() > Some(60.0));
    player.send(Event::Focus(false));
    let paused = player.number("time_s");
    player.wait(1.0);
    assert!(player.seen["page"] == "pause" && player.shell.grip() == Grip::Free);
    assert_eq!(player.number("time_s"), paused);
    player.send(Event::Focus(true));
    player.escape();
    player.wait(3.0);
    assert!(player.number("speed") < 20.0 && player.shell.grip() == Grip::Confined, "{}", player.seen);
}

#[test]
fn fast_forward_runs_the_match_faster_while_it_is_held() {
    let home = tempdir().unwrap();
    let (mut player, key) = (Player::in_match(home.path(), &[]), Button::Key(KeyCode::KeyF));
    for (level, pace) in [(1.0, 4.0), (0.0, 1.0)] {
        player.send(Event::Button(key, level, None));
        let start = player.number("time_s");
        player.wait(1.0);
        assert!((player.number("time_s") - start - pace).abs() < 0.1, "{}", player.seen);
    }
}

#[test]
fn a_spectator_follows_ships_or_flies_free_and_leaves_the_ship_alone() {
    let home = tempdir().unwrap();
    let mut player = Player::in_match(home.path(), &["players=8"]);
    player.tap(Button::Key(KeyCode::KeyV), None);
    player.tap(LEFT, None);
    let first = player.seen["watching"].clone();
    player.tap(LEFT, None);
    assert!(first.is_string() && player.seen["watching"].is_string() && player.seen["watching"] != first);
    player.hold(W);
    player.wait(1.0);
    assert!(player.seen["watching"].is_null() && player.number("speed") == 0.0, "{}", player.seen);
    player.escape();
    player.click("Back to your ship");
    assert_eq!(player.seen["mode"], "flying");
}

#[test]
fn the_pause_menu_changes_sides() {
    let home = tempdir().unwrap();
    let mut player = Player::in_match(home.path(), &[]);
    player.escape();
    player.click("Ember");
    player.wait(2.0);
    assert_eq!(player.seen["team"], "Ember");
}

#[test]
fn the_purse_and_the_outfit_go_into_each_match_and_the_change_is_kept() {
    let home = tempdir().unwrap();
    let (purse, settings) = (home.path().join("pilot/purse.toml"), home.path().join("config/settings.toml"));
    for (path, text) in [(&purse, "credits = 1000"), (&settings, "class = 'gunship'\nbots = 1")] {
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut player = Player::at_menu(home.path());
    player.click("Play now");
    for _ in 0..40 {
        player.frame();
        assert_eq!(player.shell.store.purse.get().credits, 1000, "quitting at any moment loses nothing");
    }
    let Shell { session: Some(session), desk, .. } = &mut player.shell else { panic!("no match") };
    assert_eq!(session.flight.frame(desk, Vec2::ZERO).now.unwrap().view.own.outfit.class, Class::Gunship);
    session.flight.request(Request::Buy(Ware::Plating));
    player.wait(1.0);
    drop(player);
    assert_eq!(
        fs::read_to_string(purse).unwrap().trim(),
        format!("credits = {}", 1000 - Ware::Plating.price())
    );
}

#[test]
fn an_offline_match_waits_at_its_end() {
    let home = tempdir().unwrap();
    let mut player = Player::in_match(home.path(), &["match_length=3s"]);
    player.until("the end", |seen| seen["pace"] == 0);
    let end = player.number("time_s");
    player.wait(3.0);
    assert!(player.number("time_s") == end && player.shell.grip() == Grip::Free);
    player.tap(Button::Key(KeyCode::Enter), Some(Gesture::Confirm));
    player.wait(0.5);
    assert!(player.number("time_s") > end && player.shell.grip() == Grip::Confined, "{}", player.seen);
}
