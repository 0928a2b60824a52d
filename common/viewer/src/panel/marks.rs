//! What is drawn on the picture itself: the probe's vectors, and the light.

use exercise::Exercise;
use glam::{Vec2, Vec3, Vec4};
use imgui::DrawListMut;
use scene::Hit;

use super::form::{Area, Form};
use super::style::{BACKGROUND, Colour, LIGHT, NORMAL, TEXT, VIEW};
use crate::state::view::View;
use crate::state::workbench::Workbench;

/// The unit vectors of the lighting formulas at a point, in eye space.
pub(super) fn vectors(exercise: &Exercise, view: &View, hit: &Hit) -> [(&'static str, Colour, Vec3); 3] {
    let light = exercise.light(&view.setup, hit.model_view);
    let place = hit.position();
    let to_light = light.truncate() - place * light.w;
    [("n", NORMAL, hit.normal()), ("l", LIGHT, to_light.normalize_or_zero()), ("v", VIEW, -place.normalize_or_zero())]
}

pub(super) fn draw(form: &Form<'_>, bench: &Workbench, panes: &[Area]) {
    let Some(painting) = &bench.painting else { return };
    let exercise = &*bench.assignment.exercise;
    let view = &painting.pictures.view;
    let list = form.ui.get_window_draw_list();
    for &pane in panes {
        list.with_clip_rect_intersect(pane.min.to_array(), pane.max().to_array(), || {
            if bench.overlays.light && exercise.passes[view.pass].is_at_the_eye() {
                form.record_at("light marker", light(&list, pane, exercise, view));
            }
            if bench.source.is_open {
                let grid = view.pixel_grid(exercise);
                let pin = pane.at(grid.centre_of(grid.pixel_at(bench.source.pin)).into()).to_array();
                list.add_circle(pin, 5.0, BACKGROUND).thickness(4.0).build();
                list.add_circle(pin, 5.0, TEXT).thickness(1.5).build();
            }
            // At the kept pixel, the arrows would cover the picture all the time.
            let pointed_at = painting.probe.as_ref().filter(|_| bench.pointer.is_some());
            let Some(hit) = pointed_at.and_then(|probe| probe.hit) else { return };
            let place = hit.position();
            let length = 0.13 * hit.position().z.abs();
            for (name, colour, vector) in vectors(exercise, view, &hit) {
                let [from, to] = [place, place + vector * length].map(|end| pane.at(shares(view, end.extend(1.0))));
                arrow(&list, from, to, colour, name);
            }
        });
    }
}

/// Where an eye-space point or direction lies in the picture, from (0, 0) at the top left to (1, 1).
/// What is behind the eye is put far outside, on its own side.
fn shares(view: &View, point: Vec4) -> Vec2 {
    let clip = view.setup.scene.camera.projection(view.size) * point;
    Vec2::new(clip.x, -clip.y) / clip.w.max(1e-4) / 2.0 + 0.5
}

/// A sun where the light is or, if that is out of view, at the edge with an arrow to it.
fn light(list: &DrawListMut<'_>, pane: Area, exercise: &Exercise, view: &View) -> Area {
    const MARGIN: f32 = 46.0;
    let scene = &view.setup.scene;
    let first_object = scene.nodes.iter().position(|node| node.mesh.is_some()).unwrap_or(0);
    let offset = (shares(view, exercise.light(&view.setup, scene.model_views()[first_object])) - 0.5) * pane.size;
    let overshoot = (offset.abs() / (pane.size / 2.0 - MARGIN).max(Vec2::ONE)).max_element();
    let centre = pane.at(Vec2::splat(0.5)) + offset / overshoot.max(1.0);
    if overshoot > 1.0 {
        arrow(list, centre, centre + offset.normalize_or_zero() * 36.0, LIGHT, "");
    }
    list.add_circle(centre.to_array(), 8.5, BACKGROUND).filled(true).build();
    list.add_circle(centre.to_array(), 7.0, LIGHT).filled(true).build();
    for ray in (0..8).map(|eighth| Vec2::from_angle(eighth as f32 * std::f32::consts::FRAC_PI_4)) {
        list.add_line((centre + ray * 10.0).to_array(), (centre + ray * 15.0).to_array(), LIGHT).thickness(2.0).build();
    }
    Area { min: centre - 15.0, size: Vec2::splat(30.0) }
}

/// Outlined, so that it shows on any colour. One that points at the eye is a ring.
fn arrow(list: &DrawListMut<'_>, from: Vec2, to: Vec2, colour: Colour, name: &str) {
    let along = (to - from).try_normalize().filter(|_| from.distance(to) > 4.0);
    for (colour, thickness) in [(BACKGROUND, 4.5), (colour, 2.5)] {
        let Some(along) = along else {
            list.add_circle(from.to_array(), 6.0, colour).thickness(thickness).build();
            continue;
        };
        let barbs = [1.0, -1.0].map(|side| to - along * 9.0 + along.perp() * 5.0 * side);
        for end in barbs.into_iter().chain([from]) {
            list.add_line(end.to_array(), to.to_array(), colour).thickness(thickness).build();
        }
    }
    if !name.is_empty() {
        let centre = to + along.unwrap_or(Vec2::new(-1.0, 1.0)) * 14.0;
        list.add_circle(centre.to_array(), 9.5, BACKGROUND).filled(true).build();
        list.add_text((centre - Vec2::new(4.0, 9.0)).to_array(), colour, name);
    }
}
