//! The line between the pictures and the panel. It moves only when the student drags it.

use glam::Vec2;
use imgui::{MouseButton, MouseCursor};

use super::form::{Area, Form};
use super::style::{ACCENT, LINE};

/// Of the window's width. At 1280 points, a line of 70 characters then fits in the Source tab.
const USUAL_PANEL_SHARE: f32 = 0.43;
/// A wider panel would only have longer lines of prose, so a large window gives the rest to the pictures.
const WIDEST_USUAL_PANEL: f32 = 820.0;
/// The least width of either side.
const NARROWEST: f32 = 400.0;
/// How near the pointer must come.
const GRIP: f32 = 5.0;

#[derive(Default)]
pub(crate) struct Divider {
    /// Of the window's width, once it has been dragged.
    panel_share: Option<f32>,
    is_held: bool,
}

impl Divider {
    /// Returns its distance from the window's left edge.
    pub(super) fn show(&mut self, form: &Form<'_>) -> f32 {
        let ui = form.ui;
        let [width, height] = ui.io().display_size;
        let pointer = Vec2::from(ui.io().mouse_pos);
        self.is_held &= ui.is_mouse_down(MouseButton::Left);
        if self.is_held && ui.is_current_mouse_pos_valid() {
            self.panel_share = Some(1.0 - pointer.x / width);
        }
        let usual: f32 = (width * USUAL_PANEL_SHARE).min(WIDEST_USUAL_PANEL);
        let panel_width: f32 = self.panel_share.map_or(usual, |share| share * width);
        let split: f32 = (width - panel_width.min(width - NARROWEST).max(NARROWEST)).max(1.0).round();

        let grip = Area { min: Vec2::new(split - GRIP, 0.0), size: Vec2::new(2.0 * GRIP, height) };
        form.record_at("divider", grip);
        let is_pointed_at: bool = grip.contains(pointer) && !ui.is_any_item_hovered() && !ui.is_any_item_active();
        self.is_held |= is_pointed_at && ui.is_mouse_clicked(MouseButton::Left);
        let is_lit: bool = is_pointed_at || self.is_held;
        if is_lit {
            ui.set_mouse_cursor(Some(MouseCursor::ResizeEW));
        }
        let (colour, thickness) = if is_lit { (ACCENT, 3.0) } else { (LINE, 1.0) };
        ui.get_background_draw_list().add_line([split, 0.0], [split, height], colour).thickness(thickness).build();
        split
    }
}
