//! Emptying "Need a human look" in the report.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::planted_class::*;
use crate::support::*;

fn by_id(graded: &Graded, student: usize) -> &Value {
    graded.submissions().iter().find(|one| one["id"].as_str() == Some(&(1000 + student).to_string())).unwrap()
}

fn open_item(browser: &mut Browser, words: &str) {
    let place = browser.texts("#queue li").iter().position(|item| item.contains(words)).expect(words);
    browser.activate(&format!("#queue li:nth-child({}) button", place + 1));
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn the_queue_of_a_class_is_emptied() {
    let (lab, _) = planted_class();
    // Student 50 has no fog, so the gradebook keeps a higher grade.
    lab.edit("canvas.csv", "1050,A,", "1050,A,19");
    let before = lab.grade_toon(&["fog", "phong", "--gradebook", "canvas.csv", "--late-penalty", "20"]);
    let mut browser = Browser::open(&lab, "out/index.html");
    assert_has(browser.text("#progress-words"), &["0 of 7"]);

    browser.activate("#mend");
    browser.write("50");
    assert_has(browser.text("#members"), &["would earn 10, and has 0 points gets 5", "after the late penalty"]);
    browser.press("Enter");
    assert_has(browser.text("#progress-words"), &["5 of 7"]);

    open_item(&mut browser, "shader.frag");
    assert_has(browser.text("#title"), &["ex09-fog"]);
    assert_eq!(browser.eval("document.querySelector('#file-choices option + option').value"), "fog.frag");
    browser.choose("#file-choices select", "fog.frag");
    browser.save_and_close();
    open_item(&mut browser, "the gradebook keeps 19");
    browser.activate("#seen");
    browser.press("Escape");
    assert_has(browser.text("#needs"), &["7 of 7", "to be graded as fog.frag", "seen"]);

    let graded = browser.apply_edits(&lab);
    assert_has(&graded.text, &["Nobody needs a human look"]);
    assert!(browser.texts("#queue li, #pending, #mend").is_empty());
    assert_eq!(by_id(&graded, 40)["exercises"][2]["status"], "pass");
    for student in SEMICOLON.students() {
        let mended: f64 = by_id(&before, student)["exercises"][1]["points_if_mended"].as_f64().unwrap();
        let toon = &by_id(&graded, student)["exercises"][1];
        assert!((toon["points_before_penalty"].as_f64().unwrap() - mended / 2.0).abs() < 0.006, "{toon}");
    }

    // Both rulings can be taken back.
    browser.activate("#seen-count");
    browser.activate("#seen-list button");
    browser.activate("#seen");
    browser.fill("#search", "1040");
    browser.activate("#students tbody td:last-child button");
    browser.choose("#file-choices select", "");
    browser.activate("#save");
    assert_has(browser.apply_edits(&lab).looks(), &["the gradebook keeps 19", "shader.frag matches no exercise"]);
    assert!(browser.texts("#pending").is_empty());
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn the_dialog_says_what_it_will_do_and_prints_alone() {
    let lab = Lab::new();
    lab.write("class/ada/toon.frag", edit(&toon(), "ceil(nDotL * levels) / levels", "nDotL /* first try */"));
    lab.write("class/bob/toon.frag", toon())
        .write("late/ada/toon.frag", floored_toon())
        .write("late/bob/toon.frag", toon());
    lab.grade_toon(&["--late", "late", "--late-penalty", "20"]);
    let mut browser = Browser::open(&lab, "out/index.html");
    for close in ["#close", "Escape"] {
        browser.activate("#cell-0-0");
        assert_eq!(browser.text("#close"), "Close");
        browser.write("9");
        assert_eq!(
            browser.texts("#close, #after-penalty"),
            ["Close without saving", "After the late penalty of 20%, the student gets 7.2."]
        );
        if close == "Escape" {
            browser.press(close)
        } else {
            browser.activate(close)
        }
        assert!(browser.texts("#detail, #pending").is_empty());
    }

    browser.activate("#cell-0-0");
    assert_has(browser.text("#evidence"), &["which does not count", "first try"]);
    browser.eval("document.querySelectorAll('#evidence details').forEach((details) => (details.open = false))");
    browser.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
    browser.eval("dispatchEvent(new Event('beforeprint'))");
    assert_has(browser.text("#detail .line"), &["floor(", "first try"]);
    assert!(browser.texts("#class, #faults, #form").is_empty());
    browser.call("Emulation.setEmulatedMedia", json!({ "media": "screen" }));

    browser.choose("#waiver", "waived");
    assert_has(browser.text("#after-penalty"), &["waived, so the student gets 6."]);
    browser.save_and_close();
    assert_has(browser.text("#students"), &["waiver not yet applied"]);
}
