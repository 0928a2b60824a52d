//! The `[[file]]` and `[[seen]]` entries of the overrides file, as an assistant types them.

use serde_json::json;

use crate::support::*;

const WITH_RULINGS: [&str; 5] = ["toon", "--submissions", "class", "--overrides", "o.toml"];

fn entry(student: &str, path: &str, ruling: &str) -> String {
    format!("[[file]]\nstudent = \"{student}\"\npath = \"{path}\"\n{ruling}\n")
}

#[test]
fn a_misnamed_or_rival_file_is_graded_as_the_assistant_says_and_no_regrade_drops_that() {
    let lab = Lab::new();
    lab.write("class/ada/answer.txt", toon()).write("class/cyd/shader.frag", toon());
    lab.write("class/bob/a/toon.frag", toon()).write("class/bob/b/toon.frag", floored_toon());
    let named = "graded_as = \"Toon.frag\"";
    let rulings = [
        entry("ada", "ada/answer.txt", named),
        entry("bob", "bob/b/toon.frag", named),
        entry("cyd", "ada/answer.txt", named),
    ]
    .concat();
    let graded = lab.write("o.toml", &rulings).grade(&WITH_RULINGS);
    assert_eq!(graded.statuses(), ["ada:pass", "bob:fail", "cyd:missing"]);
    assert_eq!(
        graded.student("ada")["assigned_files"],
        json!([{ "path": "ada/answer.txt", "graded_as": "toon.frag" }])
    );
    assert!(graded.needs_look("bob").is_empty() && !graded.needs_look("cyd").is_empty());
    assert_has(&graded.text, &["cyd has no file with that whole path"]);

    let refusal = lab.run(&["grade", "toon", "--submissions", "class", "--out", "out"]).expect(2);
    assert_has(refusal, &["ada: the choice to grade ada/answer.txt as toon.frag"]);
    lab.write("o.toml", rulings + &entry("ada", "ada/answer.txt", "withdrawn = true"));
    assert_eq!(lab.regrade(&WITH_RULINGS).result("ada")["status"], "missing");

    lab.write("o.toml", entry("ada", "ada/answer.txt", "graded_as = \"tune.frag\""));
    assert_has(
        lab.run(&[&["grade"], &WITH_RULINGS[..]].concat()).expect(2),
        &["o.toml:4", "no exercise has a file `tune.frag`"],
    );
}

#[test]
fn a_late_file_stays_late_when_it_is_named() {
    let lab = Lab::new();
    lab.write("class/ada/toon.frag", floored_toon()).write("class/bob/toon.frag", toon());
    lab.write("late/ada/new.frag", toon()).write("late/bob/toon.frag", toon());
    lab.write("o.toml", entry("ada", "ada/new.frag", "graded_as = \"toon.frag\""));
    let graded = lab.grade_toon(&["--late", "late", "--late-penalty", "20", "--overrides", "o.toml"]);
    assert_eq!(graded.result("ada")["points"], 8.0);
}

#[test]
fn what_was_seen_or_credited_needs_a_look_again_only_when_the_work_changes() {
    let lab = Lab::new();
    lab.write("class/ada/toon.frag", "oops").write("class/bob/shader.frag", toon());
    let first = lab.grade_toon(&["fog"]);
    let source = &first.result("ada")["source_hash"].as_str().unwrap()[..12];
    let seen = format!("[[seen]]\nstudent = \"ada\"\nreason = \"ex08-toon: compile-error\"\nsource = \"{source}\"\n");
    lab.write("o.toml", seen + "[[override]]\nstudent = \"bob\"\nexercise = \"toon\"\npoints = 9\n");
    let graded = lab.grade_toon(&["fog", "--overrides", "o.toml"]);
    assert!(
        graded.needs_look("ada").is_empty() && graded.text.contains("Nobody needs a human look"),
        "{}",
        graded.text
    );
    lab.write("class/ada/toon.frag", "oops again");
    assert_eq!(lab.grade_toon(&["fog", "--overrides", "o.toml"]).needs_look("ada"), "compile-error");
}

#[test]
fn an_entry_may_have_the_gradebooks_name_as_it_is_copied_from_a_page() {
    let lab = Lab::new();
    lab.write("class/doejane_11_1_shader.frag", toon())
        .write("g.csv", "Student,ID,Lab (9)\nPoints Possible,,10\n\"Doe, Jane\",11,\n");
    lab.write("o.toml", entry("doe,\u{a0}Jane", "doejane_11_1_shader.frag", "graded_as = \"toon.frag\""));
    assert_eq!(lab.grade_toon(&["--gradebook", "g.csv", "--overrides", "o.toml"]).statuses(), ["doejane#11:pass"]);
}
