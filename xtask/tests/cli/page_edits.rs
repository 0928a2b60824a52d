//! The report loses no ruling, and makes none that nobody meant.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::downloads::{csv_column, phong};
use crate::support::*;

const REPORT: &str = "out/index.html";

/// Three students whose shaders do not compile, and so stand in the queue.
fn queue_of_three() -> (Lab, Browser) {
    let lab = Lab::new();
    for name in ["ada", "bob", "cyd"] {
        lab.write(&format!("class/{name}/toon.frag"), edit(&toon(), "/ levels;", "/ levels"));
    }
    lab.grade_toon(&[]);
    let browser = Browser::open(&lab, REPORT);
    (lab, browser)
}

/// Ada's toon is late, and her phong is not in yet.
fn late_ada(overrides: &str) -> (Lab, Browser) {
    let lab = Lab::new();
    lab.write("class/ada_LATE_1_1_toon.frag", floored_toon()).write("class/bob_2_2_toon.frag", toon());
    lab.write("o.toml", overrides).grade_toon(&["phong", "--late-penalty", "50", "--overrides", "o.toml"]);
    let browser = Browser::open(&lab, REPORT);
    (lab, browser)
}

fn adas_toon(graded: &Graded) -> Value {
    let result = &graded.student("ada")["exercises"][1];
    json!([result["points"], result["override"]["comment"], result["late_waiver"]["comment"]])
}

fn set_points(browser: &mut Browser, row: usize, points: &str) {
    browser.activate(&format!("#cell-{row}-0"));
    browser.fill("#points", points);
    browser.save_and_close();
}

