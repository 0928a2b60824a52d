//! An exercise's command line, with no display.

use std::path::Path;
use std::process::Command;

use base::files;
use exercise::CASE_SIZE;
use scene::Picture;

use crate::desk::*;

/// ex08-toon, as `cargo run` starts it.
pub fn toon_command(folder: &Path, arguments: &[&str]) -> Command {
    let (mut command, own) = (Command::new(std::env::current_exe().unwrap()), exercise("toon").folder);
    command.args(arguments).current_dir(folder).env(crate::AS_EXERCISE, &own).env("CARGO_MANIFEST_DIR", &own);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

#[track_caller]
fn expect(command: &mut Command, code: i32, parts: &[&str]) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(
        output.status.code() == Some(code) && parts.iter().all(|part| text.contains(part)),
        "{}: {text}",
        output.status
    );
}

pub fn a_screenshot_of_a_case_is_the_graders_picture() {
    let (folder, exercise, floored) = (tempfile::tempdir().unwrap(), exercise("toon"), toon("ceil(", "floor("));
    floored.write(&folder.path().join("ada/ex08-toon/shaders"), "TOON").unwrap();
    let arguments = ["--shaders", "ada", "--case", "near light", "--screenshot", "a.png"];
    expect(&mut toon_command(folder.path(), &arguments), 0, &["fail  6 / 10", "floor-instead-of-ceil"]);
    let graded =
        as_graded(&exercise, &floored, &exercise.cases[exercise.case_named("near light").unwrap()].setup, CASE_SIZE);
    assert_eq!(Picture::open(&folder.path().join("a.png")).unwrap().rgb(), graded.rgb());
}

pub fn with_no_display_it_writes_a_picture_and_says_why() {
    // Elsewhere there is always a display.
    let arguments: &[&str] =
        if cfg!(target_os = "linux") { &[] } else { &["--screenshot", "screenshots/ex08-toon.png"] };
    let why = if arguments.is_empty() { "There is no window: no display" } else { "Wrote" };
    let folder = tempfile::tempdir().unwrap();
    expect(toon_command(folder.path(), arguments).arg("--solution"), 0, &[why, "pass  10 / 10", "Next: cargo run -p "]);
    assert_eq!(Picture::open(&folder.path().join("screenshots/ex08-toon.png")).unwrap().size(), [720, 720]);
}

pub fn a_pass_that_draws_depths_is_shown_in_greys() {
    let (folder, own) = (tempfile::tempdir().unwrap(), exercise("shadow").folder);
    let show = |pass: &str| {
        let mut command = toon_command(folder.path(), &["--solution", "--pass", pass, "--screenshot", "a.png"]);
        command.env(crate::AS_EXERCISE, &own).env("CARGO_MANIFEST_DIR", &own);
        command
    };
    expect(&mut show("Depth"), 0, &["pass  10 / 10"]);
    let depths = Picture::open(&folder.path().join("a.png")).unwrap();
    assert!(depths.rgb().chunks(3).all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]));
    assert!(depths.rgb().iter().collect::<std::collections::BTreeSet<_>>().len() > 30);
    expect(&mut show("detph"), 2, &["The nearest is `depth`"]);
}

pub fn a_mistyped_alias_is_named() {
    let (course, own) = (tempfile::tempdir().unwrap(), exercise("normals").folder);
    let copy = course.path().join("ex01-normals");
    for name in ["exercise.toml", "solution/normals.vert", "solution/normals.frag"] {
        files::write(&copy.join(name), files::read(&own.join(name)).unwrap()).unwrap();
    }
    files::write(&copy.join("solution/rubric.toml"), "version = 2\n").unwrap();
    files::write(&course.path().join("course.toml"), "version = 1\n[aliases]\naPos = \"VertexPositon\"\n").unwrap();
    let mut command = toon_command(course.path(), &["--solution", "--screenshot", "a.png"]);
    command.env(crate::AS_EXERCISE, &copy).env("CARGO_MANIFEST_DIR", &copy);
    expect(&mut command, 2, &["course.toml: `aPos` stands for `VertexPositon`"]);
}

