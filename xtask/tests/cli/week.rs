//! An assistant's week, with every change of points made in Chromium.

use serde_json::json;

use crate::browser::Browser;
use crate::downloads::{csv_column, phong};
use crate::support::*;

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_week_ends_in_the_same_numbers_everywhere() {
    let lab = Lab::new();
    let (right, floored, phong) = (toon(), floored_toon(), phong());
    let export = |name: &str, files: &[(&str, &String)]| {
        lab.write(name, zipped(&files.iter().map(|(name, text)| (*name, text.as_bytes())).collect::<Vec<_>>()));
    };
    export(
        "section a.zip",
        &[("ada_1_11_toon.frag", &right), ("ada_1_12_phong.frag", &phong), ("bob_2_13_toon.frag", &floored)],
    );
    export("b's.zip", &[("cyd_3_14_toon.frag", &floored), ("dov_LATE_4_15_toon.frag", &floored)]);
    export("late.zip", &[("bob_2_16_phong.frag", &phong), ("eli_5_17_toon.frag", &right)]);
    lab.write("book.csv", "Student,ID,Lab (9)\nPoints Possible,,40\nAda,1,\nBob,2,\nCyd,3,\nDov,4,\nEli,5,\n");
    let earlier = "# Last week.\n[[override]]\nexercise = \"fog\"\nstudent = \"zed\"\npoints = 3 # Agreed.\n";
    lab.write("rulings.toml", earlier);
    let downloads = ["--submissions", "section a.zip", "--submissions", "b's.zip", "--late", "late.zip"];
    let more = ["toon", "phong", "--late-penalty", "20", "--gradebook", "book.csv", "--overrides", "rulings.toml"];
    lab.grade(&[&downloads[..], &more].concat());
    assert_eq!(csv_column(&lab, "out/grades.csv", "points"), ["20", "14", "6", "4.8", "8"]);

    let mut browser = Browser::open(&lab, "out/index.html");
    browser.activate("#groups [data-group=set]");
    browser.write("9");
    browser.press("Tab");
    browser.write("The slides rounded down.");
    browser.press("Enter");
    browser.activate("#students tbody tr:last-child .pass");
    for key in ["Tab", "Tab", "ArrowDown", "Tab", "Enter"] {
        browser.press(key);
    }
    browser.visit(&lab.path("out/index.html"));
    assert_eq!(browser.text("#pending"), "4 edits not yet in the grades");
    assert_eq!(
        browser.texts("#students .edited"),
        ["9", "9", "9 → 7.2", "10"].map(|points| format!("✎ {points}, not applied"))
    );

    let graded: Graded = browser.apply_edits(&lab);
    assert!(browser.texts("#pending, #edits, #students .edited").is_empty());
    assert!(lab.read("rulings.toml").starts_with(earlier));
    let (before, after) = (["20", "19", "9", "9", "10"], ["20", "17", "9", "7.2", "10"]);
    assert_eq!(csv_column(&lab, "out/grades.csv", "points"), after);
    assert_eq!(csv_column(&lab, "out/grades.csv", "points_before_penalty"), before);
    assert_eq!(csv_column(&lab, "out/gradebook.csv", "Lab (9)"), ["40", "40", "34", "18", "14.4", "20"]);
    assert_eq!(browser.texts("#students td b"), after);
    assert_has(browser.text("#students tbody tr:nth-child(2)"), &["19 → 17", "section a.zip", "late.zip"]);
    assert_has(
        &graded.text,
        &["dov (4), ex08-toon: 9 -> 7.2", "eli (5), ex08-toon: 10 -> waived", "Canvas takes its own"],
    );
    for (index, submission) in graded.submissions().iter().enumerate() {
        let numbers = ["points_before_penalty", "points"].map(|key| submission[key].as_f64());
        assert_eq!(numbers, [before[index].parse().ok(), after[index].parse().ok()]);
        browser.visit(&lab.path(&format!("out/{}", submission["feedback"].as_str().unwrap())));
        assert_has(browser.text("h1 + p"), &[&format!("{} of 20 points.", after[index])]);
    }
    assert_has(browser.text("body"), &["the penalty is waived"]);
    browser.visit(&lab.path("out/feedback/dov-4.html"));
    let page: String = browser.text("body");
    assert_has(
        &page,
        &["9 before the late penalty", "The slides rounded down.", "9 − 1.8 = 7.2 points", "hidden case 1"],
    );
    assert!(!page.contains("6 points") && !page.contains('`'), "{page}");
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn names_and_comments_stay_text_through_the_page_the_toml_and_the_spreadsheets() {
    const NAME: &str = "=1+1 <img src=x onerror=alert(1)> \"Zoë\" O'Roe";
    const COMMENT: &str = "=2+2 </script><b>\"a\"</b> \\n ''' é😀\u{7f}\n[[override]]\npoints = 0;=3";
    let lab = Lab::new();
    let path = format!("{NAME}_7_assignsubmission_file/toon.frag");
    let full_name = NAME.replace('"', "\"\"");
    let book =
        format!("Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 7,\"{full_name}\",,10,\n");
    lab.write("book.csv", book).write("overrides.toml", "not read by this run");
    lab.grade_zip(&[(&path, floored_toon().as_bytes())], &["--gradebook", "book.csv"]);

    let mut browser = Browser::open(&lab, "out/index.html");
    assert_eq!(browser.text("#students tbody a"), NAME);
    browser.activate("#students td button");
    browser.write("8,5");
    browser.fill("#comment", COMMENT);
    browser.press("Enter");
    let graded: Graded = browser.apply_edits(&lab);
    assert_eq!(lab.read("overrides.toml"), "not read by this run");
    assert_eq!(
        (&graded.result(NAME)["points"], &graded.result(NAME)["override"]["comment"]),
        (&json!(8.5), &json!(COMMENT))
    );
    assert!(browser.texts("#pending").is_empty());
    assert_eq!(csv_column(&lab, "out/grades.csv", "student"), [format!("'{NAME}")]);
    assert_has(&csv_column(&lab, "out/grades.csv", "overrides")[0], &["ex08-toon (was 6): =2+2 </script>", ";'=3"]);
    let comment: &str = &csv_column(&lab, "out/gradebook.csv", "Feedback comments")[0];
    assert!(comment.starts_with("ex08-toon: 8.5 / 10") && !comment.contains("<b>") && !comment.contains(";="));
    browser.visit(&lab.path(&format!("out/{}", graded.student(NAME)["feedback"].as_str().unwrap())));
    assert_has(browser.text("body"), &[NAME, COMMENT]);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn the_queue_is_worked_through_by_keyboard_and_a_ruling_can_be_renewed_or_withdrawn() {
    let lab = Lab::new();
    lab.write("class/ada/toon.frag", edit(&toon(), "/ levels;", "/ levels"));
    lab.write("class/bob/tune.frag", "// The misnamed text.");
    lab.write("class/cyd/toon.frag", "// One rival.\nint a;").write("class/cyd/toon-1.frag", "// Another.\nint b;");
    lab.write("class/dov/lab.7z", "").write("class/eli/toon.frag", floored_toon());
    let stale = "{ exercise = \"toon\", student = \"eli\", points = 7, source = \"0000\" }";
    lab.write("rulings.toml", format!("override = [{stale}]\nwaiver = []\n"));
    lab.grade_toon(&["--overrides", "rulings.toml"]);

    let mut browser = Browser::open(&lab, "out/index.html");
    assert_eq!(browser.texts("#queue button"), ["ada", "bob", "cyd", "dov", "eli"]);
    browser.activate("#queue button");
    assert_has(browser.text("#detail"), &["1 of 5", "it would compile and earn 10 points"]);
    assert_eq!(browser.texts("#detail .line.error").len(), 1);
    browser.write("11");
    browser.press("Enter");
    assert_has(browser.text("#form-error"), &["from 0 to 10"]);
    browser.fill("#points", "8");
    browser.press("Enter");
    assert_has(browser.text("#detail"), &["2 of 5", "// The misnamed text."]);
    browser.write("5");
    browser.press("Alt+ArrowDown");
    assert_has(browser.text("#detail"), &["// One rival.", "// Another."]);
    browser.press("Alt+ArrowDown");
    assert_has(browser.text("#detail"), &["dov/lab.7z was not read"]);
    browser.press("Alt+ArrowDown");
    assert_has(browser.text("#detail"), &["the source changed after its override"]);
    browser.activate("#keep");
    assert_eq!(browser.eval("document.activeElement.innerText"), "ada");

    browser.apply_edits(&lab);
    assert_eq!(csv_column(&lab, "out/grades.csv", "points"), ["8", "5", "0", "0", "7"]);
    assert_eq!(browser.texts("#queue button"), ["cyd", "dov"]);
    assert!(!lab.read("out/feedback/ada.html").contains("= 0 points"));

    browser.activate("#groups [data-group=set]");
    browser.press("Enter");
    assert_has(browser.text("#form-error"), &["Tick at least one"]);
    browser.press("Escape");
    browser.activate("#students tbody tr:last-child button");
    browser.activate("#withdraw");
    let graded: Graded = browser.apply_edits(&lab);
    assert_eq!((&graded.result("eli")["points"], &graded.result("eli")["override"]), (&json!(6.0), &json!(null)));
    assert!(browser.texts("#pending").is_empty());
}
