//! Draws small scenes at every preset, and checks what must be true of their pixels. Most checks compare two pictures
//! that differ in one thing, so they hold on any driver. They need one, though a software one will do.

mod caves;
mod checks;
mod lands;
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
    caves::a_cave_hides_the_sky_and_leaves_no_trace(studio);
    caves::walls_are_textured_and_lit_in_their_regions_colour(studio);
    caves::a_wall_hides_a_ship_that_stands_out_in_the_open(studio);
    caves::fire_lights_the_wall_near_it_and_none_passes_through(studio);
    caves::bolts_show_from_near_and_far_and_not_before_their_bounce(studio);
    caves::a_cave_that_makes_no_sense_is_drawn_all_the_same(studio);
    lands::each_climate_has_its_own_sky_and_ground_and_leaves_no_trace(studio);
    lands::a_tree_casts_a_shadow_and_looks_different_once_picked(studio);
    // It takes many pictures, and the fine presets draw these things alike.
    if quality != Quality::High {
        lands::every_piece_figure_and_mark_shows(studio);
    }
    lands::a_crowd_takes_no_more_draw_calls_and_nonsense_spoils_nothing(studio);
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
