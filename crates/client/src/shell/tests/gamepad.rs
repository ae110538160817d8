use tempfile::tempdir;

use super::*;
use crate::ui::Way::{Down, Left, Right, Up};

#[test]
fn a_gamepad_alone_changes_settings_and_writes_a_name() {
    let home = tempdir().unwrap();
    let mut player = Player::at_menu(home.path());
    player.pad(&[Pad::Cross(Up), Pad::LeftStick(Up)]);
    assert_eq!(player.focus(), "Settings");
    player.pad(&[Pad::A, Pad::RightBumper, Pad::Cross(Down), Pad::Cross(Left)]);
    assert_eq!(player.value("Volume"), "75%");
    player.send(Event::pad(Pad::Cross(Left), 1.0));
    player.wait(3.0);
    assert_eq!(player.value("Volume"), "0%", "a held direction repeats");
    player.send(Event::pad(Pad::Cross(Left), 0.0));

    player.pad(&[Pad::LeftBumper, Pad::LeftBumper]);
    let name = player.value("Your name").to_owned();
    assert_eq!(player.focus(), "Your name");
    player.pad(&[
        Pad::A,
        Pad::LeftBumper,
        Pad::Cross(Down),
        Pad::Cross(Right),
        Pad::RightBumper,
        Pad::A,
        Pad::B,
        Pad::B,
    ]);
    assert_eq!(player.seen["page"], "main");
    let kept = std::fs::read_to_string(home.path().join("pilot/pilot.toml")).unwrap();
    assert!(kept.contains(&format!("\"{}W\"", &name[..name.len() - 1])), "{kept}");
}

#[test]
fn a_gamepad_flies_by_degrees_and_unplugging_it_pauses() {
    let home = tempdir().unwrap();
    let mut player = Player::in_match(home.path(), &[]);
    let [half, full] = [0.5, 1.0].map(|lean| {
        player.send(Event::pad(Pad::LeftStick(Up), lean));
        player.wait(2.0);
        player.number("speed")
    });
    assert!(full > 60.0 && (half / full - 0.5).abs() < 0.05, "{half} {full}");
    player.send(Event::pad(Pad::RightTrigger, 1.0));
    player.wait(1.0);
    assert!(player.number("energy") < 100.0 && player.shell.desk.label(crate::input::Action::Fire) == "RT");
    player.send(Event::Unplugged);
    assert_eq!(player.focus(), "Resume");
    player.pad(&[Pad::Start]);
    player.wait(3.0);
    assert!(player.seen["mode"] == "flying" && player.number("speed") < 20.0, "{}", player.seen);
}
