//! imgui's widgets in the kit's layout. Each is recorded by its text, so that tests can read and click it.

use std::cell::RefCell;

use glam::Vec2;
use imgui::{StyleColor, Ui};

use super::style::{self, Colour, Fonts};
use crate::state::lesson::Run;

/// Where a row's widget starts, unless its label is longer.
const LABEL_WIDTH: f32 = 124.0;

/// In points, from the window's top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Vec2,
    pub size: Vec2,
}

#[derive(Clone, Debug)]
pub struct Widget {
    pub text: String,
    pub area: Area,
}

pub(super) struct Form<'a> {
    pub ui: &'a Ui,
    pub fonts: Fonts,
    widgets: RefCell<Vec<Widget>>,
}

impl Area {
    pub fn max(&self) -> Vec2 {
        self.min + self.size
    }

    /// The point at these shares of the width and the height.
    pub fn at(&self, shares: Vec2) -> Vec2 {
        self.min + self.size * shares
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max()).all()
    }
}

impl<'a> Form<'a> {
    pub(super) fn new(ui: &'a Ui, fonts: Fonts) -> Self {
        Self { ui, fonts, widgets: RefCell::default() }
    }

    pub(super) fn into_widgets(self) -> Vec<Widget> {
        self.widgets.into_inner()
    }

    /// Names the item that was added last.
    pub(super) fn record(&self, text: &str) {
        self.record_at(text, Area { min: self.ui.item_rect_min().into(), size: self.ui.item_rect_size().into() });
    }

    pub(super) fn record_at(&self, text: &str, area: Area) {
        self.widgets.borrow_mut().push(Widget { text: text.to_owned(), area });
    }

    /// On one line.
    pub(super) fn label(&self, colour: Colour, text: &str) {
        self.ui.text_colored(colour, text);
        self.record(text);
    }

    /// On one line, and cut short if it is wider than `room`. Pointing at it then shows the whole.
    pub(super) fn label_within(&self, colour: Colour, text: &str, room: f32) {
        let fits = |text: &str| self.ui.calc_text_size(text)[0] <= room;
        if fits(text) {
            return self.label(colour, text);
        }
        let mut longest_first = text.char_indices().rev().map(|(end, _)| format!("{}…", &text[..end]));
        self.label(colour, &longest_first.find(|short| fits(short)).unwrap_or_default());
        self.tip(text);
    }

    pub(super) fn title(&self, colour: Colour, text: &str) {
        let _font = self.ui.push_font(self.fonts.title);
        self.paragraph(colour, text);
    }

    pub(super) fn code(&self, colour: Colour, text: &str) {
        let _font = self.ui.push_font(self.fonts.mono);
        self.plain(colour, text);
    }

    /// It wraps, and a backtick in it is only a backtick.
    pub(super) fn plain(&self, colour: Colour, text: &str) {
        self.prose(colour, &[Run { text: text.to_owned(), ..Run::default() }]);
    }

    pub(super) fn section(&self, name: &str) {
        self.ui.spacing();
        self.label(style::SOFT, name);
        self.ui.separator();
    }

    pub(super) fn tip(&self, text: &str) {
        if !text.is_empty() && self.ui.is_item_hovered() {
            self.ui.tooltip_text(text.replace('`', ""));
        }
    }

    /// Puts the next widget on this line if one with that label fits.
    pub(super) fn beside(&self, label: &str, gap: f32) {
        let right_edge = self.ui.window_pos()[0] + self.ui.content_region_max()[0];
        if self.ui.item_rect_max()[0] + gap + self.ui.calc_text_size(label)[0] + self.ui.frame_height_with_spacing()
            < right_edge
        {
            self.ui.same_line_with_spacing(0.0, gap);
        }
    }

    pub(super) fn button(&self, label: &str) -> bool {
        let clicked = self.ui.button(label);
        self.record(label);
        clicked
    }

    /// One of a row of buttons, of which one is chosen.
    pub(super) fn choice(&self, label: &str, is_chosen: bool) -> bool {
        let _colours = [StyleColor::Button, StyleColor::ButtonHovered]
            .map(|part| is_chosen.then(|| self.ui.push_style_color(part, style::ACCENT)));
        self.button(label)
    }

    pub(super) fn checkbox(&self, label: &str, value: &mut bool) -> bool {
        let changed = self.ui.checkbox(label, value);
        self.record(label);
        changed
    }

    /// A label, and the widget that `add` makes with the id it is given.
    pub(super) fn row<T>(&self, label: &str, add: impl FnOnce(&str) -> T) -> T {
        self.ui.align_text_to_frame_padding();
        self.ui.text(label);
        if self.ui.calc_text_size(label)[0] < LABEL_WIDTH - 4.0 {
            self.ui.same_line_with_pos(LABEL_WIDTH);
        }
        let area = Area {
            min: self.ui.cursor_screen_pos().into(),
            size: Vec2::new(self.ui.content_region_avail()[0], self.ui.frame_height()),
        };
        self.record_at(label, area);
        let _id = self.ui.push_id(label);
        let _width = self.ui.push_item_width(area.size.x);
        add("##value")
    }

    /// A drop-down list. Returns the index that was picked.
    pub(super) fn pick(&self, label: &str, current: &str, options: &[impl AsRef<str>]) -> Option<usize> {
        self.row(label, |id| {
            let _list = self.ui.begin_combo_with_flags(id, current, imgui::ComboBoxFlags::HEIGHT_LARGE)?;
            let mut picked: Option<usize> = None;
            for (index, option) in options.iter().map(AsRef::as_ref).enumerate() {
                let _id = self.ui.push_id_usize(index);
                picked =
                    picked.or(self.ui.selectable_config(option).selected(option == current).build().then_some(index));
                self.record(option);
            }
            picked
        })
    }
}
