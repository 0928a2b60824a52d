//! Handing in again never costs points.

use glsl::{ShaderFile, Stage};
use serde_json::json;

use crate::support::*;

fn page(lab: &Lab, graded: &Graded, name: &str) -> String {
    lab.read(&format!("out/{}", graded.student(name)["feedback"].as_str().unwrap()))
}

#[test]
fn a_late_stage_is_graded_with_those_that_came_on_time() {
    let lab = Lab::new();
    let (on_time, late) = (download("late-stage/on"), download("late-stage/late"));
    let graded = lab.grade(&["shadow", "--submissions", &on_time, "--late", &late, "--late-penalty", "20"]);
    assert_eq!(graded.statuses(), ["fay:pass"]);
    assert_eq!(json!([graded.result("fay")["points"], graded.result("fay")["late"]]), json!([8.0, true]));
    let page = page(&lab, &graded, "fay");
    assert_has(&page, &["Your late hand-in (late) counts.", "no shadow.vert of yours", "earlier hand-in (on)"]);
    assert!(!page.contains("xtask"), "the staff's paths are no business of the student's");
}

#[test]
fn stages_are_gathered_from_three_downloads_past_starters_and_empty_files() {
    let (lab, right, starter) = (Lab::new(), solution("shadow"), exercise("shadow").starter);
    starter.write(&lab.path("third/ada"), "shadow").unwrap();
    lab.write("first/ada/shadow.depth.vert", &right[&ShaderFile::new("depth", Stage::Vertex)]);
    lab.write("second/ada/shadow.vert", &right.main()[Stage::Vertex])
        .write("second/ada/shadow.depth.vert", "// Nothing.\n");
    lab.write("third/ada/shadow.frag", &right.main()[Stage::Fragment]);
    let graded = lab.grade(&["shadow", "--submissions", "first", "--submissions", "second", "--submissions", "third"]);
    assert_eq!(graded.statuses(), ["ada:pass"]);
    assert_eq!(
        graded.result("ada")["borrowed"],
        json!([{ "file": "shadow.depth.vert", "download": "first" }, { "file": "shadow.vert", "download": "second" }])
    );
}

#[test]
fn an_earlier_stage_is_left_out_where_it_earns_less() {
    let lab = Lab::new();
    lab.write("class/ada/toon.vert", "#version 330 core\nvoid main() { broken }").write("late/ada/toon.frag", toon());
    let graded = lab.grade_toon(&["--late", "late"]);
    assert_eq!((graded.statuses(), &graded.result("ada")["borrowed"]), (vec!["ada:pass".to_owned()], &json!([])));
}

#[test]
fn a_late_file_that_is_empty_or_broken_replaces_nothing() {
    let lab = Lab::new();
    lab.write("class/ada/toon.frag", toon()).write("late/ada/toon.frag", "");
    lab.write("class/bob/toon.frag", floored_toon())
        .write("late/bob/toon.frag", edit(&toon(), "/ levels;", "/ levels"));
    let graded = lab.grade_toon(&["--late", "late", "--late-penalty", "10"]);
    assert_eq!(["ada", "bob"].map(|name| graded.student(name)["points"].clone()), [10.0, 6.0]);
    assert_has(
        page(&lab, &graded, "ada"),
        &["Your on-time hand-in (class) counts.", "would earn 0 (does not compile)"],
    );
    assert_eq!(graded.needs_look("ada"), "");
    assert_has(graded.needs_look("bob"), &["the work in late does not count, since it is `compile-error`"]);
}

#[test]
fn a_waiver_may_make_the_late_work_the_better() {
    let lab = Lab::new();
    lab.write("class/ada/toon.frag", floored_toon()).write("late/ada/toon.frag", toon());
    lab.write("o.toml", "[[waiver]]\nstudent = \"ada\"\n");
    let late = ["--late", "late", "--late-penalty", "40"];
    assert_eq!(lab.grade_toon(&late).result("ada")["download"], "class");
    assert_eq!(lab.grade_toon(&[&late[..], &["--overrides", "o.toml"]].concat()).result("ada")["points"], 10.0);
}

#[test]
fn an_override_stays_with_the_work_that_it_was_made_for() {
    let lab = Lab::new();
    lab.write("class/Ada Roe/toon.frag", floored_toon()).write("class/bob/toon.frag", floored_toon());
    let source = lab.grade_toon(&[]).result("bob")["source_hash"].clone();
    let entry = |name: &str, points: u8| {
        format!("[[override]]\nexercise = \"toon\"\nstudent = \"{name}\"\npoints = {points}\nsource = {source}\n")
    };
    lab.write("o.toml", entry("Ada Roe", 9) + &entry("bob", 2)).grade_toon(&["--overrides", "o.toml"]);

    // The later download also gives Ada another name.
    lab.write("late/roeada_LATE_7_1_toon.frag", toon()).write("late/bob_LATE_8_2_toon.frag", toon());
    let graded = lab.regrade(&[
        "toon",
        "--submissions",
        "class",
        "--late",
        "late",
        "--late-penalty",
        "20",
        "--overrides",
        "o.toml",
    ]);
    assert_eq!(["roeada", "bob"].map(|name| graded.student(name)["points"].clone()), [9.0, 2.0]);
    assert_eq!(graded.needs_look("roeada"), "");
    assert_eq!(graded.needs_look("bob"), "its override holds, although later work in late earns 8");
    assert_eq!(graded.result("bob")["override"]["source_changed"], true);
}

#[test]
fn a_given_stage_that_is_handed_in_again_undoes_a_change_to_it() {
    let lab = Lab::new();
    lab.write("class/ada/toon.frag", toon()).write("class/ada/toon.vert", "#version 330 core\nvoid main() { broken }");
    lab.write("late/ada/toon.vert", &exercise("toon").starter.main()[Stage::Vertex]);
    let graded = lab.grade_toon(&["--late", "late", "--late-penalty", "20"]);
    assert_eq!(graded.result("ada")["points"], 8.0);
    assert_has(graded.text, &["Nobody needs a human look"]);
}

#[test]
fn an_override_that_may_be_for_either_hand_in_is_listed() {
    let lab = Lab::new();
    lab.write("class/ada/notes.txt", "")
        .write("class/bob/toon.frag", toon())
        .write("late/ada/toon.frag", floored_toon());
    lab.write("o.toml", "[[override]]\nexercise = \"toon\"\nstudent = \"ada\"\npoints = 9\n");
    let graded = lab.grade_toon(&["--late", "late", "--late-penalty", "20", "--overrides", "o.toml"]);
    assert_has(graded.needs_look("ada"), &["names no source"]);
}
