use std::fs;

use tempfile::tempdir;

use super::*;
use crate::settings::UI_SCALE;

#[test]
fn side_buttons_the_wheel_and_any_key_can_be_bound_and_last() {
    let home = tempdir().unwrap();
    let mut player = Player::at_menu(home.path());
    player.shell.desk.layout.learn(KeyCode::Semicolon, 'm');
    let side = Button::Mouse(MouseButton::Back);
    ["Settings", "Buttons"].into_iter().for_each(|label| player.click(label));
    let wanted = [
        ("Thrust 3", side, "Mouse back"),
        ("Fire 2", Button::WheelDown, "Wheel down"),
        ("Fire gamepad", Button::Pad(Pad::A), "A"),
        ("Roll left 1", Button::Key(KeyCode::Semicolon), "M"),
        ("Roll right 1", Button::Key(KeyCode::KeyE), ""),
        ("Reverse 1", Button::Key(KeyCode::Escape), "S"),
    ];
    for (slot, button, label) in wanted {
        player.click(slot);
        player.tap(button, Some(Gesture::Back));
        assert_eq!(player.value(slot), label);
    }
    let preferences = player.shell.desk.preferences.clone();
    drop(player);

    let mut player = Player::in_match(home.path(), &[]);
    assert_eq!(player.shell.desk.preferences, preferences);
    player.hold(side);
    player.wait(1.0);
    let energy = player.number("energy");
    player.tap(Button::WheelDown, None);
    assert!(player.number("speed") > 40.0 && player.number("energy") < energy, "{}", player.seen);
}

#[test]
fn a_damaged_file_is_named_and_left_alone_and_the_game_goes_on() {
    let home = tempdir().unwrap();
    let (path, text) = (home.path().join("config/settings.toml"), "blur = false\nvolume = loud\n");
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    let mut player = Player::at_menu(home.path());
    let notice = player.seen["notice"].as_str().unwrap();
    assert!(notice.contains(&format!("{}, line 2", path.display())), "{notice}");
    ["Settings", "Camera shake"].into_iter().for_each(|label| player.click(label));
    assert_eq!(player.value("Camera shake"), "Off");
    drop(player);
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

/// Every widget is on the screen, clear of the others, and large enough to read. Gives their heights in pixels.
#[track_caller]
fn check_layout(player: &Player) -> Vec<f32> {
    let area = |widget: &Value| {
        Rect::from_center_size(
            pair(&widget["pixel"]).to_array().into(),
            pair(&widget["size"]).to_array().into(),
        )
    };
    let areas: Vec<_> = widgets(&player.seen).map(area).collect();
    let screen = Rect::from_x_y_ranges(0.0..=player.pixels.x, 0.0..=player.pixels.y);
    for (index, one) in areas.iter().enumerate() {
        let is_clear = areas[..index].iter().all(|other| !other.intersects(one.shrink(1.5)));
        assert!(screen.contains_rect(*one) && is_clear && one.height() >= 18.0, "{index} of {}", player.seen);
    }
    areas.iter().map(Rect::height).collect()
}

#[test]
fn every_page_fits_720p_and_4k_at_every_ui_scale() {
    let home = tempdir().unwrap();
    let mut player = Player::at_menu(home.path());
    let tour = "Match set-up,Back,Host,Back,Join,Back,Servers,Back,Settings,Sound,Steering,Buttons,Pilot,Picture,Back";
    for scale in [*UI_SCALE.start(), 1.0, *UI_SCALE.end()] {
        player.shell.desk.preferences.ui_scale = scale;
        for label in tour.split(',') {
            let [small, _, large] = [(1280.0, 720.0), (1024.0, 768.0), (3840.0, 2160.0)].map(|pixels| {
                player.pixels = pixels.into();
                player.frame();
                check_layout(&player)
            });
            assert!(
                !small.is_empty()
                    && small.iter().zip(large).all(|(small, large)| (large - 3.0 * small).abs() < 2.5)
            );
            player.click(label);
        }
    }
    player.click("Settings");
    let before = check_layout(&player)[0];
    player.click("UI scale");
    assert_eq!(player.value("UI scale"), "120%");
    assert!((check_layout(&player)[0] / before - 1.2 / 1.3).abs() < 0.02);
}