pub fn bad_input_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| files::write(&folder.path().join(name), text).unwrap();
    let run = |arguments: &[&str]| toon_command(folder.path(), &[&["--screenshot", "a.png"], arguments].concat());
    write("good.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write("bad.obj", "v 0 0 0\nv 1 zero 0\n");
    write("bad.toml", "[[nodes]]\nmesh = \"cube\"\ntranslat = [1, 0, 0]\n");
    write("broken/toon.frag", "void main() { oops }");
    expect(&mut run(&["--solution", "--mesh", "bad.obj"]), 2, &["bad.obj:2", "v 1 zero 0"]);
    expect(&mut run(&["--solution", "--scene", "bad.toml"]), 2, &["bad.toml:3", "The nearest is `translate`"]);
    expect(&mut run(&["--solution", "--case", "five level"]), 2, &["The nearest is `five levels`"]);
    expect(&mut run(&["--shaders", "nowhere"]), 2, &["toon.frag", "nowhere"]);
    expect(&mut run(&["--shaders", "broken"]), 1, &["compile-error", "toon.frag:1"]);
    assert!(!folder.path().join("a.png").exists());
    expect(&mut run(&["--solution", "--mesh", "good.obj"]), 0, &["Wrote a.png"]);
}

pub fn an_installed_exercise_works_on_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let run = || {
        let mut command = toon_command(folder.path(), &["--screenshot", "a.png"]);
        command.env_remove("CARGO_MANIFEST_DIR");
        command
    };
    expect(&mut run(), 0, &["Wrote the starter", "not-started"]);
    let shaders = folder.path().join("ex08-toon/shaders");
    assert_eq!(exercise("toon").shader_files(&shaders).unwrap().len(), 2);
    assert_eq!(exercise("toon").read_shaders(&shaders).unwrap().unwrap(), exercise("toon").starter);
    assert!(folder.path().join("ex08-toon/README.md").exists() && !folder.path().join("ex08-toon/solution").exists());
    toon("", "").write(&shaders, "toon").unwrap();
    expect(&mut run(), 0, &["pass"]);
    expect(run().current_dir(&shaders), 0, &["pass"]);
}

pub fn a_trace_has_a_line_a_value() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| toon_command(folder.path(), &[&["--trace"], arguments].concat());
    toon("float band =", "float band = oops +").write(&folder.path().join("broken"), "toon").unwrap();
    let lines =
        ["toon.vert:8: VertexPosition = (", "toon.frag:19: levels = 5\n", "toon.frag:34: band = 0.", "✓ the band"];
    expect(&mut run(&["120,110", "--solution", "--case", "five levels"]), 0, &lines);
    expect(&mut run(&["0,0", "--solution"]), 0, &["No surface covers this pixel"]);
    expect(&mut run(&["128,128", "--shaders", "broken"]), 1, &["toon.frag:34: error"]);
    expect(&mut run(&["256,0", "--solution"]), 2, &["from 0 to 255"]);
    expect(&mut run(&["middle"]), 2, &["such as 128,100"]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

pub fn view_shows_an_exercise_that_is_no_package() {
    let (folder, own) = (tempfile::tempdir().unwrap(), exercise("toon").folder);
    for path in ["exercise.toml", "solution/rubric.toml", "solution/toon.vert", "solution/toon.frag"] {
        files::write(&folder.path().join("ex08-toon").join(path), files::read(&own.join(path)).unwrap()).unwrap();
    }
    let view = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_view"));
        command.args(arguments).current_dir(folder.path());
        command
    };
    expect(&mut view(&["ex08-toon", "--solution", "--screenshot", "a.png"]), 0, &["pass  10 / 10"]);
    expect(&mut view(&["ex09-fog"]), 2, &["ex09-fog is no exercise's folder"]);
}
