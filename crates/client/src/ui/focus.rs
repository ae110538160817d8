//! Which widget is under the pointer, which has the focus, and where the focus goes next.

use egui::{Pos2, Rect, Vec2};

use super::{Cue, Gesture, Kit, Way};

/// A label, and how many widgets before this one had the same.
pub(super) type Id = (String, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// The one that a new page's focus starts on, unless another is suggested.
    Primary,
    Field,
}

#[derive(Clone, Debug)]
pub(crate) struct Widget {
    pub(super) id: Id,
    pub(crate) rect: Rect,
    pub(crate) enabled: bool,
    pub(super) role: Role,
    pub(super) is_suggested: bool,
    /// The setting or the text that it shows.
    pub(crate) value: Option<String>,
}

impl Widget {
    pub(crate) fn label(&self) -> &str {
        &self.id.0
    }
}

impl Kit {
    /// Begins a frame.
    pub(super) fn follow_pointer(&mut self, pointer: Pos2, page: Rect) {
        // A new scale moves the page under a pointer that is lying still.
        let is_same_page = self.page.replace(page).is_none_or(|before| before == page);
        let has_moved = std::mem::replace(&mut self.pointer, pointer).distance(pointer) > 0.5 && is_same_page;
        let is_pressed = self.gesture == Some(Gesture::Press);
        let under = self.widgets.iter().rfind(|widget| widget.rect.contains(pointer)).cloned();
        let hovered = under.as_ref().map(|widget| widget.id.clone());
        if has_moved && hovered.is_some() && hovered != self.hovered {
            self.cues.push(Cue::Hover);
        }
        if is_pressed {
            self.grip = Some(hovered.clone());
        }
        // A passing pointer does not interrupt typing, nor start it.
        let is_typing = |widget: &Widget| widget.role == Role::Field || self.typing_area().is_some();
        if let Some(under) = under.filter(|under| is_pressed || has_moved && !is_typing(under)) {
            self.focus = Some(under);
        }
        self.hovered = hovered;
        self.is_by_mouse = match self.gesture {
            Some(Gesture::Go(_) | Gesture::Cycle(_) | Gesture::Turn(_) | Gesture::Confirm) => false,
            _ => self.is_by_mouse || has_moved || is_pressed,
        };
    }

    /// Ends a frame. A gesture that no widget took moves the focus.
    pub(super) fn settle(&mut self, widgets: Vec<Widget>) {
        let gesture = self.gesture.take();
        if gesture == Some(Gesture::Release) || widgets.is_empty() {
            self.grip = None;
        }
        (self.widgets, self.is_blind) = (widgets, false);
        let Some(index) = self.find_focus() else { return self.focus = None };
        let next = match gesture {
            Some(Gesture::Go(way)) => self.neighbour(index, way),
            Some(Gesture::Cycle(step)) => {
                Some((index as isize + step).rem_euclid(self.widgets.len() as isize) as usize)
            }
            _ => None,
        };
        self.cues.extend(next.map(|_| Cue::Hover));
        self.focus = Some(self.widgets[next.unwrap_or(index)].clone());
    }

    /// The widget that had the focus or, if that is gone, the nearest to where it was.
    fn find_focus(&self) -> Option<usize> {
        let first = |wanted: &dyn Fn(&Widget) -> bool| self.widgets.iter().position(wanted);
        let Some(focus) = &self.focus else {
            return first(&|widget| widget.is_suggested)
                .or(first(&|widget| widget.role == Role::Primary))
                .or(first(&|_| true));
        };
        first(&|widget| widget.id == focus.id)
            .or_else(|| self.least(|widget| Some(widget.rect.center().distance(focus.rect.center()))))
    }

    /// The nearest widget that way. Past the top or the bottom, it is the furthest the other way.
    fn neighbour(&self, index: usize, way: Way) -> Option<usize> {
        let (from, along) = (self.widgets[index].rect, way.vector());
        let cost = |widget: &Widget, side: f32| {
            let offset = widget.rect.center() - from.center();
            let reach = (widget.rect.size() + from.size()) / 2.0;
            let (ahead, across) = (offset.dot(along), along.rot90().abs());
            let gap = (offset.abs() - reach).max(Vec2::ZERO).dot(across);
            let is_beyond = ahead * side > reach.dot(along.abs()) / 2.0;
            is_beyond.then(|| ahead + 3.0 * gap + 0.05 * offset.abs().dot(across))
        };
        let wraps = matches!(way, Way::Up | Way::Down);
        self.least(|widget| cost(widget, 1.0))
            .or_else(|| self.least(|widget| cost(widget, -1.0).filter(|_| wraps)))
    }

    fn least(&self, cost: impl Fn(&Widget) -> Option<f32>) -> Option<usize> {
        let costs =
            self.widgets.iter().enumerate().filter_map(|(index, widget)| Some((index, cost(widget)?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}
