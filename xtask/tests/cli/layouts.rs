//! Finding each student's files in folders, zips and the four exports.

use glsl::Stage;

use crate::support::*;

/// Grades the same entries as a folder, and as a zip with a folder around them.
#[track_caller]
fn check(entries: &[(&str, &[u8])], expected: &[&str]) -> Graded {
    let lab = Lab::new();
    entries.iter().for_each(|(path, contents)| _ = lab.write(&format!("class/{path}"), contents));
    let wrapped: Vec<String> = entries.iter().map(|(path, _)| format!("Lab 3/{path}")).collect();
    lab.write(
        "class.zip",
        zipped(&wrapped.iter().zip(entries).map(|(path, entry)| (path.as_str(), entry.1)).collect::<Vec<_>>()),
    );
    assert_eq!(lab.grade(&["toon", "--submissions", "class.zip"]).statuses(), expected, "as a zip");
    let graded = lab.grade_toon(&[]);
    assert_eq!(graded.statuses(), expected, "as a folder");
    graded
}

fn right_and_wrong() -> (Vec<u8>, Vec<u8>) {
    (toon().into(), floored_toon().into())
}

#[test]
fn canvas() {
    let (right, wrong) = &right_and_wrong();
    let graded = check(
        &[
            ("doejane_11_901_toon.frag", right),
            ("doejane_12_902_toon-1.frag", wrong),
            ("roeray_LATE_13_903_toon-0a1b2c3d-0000-4000-8000-0123456789ab.frag", right),
            ("zedzoe_14_904_my_work_2.zip", &zipped(&[("ex08-toon/shaders/toon.frag", right)])),
            ("zuzu_15_905_essay.pdf", b"%PDF"),
        ],
        &["doejane#11:pass", "doejane#12:fail", "roeray#13:pass", "zedzoe#14:pass", "zuzu#15:missing"],
    );
    assert_eq!((&graded.student("roeray")["late"], &graded.student("roeray")["points"]), (&true.into(), &10.0.into()));
    assert_eq!(graded.student("zedzoe")["late"], false);
}

#[test]
fn moodle() {
    let (right, wrong) = &right_and_wrong();
    check(
        &[
            ("Jane Doe_21_assignsubmission_file/toon.frag", right),
            ("Jane Doe_22_assignsubmission_file_/toon.frag", wrong),
            ("Jose\u{301} Roe_23_assignsubmission_file_toon.frag", right),
        ],
        &["Jane Doe#21:pass", "Jane Doe#22:fail", "José Roe#23:pass"],
    );
}

#[test]
fn blackboard() {
    let (right, wrong) = &right_and_wrong();
    let graded = check(
        &[
            ("Lab 3_jdoe5_attempt_2026-01-30-23-00-00_toon.frag", right),
            ("Lab 3_jdoe5_attempt_2026-01-31-02-51-33_toon.frag", wrong),
            ("Lab 3_jdoe5_attempt_2026-01-31-02-51-33.txt", b"Name: Jane Doe (jdoe5)\r\nAssignment: Lab 3\r\n"),
            ("Lab 3_r_roe_attempt_2026-01-29-10-00-00_toon.frag", right),
            ("Lab 3_r_roe_attempt_2026-01-29-10-00-00.txt", b"Name: Ray Roe (r_roe)\n"),
        ],
        &["Jane Doe#jdoe5:fail", "Ray Roe#r_roe:pass"],
    );
    assert_eq!(graded.student("Jane Doe")["submitted_at"], "2026-01-31 02:51:33");
}

#[test]
fn gradescope() {
    let (right, wrong) = &right_and_wrong();
    let metadata = "---\nsubmission_1:\n  :submitters:\n  - :name: Jane Doe\n    :sid: '0041'\n    :email: a@example.com\n  \
                    - :name: Ray Roe\n    :sid: 42\nsubmission_2:\n  :submitters:\n  - :name: Zoe Zed\n    :sid: z43\n";
    check(
        &[
            ("assignment_1_export/submission_metadata.yml", metadata.as_bytes()),
            ("assignment_1_export/submission_1/toon.frag", right),
            ("assignment_1_export/submission_2/deep/toon.frag", wrong),
        ],
        &["Jane Doe#0041:pass", "Ray Roe#42:pass", "Zoe Zed#z43:fail"],
    );
}

