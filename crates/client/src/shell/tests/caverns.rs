//! Offline matches in a cavern.

use glam::Vec3;
use tempfile::tempdir;

use super::online::has;
use super::*;
use crate::ui::Way;

/// Alone, once the countdown is over.
fn alone(home: &Path) -> Player {
    let mut player = Player::in_match(home, &["mode=cavern", "players=1"]);
    player.until("the start", |seen| seen["cavern"]["bout"]["started"] == true);
    player
}

fn triple(value: &Value) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| value[axis].as_f64().unwrap() as f32))
}

fn key(player: &mut Player, code: KeyCode) {
    player.tap(Button::Key(code), None);
}

#[test]
fn the_menu_leads_to_a_duel_in_the_chosen_ship_and_the_view_is_remembered() {
    let home = tempdir().unwrap();
    let mut player = Player::at_menu(home.path());
    player.click("Caverns");
    assert_eq!(player.value("Bots"), "1");
    ["Scout", "Fight"].into_iter().for_each(|label| player.click(label));
    player.until("a scout and a bot", |seen| {
        seen["health"] == 20.0 && seen["cavern"]["bout"]["pilots"][1].is_object()
    });
    assert!(player.seen["cavern"]["bout"]["pilots"][2].is_null() && player.seen["cavern"]["cockpit"] == true);
    assert_eq!(player.shell.grip(), Grip::Captured);

    key(&mut player, KeyCode::KeyH);
    player.until("the ships", has("Gunship"));
    player.click("Gunship");
    player.wait(0.3);
    assert!(player.seen["health"] == 40.0 && player.seen["mode"] == "flying", "{}", player.seen);
    key(&mut player, KeyCode::KeyC);
    player.escape();
    assert!(
        has("Manticore")(&player.seen)
            && !has("Azure")(&player.seen)
            && !has("Back to the lobby")(&player.seen)
    );
    drop(player);
    let again = alone(home.path());
    assert!(again.seen["cavern"]["cockpit"] == false && again.seen["cavern"]["class"] == "Gunship");
}

#[test]
fn the_mouse_turns_the_view_at_once_and_keys_slide_along_it() {
    let home = tempdir().unwrap();
    let mut player = alone(home.path());
    let (gaze, start) = (triple(&player.seen["cavern"]["gaze"]), triple(&player.seen["position"]));
    player.shell.look(Vec2::X * std::f32::consts::FRAC_PI_2 / crate::shell::LOOK);
    player.frame();
    let right = gaze.cross(Vec3::Y);
    assert!(triple(&player.seen["cavern"]["gaze"]).abs_diff_eq(right, 0.01), "{}", player.seen);

    [KeyCode::KeyW, KeyCode::Space].into_iter().for_each(|code| player.hold(Button::Key(code)));
    player.wait(0.3);
    let moved = triple(&player.seen["position"]) - start;
    assert!(moved.dot(right) > 1.0 && moved.y > 0.5 && moved.dot(gaze).abs() < 0.5, "{moved}");

    player.shell.desk.preferences.feel.inverts_mouse = true;
    player.shell.look(Vec2::NEG_Y * 200.0);
    player.escape();
    player.shell.look(Vec2::Y * 900.0);
    player.escape();
    assert!((-0.45..-0.3).contains(&triple(&player.seen["cavern"]["gaze"]).y), "{}", player.seen);
}

#[test]
fn a_gamepad_turns_at_the_ships_own_rate_rises_and_fires() {
    let home = tempdir().unwrap();
    let mut player = alone(home.path());
    let (gaze, time) = (triple(&player.seen["cavern"]["gaze"]), player.number("time_s"));
    player.send(Event::pad(Pad::RightStick(Way::Left), 1.0));
    player.wait(0.5);
    let turned = triple(&player.seen["cavern"]["gaze"]);
    let rate = turned.angle_between(gaze).to_degrees() / (player.number("time_s") - time) as f32;
    assert!((130.0..150.0).contains(&rate) && gaze.cross(turned).y > 0.0, "{rate}");
    [Pad::A, Pad::LeftTrigger].into_iter().for_each(|pad| player.send(Event::pad(pad, 1.0)));
    player.wait(0.3);
    assert!(triple(&player.seen["position"]).y > 1.0 && player.number("energy") < 100.0, "{}", player.seen);
}

#[test]
fn each_button_fires_its_gun_and_the_prompts_move_on() {
    let home = tempdir().unwrap();
    let mut player = alone(home.path());
    let right = Button::Mouse(MouseButton::Right);
    for (button, prompt) in [(Button::Key(KeyCode::KeyW), "[W]"), (LEFT, "red"), (right, "yellow")] {
        assert!(player.seen["prompt"].as_str().unwrap().contains(prompt), "{}", player.seen);
        player.hold(button);
        player.wait(1.7);
        assert_eq!(player.number("energy") < 100.0, button == right);
        player.send(Event::Button(button, 0.0, None));
    }
    assert!(player.shell.desk.preferences.learned.contains("corkscrew"));
}

#[test]
fn the_result_waits_for_a_vote_which_keeps_the_map_or_changes_it() {
    let home = tempdir().unwrap();
    let mut player = Player::in_match(home.path(), &["mode=cavern", "cavern.time_limit=1s"]);
    for (vote, is_same) in [("Rematch", true), ("New map", false)] {
        player.until("the result", has(vote));
        let (map, time) = (player.seen["cavern"]["map"].clone(), player.number("time_s"));
        player.wait(2.0);
        assert!(player.number("time_s") < time + 0.2 && player.shell.grip() == Grip::Free);
        player.click(vote);
        player.until("the next bout", |seen| {
            seen["cavern"]["bout"]["over"] == false && seen["mode"] == "flying"
        });
        assert!(player.number("time_s") < time + 5.0);
        assert_eq!(player.seen["cavern"]["map"] == map, is_same);
    }
    player.until("the result", has("Leave the match"));
    player.click("Leave the match");
    assert_eq!(player.seen["page"], "main");
}
