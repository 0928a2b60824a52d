//! The picture: its captions, the pointer's orbit, pan and zoom, and the wipe.

use engine::grade::heat_colour;
use glam::Vec2;
use imgui::{ButtonFlags, ImColor32, MouseButton, TextureId};

use super::form::{Area, Form};
use super::style::{BACKGROUND, SOFT, TEXT, WARNING};
use super::{marks, readout};
use crate::canvas::Mode;
use crate::workbench::Workbench;

pub(crate) const CANVAS_TEXTURE: TextureId = TextureId::new(0);
const DEGREES_A_POINT: f32 = 0.4;

/// The panes side by side. Their corners lie on whole pixels, so that the picture is not resampled.
fn panes(room: Area, mode: Mode, square: bool, scale: f32) -> Vec<Area> {
    let (count, gap) = (mode.panes() as f32, (4.0 * scale).round());
    let gaps = gap * (count - 1.0);
    let size = ((room.size * scale - Vec2::X * gaps) / Vec2::new(count, 1.0)).floor().max(Vec2::ONE);
    let size = if square { Vec2::splat(size.min_element()) } else { size };
    let first = (room.at(Vec2::X / 2.0) * scale - Vec2::X * (size.x * count + gaps) / 2.0).round();
    let corners = (0..mode.panes()).map(|pane| first + Vec2::X * (size.x + gap) * pane as f32);
    corners.map(|corner| Area { min: corner / scale, size: size / scale }).collect()
}

pub(super) fn show(form: &Form<'_>, bench: &mut Workbench) {
    let ui = form.ui;
    let caption = Vec2::from(ui.cursor_screen_pos());
    let reserved = Vec2::Y * ui.text_line_height_with_spacing();
    let size = (Vec2::from(ui.content_region_avail()) - reserved * (1.0 + readout::LINES)).max(Vec2::ONE);
    let (room, scale) = (Area { min: caption + reserved, size }, ui.io().display_framebuffer_scale[0]);

    // What is on show lags what is asked for, until the worker has drawn it.
    let on_show = bench.painting.as_ref().map(|painting| &painting.pictures.view);
    if let Some((mode, is_baked)) = on_show.map(|view| (view.mode, view.baked_case.is_some())) {
        let panes = panes(room, mode, is_baked, scale);
        for (index, pane) in panes.iter().enumerate() {
            let [from, to] = [index, index + 1].map(|edge| edge as f32 / panes.len() as f32);
            let list = ui.get_window_draw_list();
            list.add_image(CANVAS_TEXTURE, pane.min.to_array(), pane.max().to_array())
                .uv_min([from, 0.0])
                .uv_max([to, 1.0])
                .build();
            form.record_at(["picture", "second picture"][index], *pane);
        }
        captions(form, bench, mode, &panes, caption.y);
        marks::draw(form, bench, &panes);
        if mode == Mode::Wipe {
            wipe(form, &mut bench.comparison.wipe, panes[0]);
        }
    }

    ui.set_cursor_screen_pos(room.min.to_array());
    let any_button =
        ButtonFlags::MOUSE_BUTTON_LEFT | ButtonFlags::MOUSE_BUTTON_RIGHT | ButtonFlags::MOUSE_BUTTON_MIDDLE;
    ui.invisible_button_flags("scene", room.size.to_array(), any_button);
    steer(form, bench, room);
    let panes = panes(room, bench.mode(), bench.baked_case().is_some(), scale);
    let pointer = Vec2::from(ui.io().mouse_pos);
    let pointed = panes.iter().find(|pane| pane.contains(pointer) && ui.is_item_hovered() && !ui.is_item_active());
    // A slider moves the scene as an orbit does.
    let is_dragging =
        ui.is_any_item_active() && MouseButton::VARIANTS.iter().any(|&button| ui.is_mouse_dragging(button));
    let is_moving = is_dragging || bench.playing.is_some();
    let pixels = (panes[0].size * scale).round().as_uvec2().to_array();
    // The pointer's place is its pixel's corner.
    bench.order(pixels, pointed.map(|pane| ((pointer + 0.25 / scale - pane.min) / pane.size).to_array()), is_moving);
}

fn steer(form: &Form<'_>, bench: &mut Workbench, room: Area) {
    let (ui, camera) = (form.ui, &mut bench.stage.setup.scene.camera);
    let moved = Vec2::from(ui.io().mouse_delta);
    if ui.is_item_active() && !ui.is_item_activated() && moved != Vec2::ZERO {
        if ui.is_mouse_down(MouseButton::Left) && !ui.io().key_shift {
            camera.orbit(moved * DEGREES_A_POINT);
        } else {
            camera.pan(moved / room.size.min_element());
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
    let (list, middle) = (ui.get_window_draw_list(), [top.x, top.y + picture.size.y / 2.0]);
    list.add_line(top.to_array(), [top.x, picture.max().y], TEXT)
        .thickness(if ui.is_item_hovered() { 3.0 } else { 1.5 })
        .build();
    list.add_circle(middle, GRIP + 2.0, TEXT).filled(true).build();
    list.add_text((Vec2::from(middle) - Vec2::from(ui.calc_text_size("↔")) / 2.0).to_array(), BACKGROUND, "↔");
}

fn captions(form: &Form<'_>, bench: &Workbench, mode: Mode, panes: &[Area], y: f32) {
    let ui = form.ui;
    let is_stale = bench.painting.as_ref().is_some_and(|painting| painting.pictures.problem.is_some());
    let (colour, mine) = match () {
        _ if is_stale => (WARNING, "Mine: the last good picture"),
        _ if mode != bench.comparison.mode && bench.is_hand_out() => {
            (SOFT, "Mine. The goal is known only in the cases: click one, or a comparison.")
        }
        _ => (SOFT, "Mine"),
    };
    ui.set_cursor_screen_pos([panes[0].min.x, y]);
    match mode {
        Mode::Goal => return form.label(SOFT, "Goal"),
        Mode::Difference if !is_stale => return heat_scale(form),
        _ => form.label(colour, mine),
    }
    let goal_at = match mode {
        Mode::SideBySide => panes[1].min.x,
        Mode::Wipe => panes[0].max().x - ui.calc_text_size("Goal")[0],
        _ => return,
    };
    ui.set_cursor_screen_pos([goal_at, y]);
    form.label(SOFT, "Goal");
}

fn heat_scale(form: &Form<'_>) {
    let ui = form.ui;
    form.label(SOFT, "Difference, in levels of 255:");
    for (gap, label) in [(0, "0 to 2"), (3, "3"), (12, "12"), (55, "55"), (255, "255")] {
        ui.same_line_with_spacing(0.0, 30.0);
        let (corner, [r, g, b]) = (Vec2::from(ui.cursor_screen_pos()), heat_colour(gap));
        let [min, max] = [Vec2::new(-18.0, 2.0), Vec2::new(-5.0, 15.0)].map(|offset| (corner + offset).to_array());
        let list = ui.get_window_draw_list();
        list.add_rect(min, max, ImColor32::from_rgb(r, g, b)).filled(true).build();
        list.add_rect(min, max, SOFT).build();
        form.label(SOFT, label);
    }
}