fn points(lab: &Lab) -> Vec<String> {
    csv_column(lab, "out/grades.csv", "points")
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn an_old_tab_keeps_the_rulings_that_were_applied_since() {
    let (lab, mut browser) = queue_of_three();
    set_points(&mut browser, 0, "7");
    browser.apply_edits_without_reloading(&lab);
    browser.open_tab(&lab.path(REPORT));
    set_points(&mut browser, 1, "5");
    browser.apply_edits(&lab);
    assert!(browser.texts("#pending, #stale").is_empty());

    browser.switch_to(0);
    set_points(&mut browser, 2, "3");
    assert_has(browser.text("#stale"), &["has run again"]);
    browser.apply_edits_without_reloading(&lab);
    assert_eq!(points(&lab), ["7", "5", "3"]);

    // This tab has never shown Bob's override, and can still take it back.
    browser.activate("#cell-1-0");
    browser.activate("#withdraw");
    browser.press("Escape");
    browser.apply_edits(&lab);
    assert_eq!(points(&lab), ["7", "0", "3"]);
    assert!(browser.texts("#pending, #stale").is_empty());
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_second_click_or_enter_rules_on_nobody() {
    let (lab, mut browser) = queue_of_three();
    browser.activate("#queue button");
    browser.write("8");
    browser.double_click("#save");
    assert_eq!(browser.text("#place"), "2 of 3");
    browser.write("4");
    browser.press("Enter");
    browser.press("Enter");
    assert_eq!(browser.text("#place"), "3 of 3");
    assert_has(browser.text("#form-error"), &["Nothing is changed"]);
    browser.press("Alt+ArrowUp");
    browser.double_click("#keep");
    assert_eq!(browser.text("#place"), "3 of 3");
    browser.press("Escape");
    assert_eq!(browser.text("#pending"), "2 edits not yet in the grades");
    assert_eq!(browser.apply_edits(&lab).result("cyd")["override"], json!(null));

    // A 0 that is typed is meant.
    browser.activate("#queue button");
    browser.write("0");
    browser.press("Enter");
    assert_eq!(browser.apply_edits(&lab).result("cyd")["override"]["automatic_points"], 0.0);
    assert_eq!(points(&lab), ["8", "4", "0"]);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_double_click_discards_one_edit_and_that_can_be_undone() {
    let (lab, mut browser) = queue_of_three();
    for (row, points) in ["1", "2", "3"].into_iter().enumerate() {
        set_points(&mut browser, row, points);
    }
    browser.double_click("#edit-list button");
    assert_eq!(browser.texts("#edit-list button"), ["Undo", "Discard", "Discard"]);
    browser.activate("#edit-list li:nth-child(2) button");
    browser.activate("#edit-list li:nth-child(3) button");
    assert!(browser.texts("#pending").is_empty());
    browser.press("Enter");
    browser.activate("#edit-list button");
    browser.apply_edits(&lab);
    assert_eq!(points(&lab), ["1", "0", "3"]);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_comment_for_a_group_leaves_each_member_their_points() {
    let lab = Lab::new();
    let unused = |text: &str| edit(text, "/ levels;", "/ levels");
    let sources = [floored_toon(), floored_toon(), floored_toon(), unused(&toon())];
    for (name, source) in ["ada", "bob", "cyd", "dov"].into_iter().zip(sources) {
        lab.write(&format!("class/{name}/toon.frag"), source);
    }
    lab.write("o.toml", "[[override]]\nexercise = \"toon\"\nstudent = \"cyd\"\npoints = 9\n");
    lab.grade_toon(&["--overrides", "o.toml"]);
    let mut browser = Browser::open(&lab, REPORT);
    set_points(&mut browser, 1, "8");
    browser.activate("#groups [data-group=set]");
    browser.activate("#evidence button");
    browser.activate("#save");
    assert_has(browser.text("#form-error"), &["Give points, a comment, or both"]);
    browser.fill("#comment", "See the slides.");
    browser.press("Enter");
    let graded = browser.apply_edits(&lab);
    assert_eq!(points(&lab), ["6", "8", "9", "0"]);
    assert!(["ada", "bob", "cyd"].iter().all(|name| graded.result(name)["override"]["comment"] == "See the slides."));
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_waiver_of_all_late_work_covers_what_arrives_later() {
    let (lab, mut browser) = late_ada("");
    browser.activate("#cell-0-1");
    browser.choose("#waiver", "all");
    browser.fill("#waiver-comment", "Ill.");
    browser.save_and_close();
    assert_eq!(adas_toon(&browser.apply_edits(&lab)), json!([6.0, null, "Ill."]));
    assert!(browser.texts("#pending").is_empty());

    lab.write("late/ada_1_3_phong.frag", phong())
        .write("late/ada_1_4_fog.frag", &solution("fog").main()[glsl::Stage::Fragment]);
    let all = [
        "toon",
        "phong",
        "fog",
        "--submissions",
        "class",
        "--late",
        "late",
        "--late-penalty",
        "50",
        "--overrides",
        "o.toml",
    ];
    assert_eq!(lab.regrade(&all).student("ada")["points"], 26.0);

    // An exception outlives a new comment on the general waiver.
    browser.visit(&lab.path(REPORT));
    browser.activate("#cell-0-0");
    browser.choose("#waiver", "applies");
    browser.save_and_close();
    browser.apply_edits(&lab);
    browser.activate("#cell-0-1");
    browser.fill("#waiver-comment", "You were ill.");
    browser.save_and_close();
    let graded = browser.apply_edits(&lab);
    assert_eq!(
        (adas_toon(&graded), &graded.student("ada")["points"]),
        (json!([6.0, null, "You were ill."]), &json!(21.0))
    );
    assert!(browser.texts("#pending").is_empty());
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn correcting_a_waivers_comment_sets_no_points() {
    let (lab, mut browser) = late_ada("[[waiver]]\nid = 1\nexercise = \"toon\"\ncomment = \"Extnesion.\"\n");
    browser.activate("#cell-0-1");
    assert_eq!(browser.eval("document.querySelector('#waiver-comment').value"), "Extnesion.");
    browser.fill("#waiver-comment", "Extension.");
    browser.press("Enter");
    browser.press("Escape");
    assert_eq!(adas_toon(&browser.apply_edits(&lab)), json!([6.0, null, "Extension."]));
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn using_the_graders_points_keeps_a_waiver_whether_it_is_new_or_applied() {
    let (lab, mut browser) = late_ada("[[override]]\nid = 1\nexercise = \"toon\"\npoints = 9\n");
    browser.activate("#cell-0-1");
    browser.choose("#waiver", "waived");
    browser.activate("#withdraw");
    browser.press("Escape");
    assert_eq!(adas_toon(&browser.apply_edits(&lab)), json!([6.0, null, ""]));

    browser.activate("#cell-0-1");
    browser.write("8");
    browser.save_and_close();
    assert_eq!(adas_toon(&browser.apply_edits(&lab)), json!([8.0, "", ""]));
    browser.activate("#cell-0-1");
    browser.activate("#withdraw");
    browser.press("Escape");
    assert_eq!(adas_toon(&browser.apply_edits(&lab)), json!([6.0, null, ""]));
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_form_that_is_open_in_another_tab_puts_no_old_points_back() {
    let lab = Lab::new();
    for name in ["ada", "bob", "cyd"] {
        lab.write(&format!("class/{name}/toon.frag"), floored_toon());
    }
    lab.grade_toon(&[]);
    let mut browser = Browser::open(&lab, REPORT);
    browser.activate("#cell-0-0");
    browser.fill("#comment", "Only a remark.");
    browser.open_tab(&lab.path(REPORT));
    set_points(&mut browser, 0, "9");
    browser.apply_edits(&lab);
    browser.switch_to(0);
    browser.save_and_close();

    browser.activate("#groups [data-group=set]");
    browser.write("7");
    browser.switch_to(1);
    set_points(&mut browser, 1, "10");
    browser.switch_to(0);
    browser.activate("#save");
    assert_eq!(browser.apply_edits(&lab).result("ada")["override"]["comment"], "Only a remark.");
    assert_eq!(points(&lab), ["9", "10", "7"]);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn taking_back_an_edit_that_is_already_downloaded_stays_pending() {
    let (lab, mut browser) = queue_of_three();
    set_points(&mut browser, 0, "8");
    let command = browser.download_edits();
    browser.activate("#cell-0-0");
    browser.activate("#withdraw");
    browser.press("Escape");
    crate::browser::run_in_shell(&lab, &command);
    browser.visit(&lab.path(REPORT));
    assert_eq!((points(&lab)[0].as_str(), browser.texts("#pending").len()), ("8", 1));
    browser.apply_edits(&lab);
    assert_eq!((points(&lab)[0].as_str(), browser.texts("#pending").len()), ("0", 0));
}
