//! Draws small scenes at every preset, and checks what must be true of their pixels. Most checks compare two pictures
//! that differ in one thing, so they hold on any driver. They need one, though a software one will do.

mod checks;
mod scenes;
mod studio;

use beltfire_render::Quality;

use self::studio::Studio;

/// A preset's art takes longer to make than all its pictures, so it is made once.
fn check(quality: Quality) {
    let studio = &mut Studio::new(quality);
    checks::the_sky_has_a_nebula_stars_a_sun_and_a_planet(studio);
    checks::asteroids_are_textured_and_lit_by_the_sun_near_and_far(studio);
    checks::ships_differ_in_outline_and_wear_their_colour(studio);
    checks::edges_are_smooth(studio);
    checks::bright_light_blooms_and_falls_on_what_is_near(studio);
    checks::boost_blurs_the_edges_and_leaves_the_middle_sharp(studio);
    checks::every_effect_shows_and_none_floods_the_picture(studio);
    checks::nonsense_spoils_nothing(studio);
    checks::draw_calls_do_not_grow_with_ships_or_asteroids(studio);
    checks::any_size_and_pace_give_the_same_scene(studio);
}

#[test]
fn low() {
    check(Quality::Low);
}

#[test]
fn medium() {
    check(Quality::Medium);
}

#[test]
fn high() {
    check(Quality::High);
}
