//! The picture: its panes, the pointer's orbit, pan and zoom, and the wipe.

use glam::Vec2;
use imgui::{ButtonFlags, MouseButton, TextureId};

use super::form::{Area, Form};
use super::style::{BACKGROUND, TEXT};
use super::{captions, marks, readout};
use crate::state::view::Mode;
use crate::state::workbench::Workbench;

/// The lessons' pictures get their ids from 0 upwards, and the font has the highest.
pub(crate) const CANVAS_TEXTURE: TextureId = TextureId::new(usize::MAX - 1);
const DEGREES_A_POINT: f32 = 0.4;

/// The panes side by side or, where that leaves them larger, one above the other with a caption between.
/// Each is square, so that it shows just what is graded.
/// Their corners lie on whole pixels, so that the picture is not resampled.
fn panes(form: &Form<'_>, room: Area, mode: Mode) -> Vec<Area> {
    let scale = form.ui.io().display_framebuffer_scale[0];
    let count = mode.panes() as f32;
    let laid_along = |axis: Vec2, gap: f32| {
        let gap = (gap * scale).round();
        let size = ((room.size * scale - axis * gap * (count - 1.0)) / (Vec2::ONE + axis * (count - 1.0)))
            .floor()
            .max(Vec2::ONE);
        let size = Vec2::splat(size.min_element());
        (size, axis * (size + gap))
    };
    let beside = laid_along(Vec2::X, 4.0);
    let stacked = laid_along(Vec2::Y, form.ui.text_line_height_with_spacing() + 4.0);
    let (size, step) = if stacked.0.min_element() > beside.0.min_element() { stacked } else { beside };
    let first = (room.at(Vec2::X / 2.0) * scale - Vec2::X * (size.x + step.x * (count - 1.0)) / 2.0).round();
    (0..mode.panes()).map(|pane| Area { min: (first + step * pane as f32) / scale, size: size / scale }).collect()
}

pub(super) fn show(form: &Form<'_>, bench: &mut Workbench) {
    let ui = form.ui;
    let caption = Vec2::from(ui.cursor_screen_pos());
    let reserved = Vec2::Y * ui.text_line_height_with_spacing();
    let below = Vec2::Y * readout::height(form, bench);
    let size = (Vec2::from(ui.content_region_avail()) - reserved - below).max(Vec2::ONE);
    let room = Area { min: caption + reserved, size };
    let scale = ui.io().display_framebuffer_scale[0];

    // What is on show lags what is asked for, until the worker has drawn it.
    if let Some(pictures) = bench.painting.as_ref().map(|painting| painting.pictures.clone()) {
        let mode = pictures.view.mode;
        let panes = panes(form, room, mode);
        for (index, pane) in panes.iter().enumerate() {
            let [from, to] = [index, index + 1].map(|edge| edge as f32 / panes.len() as f32);
            let list = ui.get_window_draw_list();
            list.add_image(CANVAS_TEXTURE, pane.min.to_array(), pane.max().to_array())
                .uv_min([from, 0.0])
                .uv_max([to, 1.0])
                .build();
            form.record_at(["picture", "second picture"][index], *pane);
        }
        captions::show(form, bench, &pictures, &panes);
        marks::draw(form, bench, &panes);
        if mode == Mode::Wipe {
            wipe(form, &mut bench.presentation.wipe, panes[0]);
        }
    }

    let panes = panes(form, room, bench.mode());
    // The readout follows right below the last pane.
    let used = Vec2::new(room.size.x, panes[panes.len() - 1].max().y - room.min.y).max(Vec2::ONE);
    ui.set_cursor_screen_pos(room.min.to_array());
    let any_button =
        ButtonFlags::MOUSE_BUTTON_LEFT | ButtonFlags::MOUSE_BUTTON_RIGHT | ButtonFlags::MOUSE_BUTTON_MIDDLE;
    ui.invisible_button_flags("scene", used.to_array(), any_button);
    steer(form, bench, panes[0]);
    let pointer = Vec2::from(ui.io().mouse_pos);
    let pointed = panes.iter().find(|pane| pane.contains(pointer) && ui.is_item_hovered() && !ui.is_item_active());
    // A slider moves the scene as an orbit does.
    let is_dragging =
        ui.is_any_item_active() && MouseButton::VARIANTS.iter().any(|&button| ui.is_mouse_dragging(button));
    let is_moving = is_dragging || bench.playing.is_some();
    // The pointer's place is its pixel's corner.
    let shares = pointed.map(|pane| ((pointer + 0.25 / scale - pane.min) / pane.size).to_array());
    if let Some(shares) = shares.filter(|_| ui.is_item_deactivated() && ui.mouse_drag_delta() == [0.0; 2]) {
        bench.keep_pixel(shares);
    }
    bench.pointer = shares;
    bench.request((panes[0].size.x * scale).round() as u32, is_moving);
}

fn steer(form: &Form<'_>, bench: &mut Workbench, pane: Area) {
    let ui = form.ui;
    let camera = &mut bench.scene_state.setup.scene.camera;
    let moved = Vec2::from(ui.io().mouse_delta);
    if ui.is_item_active() && !ui.is_item_activated() && moved != Vec2::ZERO {
        if ui.is_mouse_down(MouseButton::Left) && !ui.io().key_shift {
            camera.orbit(moved * DEGREES_A_POINT);
        } else {
            camera.pan(moved / pane.size.x);
        }
    }
    if ui.is_item_hovered() && ui.io().mouse_wheel != 0.0 {
        camera.zoom(0.9_f32.powf(ui.io().mouse_wheel));
    }
}

fn wipe(form: &Form<'_>, share: &mut f32, picture: Area) {
    const GRIP: f32 = 9.0;
    let ui = form.ui;
    let top = picture.at(Vec2::X * *share);
    ui.set_cursor_screen_pos([top.x - GRIP, top.y]);
    ui.invisible_button("wipe", [2.0 * GRIP, picture.size.y]);
    form.record("wipe handle");
    if ui.is_item_active() {
        *share = ((ui.io().mouse_pos[0] - picture.min.x) / picture.size.x).clamp(0.0, 1.0);
    }
    let list = ui.get_window_draw_list();
    let middle = [top.x, top.y + picture.size.y / 2.0];
    list.add_line(top.to_array(), [top.x, picture.max().y], TEXT)
        .thickness(if ui.is_item_hovered() { 3.0 } else { 1.5 })
        .build();
    list.add_circle(middle, GRIP + 2.0, TEXT).filled(true).build();
    list.add_text((Vec2::from(middle) - Vec2::from(ui.calc_text_size("↔")) / 2.0).to_array(), BACKGROUND, "↔");
}
