//! A regrade drops nothing unless it is told to, and a student's own run is asked nothing.

use crate::downloads::csv_column;
use crate::support::*;

/// The run must stop, and leave the results as they were.
#[track_caller]
fn stopped(lab: &Lab, arguments: &[&str]) -> String {
    let before = lab.read("out/results.json");
    let text = lab.run(&[&["grade", "--out", "out"], arguments].concat()).expect(2);
    assert_eq!(lab.read("out/results.json"), before);
    assert_has(&text, &["nothing was written", "--start-over"]);
    text
}

#[test]
fn regrading_one_exercise_or_forgetting_the_overrides_stops() {
    let lab = Lab::new();
    let [class, book, overrides] =
        ["class", "gradebook.csv", "overrides.toml"].map(|name| download(&format!("regrade/{name}")));
    let (inputs, rulings) = (["--submissions", &class, "--gradebook", &book], ["--overrides", &overrides]);
    lab.regrade(&[&["toon", "fog"], &inputs[..], &rulings].concat());
    let bea = || csv_column(&lab, "out/gradebook.csv", "Lighting lab (900)")[2].clone();
    assert_eq!(bea(), "80");

    assert_has(stopped(&lab, &[&["fog"], &inputs[..], &rulings].concat()), &["Exercises.", "\n  ex08-toon\n"]);
    assert_has(
        stopped(&lab, &[&["toon", "fog"], &inputs[..]].concat()),
        &[
            "--overrides",
            "placeholderbea (102), ex09-fog: the override to 10",
            "placeholdereli (105), ex08-toon: the waiver",
        ],
    );
    assert_eq!(bea(), "80");

    let before = lab.read("out/results.json");
    lab.regrade(&[&["fog", "--start-over"], &inputs[..], &rulings].concat());
    assert_eq!((bea(), lab.read("out/results.json.1.bak")), ("100".to_owned(), before));
    assert!(!lab.read("out/latest.js").contains("--start-over"));
}

#[test]
fn forgetting_a_download_or_the_penalty_stops() {
    let lab = Lab::new();
    lab.write("class/ada/toon.frag", floored_toon()).write("class/bob/toon.frag", toon());
    lab.write("late/ada/toon.frag", toon()).write("late/cyd/toon.frag", toon());
    let (class, late, penalty) = (["toon", "--submissions", "class"], ["--late", "late"], ["--late-penalty", "10"]);
    lab.regrade(&[&class[..], &late, &penalty].concat());
    assert_has(stopped(&lab, &class), &["ada, ex08-toon: the work in late that earned 9", "cyd: all their results"]);
    assert_has(stopped(&lab, &[&["toon"], &late[..], &penalty].concat()), &["bob: all their results"]);
    assert_has(stopped(&lab, &[&class[..], &late].concat()), &["Pass --late-penalty again", "10%"]);
    lab.regrade(&[&class[..], &late, &["--late-penalty", "0"]].concat());

    // Moving a download, or adding an exercise, drops nothing.
    std::fs::rename(lab.path("late"), lab.path("moved")).unwrap();
    lab.regrade(&[&class[..], &["fog", "--late", "moved"]].concat());
}

#[test]
fn an_older_overrides_file_stops_and_an_edited_or_withdrawn_entry_does_not() {
    let lab = Lab::new();
    lab.write("class/ada/toon.frag", floored_toon()).write("class/bob/toon.frag", toon());
    let entry = |keys: &str| format!("[[override]]\nexercise = \"toon\"\nstudent = \"ada\"\n{keys}\n");
    let arguments = ["toon", "--submissions", "class", "--overrides", "o.toml"];
    let with = |entries: &[&str]| lab.write("o.toml", entries.iter().map(|keys| entry(keys)).collect::<String>());
    with(&["points = 7", "points = 9"]).regrade(&arguments);
    assert_has(stopped(with(&["points = 7"]), &arguments), &["ada, ex08-toon: the override to 9"]);
    assert_has(stopped(with(&[]), &arguments), &["withdrawn = true"]);
    lab.write("other.toml", entry("points = 1") + &entry("points = 2"));
    assert_has(stopped(&lab, &[&arguments[..4], &["other.toml"]].concat()), &["the override to 9"]);
    with(&["points = 9"]).regrade(&arguments);
    assert_eq!(with(&["points = 8"]).regrade(&arguments).result("ada")["points"], 8.0);
    assert_eq!(with(&["points = 8", "withdrawn = true"]).regrade(&arguments).result("ada")["points"], 6.0);
    assert_has(stopped(with(&["points = 8"]), &arguments), &["the withdrawal of an override"]);
}

#[test]
fn ones_own_work_is_graded_without_a_question_and_leaves_a_class_alone() {
    let lab = Lab::with_course(&["toon", "fog"]);
    lab.write("submission.zip", zipped(&[("toon.frag", toon().as_bytes())]));
    lab.write("class/ada/toon.frag", toon());
    let own: [&[&str]; 6] = [
        &["grade"],
        &["grade", "fog"],
        &["grade", "--submissions", "submission.zip"],
        &["grade", "toon"],
        &["grade", "--solution"],
        &["grade"],
    ];
    for command in own {
        assert_has(
            lab.run(command).expect(0),
            &["grade/index.html".replace('/', std::path::MAIN_SEPARATOR_STR).as_str()],
        );
    }
    lab.run(&["grade", "toon", "--submissions", "class"]).expect(0);
    let class = lab.read("course/target/grade/results.json");
    for command in own {
        assert_has(lab.run(command).expect(0), &["grade-own"]);
    }
    assert_eq!(lab.read("course/target/grade/results.json"), class);
}

#[test]
fn the_example_class_is_graded_to_its_report_again_and_again() {
    let lab = Lab::new();
    let class = root().join("examples/class");
    for _ in 0..2 {
        assert_has(lab.regrade(&["--submissions", class.to_str().unwrap()]).text, &["Report: "]);
    }
}

#[test]
fn a_newer_download_under_the_old_name_lowers_nothing_unseen() {
    let (lab, right, wrong) = (Lab::new(), toon(), floored_toon());
    let arguments = ["toon", "--submissions", "submissions.zip", "--late-penalty", "20"];
    let moodle = "Ada_1_assignsubmission_file/toon.frag";
    for (first, second, text) in [
        ("ada_1_1_toon.frag", "ada_LATE_1_2_toon-1.frag", &wrong),
        ("ada_1_1_toon.frag", "ada_LATE_1_2_toon-1.frag", &right),
        (moodle, moodle, &wrong),
    ] {
        lab.write("submissions.zip", zipped(&[(first, right.as_bytes())])).grade(&arguments);
        lab.write("submissions.zip", zipped(&[(second, text.as_bytes())]));
        assert_has(stopped(&lab, &arguments), &["(1), ex08-toon: the work that earned 10", "under its own name"]);
    }
    lab.write("class/ada/toon.frag", right).grade_toon(&[]);
    let graded = lab.write("class/ada/toon.frag", wrong).regrade(&["toon", "--submissions", "class"]);
    assert_has(graded.needs_look("ada"), &["changed since the last run, when it earned 10"]);
}
