//! The lesson, in the pictures' place.

use glam::Vec2;
use imgui::Image;

use super::form::Form;
use super::style::{ACCENT, CODE, FAIL, SOFT, TEXT};
use crate::figures::Figures;
use crate::state::lesson::{Block, Run};
use crate::state::workbench::{Workbench, value_or_problem};

const INDENT: f32 = 26.0;

pub(super) fn show(form: &Form<'_>, figures: &Figures, bench: &mut Workbench) {
    let ui = form.ui;
    if form.button("Back to the picture") {
        bench.lesson = None;
    }
    let Some(lesson) = &mut bench.lesson else { return };
    ui.same_line();
    let here = std::env::current_dir().unwrap_or_default();
    form.remark(&lesson.path.strip_prefix(here).unwrap_or(&lesson.path).display().to_string());
    if let Some(problem) = &bench.problems.lesson {
        form.paragraph(FAIL, problem);
    }

    let scroll_to: Option<usize> = lesson.scroll_to.take();
    let mut clicked: Option<&str> = None;
    let _ = ui.child_window("lesson").begin().map(|_child| {
        for (index, block) in lesson.blocks.iter().enumerate() {
            let _id = ui.push_id_usize(index);
            if scroll_to == Some(index) {
                ui.set_scroll_y(ui.cursor_pos()[1]);
            }
            clicked = clicked.or(show_block(form, figures, block));
            ui.spacing();
        }
    });
    if let Some(next) =
        clicked.and_then(|link| value_or_problem(lesson.follow(link), &mut bench.problems.lesson)).flatten()
    {
        bench.lesson = Some(next);
    }
}

/// Returns the link that was clicked.
fn show_block<'a>(form: &Form<'_>, figures: &Figures, block: &'a Block) -> Option<&'a str> {
    let ui = form.ui;
    let [left, top] = ui.cursor_screen_pos();
    let indented = |runs: &'a [Run]| {
        ui.set_cursor_screen_pos([left + INDENT, top]);
        form.prose(TEXT, runs)
    };
    match block {
        Block::Heading(text) => {
            ui.spacing();
            form.title(TEXT, text);
            None
        }
        Block::Paragraph(runs) => form.prose(TEXT, runs),
        Block::Quote(runs) => {
            let clicked = indented(runs);
            let [top, bottom] = [top - 5.0, ui.item_rect_max()[1] + 7.0].map(|y| [left + 8.0, y]);
            ui.get_window_draw_list().add_line(top, bottom, ACCENT).thickness(3.0).build();
            clicked
        }
        Block::Item(bullet, runs) => {
            ui.get_window_draw_list().add_text([left + 6.0, top], SOFT, bullet);
            indented(runs)
        }
        Block::Code(text) => {
            ui.set_cursor_screen_pos([left + INDENT, top]);
            form.code(CODE, text);
            None
        }
        Block::Table(rows) => show_table(form, rows),
        Block::Picture { link, caption } => {
            show_picture(form, figures, link);
            if !caption.is_empty() {
                form.plain(SOFT, caption);
            }
            None
        }
    }
}

/// At its own size, or smaller if that does not fit.
fn show_picture(form: &Form<'_>, figures: &Figures, link: &str) {
    match figures.get(link) {
        Some(Ok(figure)) => {
            let room: f32 = form.ui.content_region_avail()[0].max(1.0);
            let size: Vec2 = figure.size * (room / figure.size.x).min(1.0);
            Image::new(figure.texture, size.to_array()).build(form.ui);
            form.record(&format!("picture {link}"));
        }
        Some(Err(problem)) => form.plain(FAIL, problem),
        None => {}
    }
}

fn show_table<'a>(form: &Form<'_>, rows: &'a [Vec<Vec<Run>>]) -> Option<&'a str> {
    let ui = form.ui;
    let count = rows.first()?.len().clamp(1, 16);
    let length = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| cell.iter().map(|run| run.text.len()).sum::<usize>()).max().unwrap_or(0).clamp(12, 50) as f32
    };
    let share = ui.content_region_avail()[0] / (0..count).map(length).sum::<f32>();
    ui.columns(count as i32, "table", false);
    (0..count - 1).for_each(|column| ui.set_column_width(column as i32, share * length(column)));
    let mut clicked: Option<&str> = None;
    for (index, row) in rows.iter().enumerate() {
        for column in 0..count {
            let cell = row.get(column).map_or(&[][..], Vec::as_slice);
            clicked = clicked.or(form.prose(if index == 0 { SOFT } else { TEXT }, cell));
            ui.next_column();
        }
        ui.separator();
    }
    ui.columns(1, "table", false);
    clicked
}
