//! A course that is a folder of data, outside the checkout.

use std::process::Command;

use crate::support::*;

/// With two of the kit's exercises, a copy of a third, and a new one.
pub fn own_course() -> Lab {
    let mut lab = Lab::new();
    lab.course = lab.path("my course");
    lab.run(&["new", "ex08-toon", "ex10-ambient"]).expect(0);
    lab.run(&["new", "ex50-tilt", "--from", "normals"]).expect(0);
    lab.run(&["new", "ex51-rim"]).expect(0);
    lab
}

#[test]
fn an_instructor_starts_a_course_in_an_empty_folder_hands_it_out_and_grades_it() {
    let lab = own_course();
    let top: Vec<String> = base::files::list(&lab.course)
        .iter()
        .map(|path| path.file_name().unwrap().to_str().unwrap().to_owned())
        .collect();
    assert_eq!(top, [".gitignore", "course.toml", "ex08-toon", "ex10-ambient", "ex50-tilt", "ex51-rim"]);
    assert!(files_in(&lab.course).iter().all(|path| !path.ends_with("Cargo.toml") && !path.ends_with("main.rs")));
    assert_has(lab.run(&["new"]).expect(2), &["name the new exercise"]);
    assert_has(lab.run(&["new", "ex08-toon"]).expect(2), &["already has"]);
    assert_has(lab.run(&["check", "ambient", "rim"]).expect(0), &["Faults: 0. Warnings: 0."]);

    lab.run(&["handout", "--out", "week1", "ambient", "rim"]).expect(0);
    for lesson in ["ex10-ambient", "ex51-rim"] {
        assert_has(lab.read(&format!("week1/{lesson}/README.md")), &["(../docs/glsl.md)"]);
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--locked", "--offline", "--workspace", "--depth", "0"]).current_dir(lab.path("week1"));
    let packages: String = Run::of(&mut cargo).expect(0);
    assert!(
        packages.contains("ex51-rim") && packages.contains("ex10-ambient") && !packages.contains("ex08"),
        "{packages}"
    );

    lab.run(&["bundle", "--out", "scope.zip", "toon"]).expect(0);
    let bundled: Vec<String> = unzipped(&lab.path("scope.zip")).into_iter().map(|(name, _)| name).collect();
    assert_has(bundled.join(" "), &["course/mistakes.toml", "course/ex08-toon/Cargo.toml", "course/xtask/src/lib.rs"]);

    // The kit's shared mistakes serve a course that has none.
    lab.write("class/ada/toon.frag", edit(&toon(), "normalize(N)", "N")).write("class/bob/toon.frag", toon());
    let graded = lab.grade(&["--submissions", "class"]);
    assert_eq!(graded.statuses(), ["ada:fail", "bob:pass"]);
    assert_eq!(graded.result("ada")["mistake"], "normal-not-renormalised");
}

#[test]
fn with_no_name_a_new_course_gets_the_kits_top_level_exercises() {
    let mut lab = Lab::new();
    lab.course = lab.path("course");
    let policy = "version = 1\n[credit]\nper_slip = 0.5\n";
    lab.write("course/course.toml", policy).run(&["new"]).expect(0);
    assert_eq!(lab.grade(&["--solution"]).submissions()[0]["points"], 70.0);
    assert_eq!(lab.read("course/course.toml"), policy);
}

#[test]
fn check_reports_every_stale_entry_of_a_rubric_at_once() {
    let mut lab = Lab::new();
    lab.course = lab.path("course");
    lab.run(&["new", "ex50-steps", "--from", "toon"]).expect(0);
    lab.edit("course/ex50-steps/solution/steps.frag", "ceil(nDotL * levels) / levels", "step(0.5, nDotL)");
    for (command, code) in [("check", 1), ("grade", 2)] {
        assert_has(lab.run(&[command]).expect(code), &["`floor-instead-of-ceil`", "`fixed-levels`", "`dark-side-lit`"]);
    }
}
