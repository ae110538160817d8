use egui::{LayerId, pos2, vec2};

use super::*;

/// A tab bar, a field, a slider, a list of 20 buttons with room for 3, and two buttons side by side.
#[derive(Default)]
struct Page {
    context: egui::Context,
    kit: Kit,
    pointer: Pos2,
    tab: usize,
    name: Field,
    volume: f32,
    first: usize,
    pressed: Vec<String>,
    is_changing: bool,
}

impl Page {
    fn new() -> Self {
        let mut page = Self { name: Field::new("Ada", ""), ..Self::default() };
        page.frame();
        page
    }

    fn frame(&mut self) {
        let place = |y: f32, height: f32| Rect::from_min_size(pos2(0.0, y), vec2(400.0, height));
        let motion = Motion { pointer: self.pointer, ..Motion::default() };
        let output = self.context.run_pass(Default::default(), |root| {
            self.kit.show(&Pen::new(root.layer_painter(LayerId::background())), motion, |ui| {
                std::mem::take(&mut self.is_changing).then(|| ui.refocus());
                ui.tabs(place(10.0, 30.0), &["One", "Two"], &mut self.tab);
                ui.field(place(50.0, 30.0), "Name", &mut self.name);
                ui.slider(place(90.0, 30.0), "Volume", &mut self.volume, 0.0..=10.0, 1.0, |value| {
                    value.to_string()
                });
                ui.list(place(130.0, 100.0), 30.0, 20, &mut self.first, |ui, index, rect| {
                    self.pressed.extend(ui.button(rect, &index.to_string()).then(|| index.to_string()));
                });
                let pair: Vec<_> = columns(place(240.0, 30.0), 2, 10.0).collect();
                self.pressed.extend(ui.button_if(false, pair[0], "Locked").then(|| "Locked".into()));
                self.pressed.extend(ui.primary(pair[1], "Go").then(|| "Go".into()));
            });
        });
        output.drop_without_applying_deltas();
    }

    fn after(&mut self, gestures: &[Gesture]) -> &str {
        for gesture in gestures {
            assert_eq!(self.kit.offer(gesture.clone()), None);
            self.frame();
        }
        self.kit.widgets().find(|&(_, has_focus)| has_focus).unwrap().0.label()
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.pointer = from;
        self.after(&[Gesture::Press]);
        self.pointer = to;
        self.frame();
        self.after(&[Gesture::Release]);
    }
}

const UP: Gesture = Gesture::Go(Way::Up);
const DOWN: Gesture = Gesture::Go(Way::Down);
const LEFT: Gesture = Gesture::Go(Way::Left);
const RIGHT: Gesture = Gesture::Go(Way::Right);

#[test]
fn arrows_reach_every_widget_and_scroll_a_list() {
    let mut page = Page::new();
    assert_eq!(page.after(&[]), "Go");
    assert_eq!(page.after(&[DOWN]), "Two", "past the bottom is the top");
    assert_eq!(page.after(&[DOWN, DOWN, RIGHT, RIGHT, LEFT]), "Volume");
    for row in 0..20 {
        assert_eq!(page.after(&[DOWN]), row.to_string());
    }
    assert_eq!(page.after(&[Gesture::Confirm, UP, UP, UP, Gesture::Turn(-1)]), "16");
    assert_eq!((page.volume, page.tab, page.pressed), (1.0, 1, vec!["19".to_owned()]));
}

#[test]
fn a_disabled_button_only_says_no() {
    let mut page = Page::new();
    assert_eq!(page.after(&[LEFT, Gesture::Confirm]), "Locked");
    assert!(page.pressed.is_empty() && page.kit.cues == [Cue::Denied]);
}

#[test]
fn a_click_must_begin_and_end_on_a_button_and_a_slider_follows_a_drag() {
    let mut page = Page::new();
    page.drag(pos2(300.0, 255.0), pos2(300.0, 400.0));
    page.drag(pos2(300.0, 400.0), pos2(300.0, 255.0));
    page.drag(pos2(200.0, 105.0), pos2(900.0, 300.0));
    assert!(page.pressed.is_empty() && page.volume == 10.0);
    page.pointer = pos2(100.0, 145.0);
    page.after(&[Gesture::Wheel(-5.0)]);
    page.drag(pos2(100.0, 145.0), pos2(104.0, 147.0));
    assert_eq!((page.pressed, page.kit.cues), (vec!["5".to_owned()], vec![Cue::Click]));
}

#[test]
fn a_field_keeps_the_keys_as_the_pointer_passes_and_enter_presses_the_main_button() {
    let mut page = Page::new();
    let text = |text: &str| Gesture::Text(text.into());
    page.drag(pos2(300.0, 65.0), pos2(300.0, 65.0));
    page.pointer = pos2(100.0, 145.0);
    page.after(&[LEFT, text(" "), text("星\r\n")]);
    assert_eq!(page.name.text(), "Ad 星a");
    page.after(&[Gesture::SelectAll, text("Bo"), Gesture::Confirm]);
    assert_eq!((page.name.text(), page.pressed), ("Bo".to_owned(), vec!["Go".to_owned()]));
}

#[test]
fn a_page_that_is_rescaled_under_the_pointer_keeps_its_focus() {
    let mut page = Page::new();
    page.pointer = pos2(200.0, 100.0);
    page.frame();
    let focus = |page: &Page| page.kit.focus.as_ref().map(|focus| focus.label().to_owned());
    page.pointer = pos2(200.0, 140.0);
    page.kit.follow_pointer(page.pointer, Rect::from_min_size(Pos2::ZERO, vec2(900.0, 600.0)));
    assert_eq!(focus(&page).as_deref(), Some("Volume"));
}

#[test]
fn a_click_outlasts_a_change_of_the_page_around_its_button() {
    let mut page = Page::new();
    page.pointer = pos2(300.0, 255.0);
    page.after(&[Gesture::Press]);
    page.is_changing = true;
    (0..2).for_each(|_| page.frame());
    page.after(&[Gesture::Release]);
    assert_eq!(page.pressed, ["Go"]);
}
