//! The probe agrees with `--trace`, and with a hand-out's goal.

use glam::{Vec2, Vec3};
use imgui::MouseButton;

use crate::command::toon_command;
use crate::desk::*;

/// What the exercise prints when it is given the readout's flags as they are.
fn traced(desk: &Desk) -> String {
    let flags: String = starting(desk, "--trace ");
    // Every other piece is inside quotes.
    let words = flags.split('"').enumerate().flat_map(|(index, piece)| match index % 2 {
        0 => piece.split_whitespace().collect(),
        _ => vec![piece],
    });
    let own = &desk.exercise.folder;
    let mut command = toon_command(&desk.path(""), &["--shaders", "."]);
    let output = command.args(words).env(crate::AS_EXERCISE, own).env("CARGO_MANIFEST_DIR", own).output().unwrap();
    assert!(output.status.success(), "{flags}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The Source tab's values of these names are in the trace, digit for digit.
#[track_caller]
fn assert_traced_alike(desk: &Desk, names: &[&str]) {
    let printed: String = traced(desk);
    for name in names {
        let shown: String = desk.text().replace("✓ ", "");
        let value = shown.lines().find(|line| line.starts_with(&format!("{name} = ")));
        let value: &str = value.unwrap_or_else(|| panic!("no `{name}` in:\n{shown}"));
        assert!(printed.contains(&format!(": {value}\n")), "no `{value}` in:\n{printed}");
    }
}

pub fn its_flags_trace_the_same_values() {
    for scale in [1.0, 1.5] {
        let mut desk = Desk::open(exercise("toon"), &toon("ceil(", "floor("), scale, |_| {});
        desk.click("✗ five levels").click("Source");
        for (mode, shares) in [("Side by side", [0.6, 0.45]), ("Mine", [0.4, 0.6]), ("Wipe", [0.62, 0.55])] {
            let at: Vec2 = desk.click(mode).area("picture").at(shares.into()).round();
            desk.point(at).shows(&["--case \"five levels\""]);
            assert_traced_alike(&desk, &["N", "ec", "n", "band", "fragColor"]);
            let colour = Vec3::from_slice(&numbers(&starting(&desk, "fragColor = ")));
            let normal = Vec3::from_slice(&numbers(&starting(&desk, "✓ n = ")));
            assert!(colour.abs_diff_eq(Vec3::from_slice(&desk.numbers("mine ")), 0.0011), "{}", desk.text());
            assert!(normal.abs_diff_eq(Vec3::from_slice(&desk.numbers("n  ")), 0.0011), "{}", desk.text());
        }
        let corner: Vec2 = desk.area("picture").max() - 1.0;
        desk.point(corner).shows(&["--trace 255,255 "]);
        assert!(traced(&desk).contains("No surface covers this pixel"));
    }
}

pub fn its_flags_name_the_pass() {
    let solution = exercise("shadow").solution().unwrap().sources.clone();
    let mut desk = Desk::open(exercise("shadow"), &solution, 1.0, |_| {});
    assert_traced_alike(desk.click("Source"), &["fragColor"]);
    assert!(!starting(&desk, "--trace ").contains("--pass"));
    // The shadow map has more pixels than the picture.
    desk.click("depth").click("shadow.depth.vert").shows(&["--trace 384,384 --case defaults --pass depth"]);
    assert_traced_alike(&desk, &["VertexPosition", "gl_Position"]);
}

pub fn no_pixel_is_named_that_cannot_be_traced() {
    let mut desk = Desk::toon(&toon("", ""));
    let middle: Vec2 = desk.click("Source").area("picture").at(Vec2::splat(0.5)).round();
    desk.drag(MouseButton::Left, middle, Vec2::X * 50.0).shows(&["n·l", "only in an unchanged case", "✓ n = "]);
    assert!(!desk.text().contains("128,128"));
    desk.click("Reset view").shows(&["--trace 128,128 --case defaults", "At pixel 128,128."]);
    desk.save(&toon("float band =", "float band = oops +"));
    assert!(!desk.wait_for("Does not compile").text().contains("128,128"));
}

pub fn a_right_shader_reads_as_a_hand_outs_goal() {
    let folder = tempfile::tempdir().unwrap();
    // Unlike toon's bands, its colours differ between any two pixels.
    let mut sources = exercise("phong").solution().unwrap().sources.clone();
    let mut desk = Desk::open(hand_out("phong", folder.path()), &sources, 1.0, |_| {});
    for mode in ["Mine", "Goal", "Side by side", "Difference", "Wipe"] {
        let picture = desk.click(mode).area("picture");
        for step in 0..6 {
            desk.point(picture.at(Vec2::new(0.35, 0.42) + Vec2::new(0.021, 0.033) * step as f32).round());
            desk.shows(&["n·l"]);
            assert_eq!(desk.numbers("mine "), desk.numbers("goal "), "{mode}, {}", starting(&desk, "--trace "));
        }
    }
    // Even a small fault is not rounded away.
    let fragment = &mut sources.main_mut()[glsl::Stage::Fragment];
    *fragment = fragment.replace("vec4(color,", "vec4(color + 0.002,");
    desk.save(&sources);
    wait_until("the numbers differ", || desk.settle().numbers("mine ") != desk.numbers("goal "));
    assert!((desk.numbers("mine ")[0] - desk.numbers("goal ")[0] - 0.002).abs() < 0.0011);
}