#[test]
fn a_file_is_found_at_any_depth_and_under_its_usual_other_names() {
    let (right, _) = &right_and_wrong();
    let inner = zipped(&[("work\\shaders\\toon.frag", right)]);
    check(
        &[
            ("a/x/y/z/TOON.Frag", right),
            ("b/toon.frag.txt", right),
            ("c/toon (1).frag", right),
            ("d/toon-1.frag", right),
            ("e.zip", &zipped(&[("one.ZIP", &zipped(&[("two.zip", &inner)]))])),
            ("f.zip", &zipped(&[("1.zip", &zipped(&[("2.zip", &zipped(&[("3.zip", &inner)]))]))])),
        ],
        &["a:pass", "b:pass", "c:pass", "d:pass", "e:pass", "f:rejected"],
    );
}

#[test]
fn some_places_are_never_read() {
    let (right, wrong) = &right_and_wrong();
    let places = ["ex08-toon/solution/", "Reference/", "target/debug/", ".git/", "__MACOSX/", "._"];
    let paths = places.map(|place| [format!("a/{place}toon.frag"), format!("b/{place}toon.frag")]);
    let mut entries: Vec<(&str, &[u8])> = paths.as_flattened().iter().map(|path| (path.as_str(), &right[..])).collect();
    entries.push(("b/toon.frag", wrong));
    check(&entries, &["a:missing", "b:fail"]);
}

#[test]
fn of_several_candidates_one_is_chosen_by_rule_or_none() {
    let ((right, wrong), toon) = (&right_and_wrong(), exercise("toon"));
    let starter = toon.starter.main()[Stage::Fragment].as_bytes();
    let graded = check(
        &[
            ("copies/toon.frag", right),
            ("copies/old/toon.frag", right),
            ("edited/ex08-toon/shaders/toon.frag", starter),
            ("edited/toon.frag", right),
            ("in-place/ex08-toon/shaders/toon.frag", wrong),
            ("in-place/toon.frag", right),
            ("one-stage/toon.vert", toon.starter.main()[Stage::Vertex].as_bytes()),
            ("rivals/toon.frag", right),
            ("rivals/toon (1).frag", wrong),
            ("stray/cartoon.frag", right),
            ("too-large/toon.frag", &[right, &b" ".repeat(256 * 1024)[..]].concat()),
        ],
        &[
            "copies:pass",
            "edited:pass",
            "in-place:fail",
            "one-stage:not-started",
            "rivals:rejected",
            "stray:missing",
            "too-large:rejected",
        ],
    );
    assert_has(graded.message("rivals"), &["rivals/toon.frag", "rivals/toon (1).frag"]);
    assert_has(graded.message("too-large"), &["256 KiB"]);
    assert_eq!(graded.student("stray")["unmatched_files"][0], "stray/cartoon.frag");
    assert_eq!(graded.result("edited")["files"][0], "edited/toon.frag");
    assert_has(graded.text, &["Need a human look", "rivals: ex08-toon: rejected", "stray: no shader found"]);
}

#[test]
fn a_folder_of_shaders_or_exercises_is_one_student() {
    let lab = Lab::new();
    lab.write("ada/toon.frag", toon()).write("ada/old/notes.txt", "");
    lab.write("bob/ex08-toon/shaders/toon.frag", toon()).write("bob/docs/notes.txt", "");
    lab.write("class/only/toon.frag", toon());
    for (path, student) in [("ada", "ada:pass"), ("bob", "bob:pass"), ("class", "only:pass")] {
        assert_eq!(lab.grade(&["toon", "--submissions", path]).statuses(), [student]);
    }
    assert_has(lab.run(&["grade", "--out", "out", "--submissions", "nowhere"]).expect(2), &["nowhere"]);
}
