//! Downloads that can be read in more than one way.

use crate::support::*;

const NO_GRADES: &str = "Student,ID,Lab (9)\nPoints Possible,,10\n";

fn right_and_wrong() -> (Vec<u8>, Vec<u8>) {
    (toon().into(), floored_toon().into())
}

#[test]
fn a_stray_file_is_reported_with_the_way_to_ask_for_it() {
    let lab = Lab::new();
    let graded = lab.grade_sample("stray-file", &[]);
    assert_eq!(graded.statuses(), ["a:pass", "b:fail"]);
    assert_has(graded.text, &["toon.frag belongs to no student", "--read-as student"]);
    assert_has(lab.read("out/index.html"), &["toon.frag belongs to no student", "--read-as student"]);
    assert_eq!(lab.grade_sample("stray-file", &["--read-as", "student"]).statuses(), ["class:rejected"]);
}

#[test]
fn sections_are_reported_with_the_way_to_ask_for_students() {
    let lab = Lab::new();
    let graded = lab.grade_sample("two-sections", &[]);
    assert_eq!(graded.statuses(), ["placeholdera#101:pass", "placeholderb#102:fail"]);
    assert_has(graded.text, &["monday was read as a section", "--read-as folders"]);
}

#[test]
fn anonymous_canvas_ids_keep_students_apart_and_reach_no_row() {
    let (lab, (right, wrong)) = (Lab::new(), &right_and_wrong());
    let graded = lab.grade_sample("canvas-anonymous", &[]);
    assert_eq!(graded.statuses(), ["anon#Qr7mk:fail", "anon#aB3xZ:pass"]);
    assert_eq!([&graded.submissions()[0]["late"], &graded.submissions()[1]["late"]], [true, false]);
    assert_has(graded.text, &["anonymous, and no gradebook has its ids"]);

    let book = "Student,ID,Lab (9)\nPoints Possible,,10\nAnon,12345,\n";
    lab.write("book.csv", book);
    let entries: [(&str, &[u8]); 3] =
        [("anon_12345_7_toon.frag", right), ("anon_ab3xz_8_toon.frag", wrong), ("anon_aB3xZ_text.html", b"")];
    let graded = lab.grade_zip(&entries, &["--gradebook", "book.csv"]);
    assert_eq!(graded.statuses(), ["anon#12345:pass", "anon#aB3xZ:missing", "anon#ab3xz:fail"]);
    assert_eq!((lab.read("out/gradebook.csv").as_str(), files_in(&lab.path("out/feedback")).len()), (NO_GRADES, 3));
}

#[test]
fn a_canvas_groups_number_is_not_its_id() {
    let (lab, (right, wrong)) = (Lab::new(), &right_and_wrong());
    lab.write("book.csv", format!("{NO_GRADES}One,1,\nTwo,2,\nAda,340934,\nBob,340935,\nCyd,31,\n"));
    let inner = zipped(&[("toon.frag", right)]);
    let entries: [(&str, &[u8]); 5] = [
        ("team_1_340934_208490284_toon.frag", right),
        ("owls_2_LATE_340935_208490285_toon.frag", wrong),
        ("doejane_340936_208490286_2026_lab.zip", &inner),
        ("group_3_41_9_toon.frag", right),
        ("foxes_2_31_8_lab.zip", &inner),
    ];
    let graded = lab.grade_zip(&entries, &["--gradebook", "book.csv"]);
    assert_eq!(
        graded.statuses(),
        ["doejane#340936:pass", "foxes#2:pass", "group_3#41:pass", "owls_2#340935:fail", "team_1#340934:pass"]
    );
    assert_eq!(lab.read("out/gradebook.csv"), format!("{NO_GRADES}Ada,340934,10\nBob,340935,6\n"));
    let doubtful = [("foxes_2_31_8_toon.frag", &right[..]), ("lab_1_2026_final.zip", &inner)];
    for entry in doubtful {
        assert_has(lab.grade_zip(&[entry], &["--gradebook", "book.csv"]).looks(), &["not in the gradebook"]);
        assert_eq!(lab.read("out/gradebook.csv"), NO_GRADES);
    }
    assert_has(&graded.text, &["the other members have no gradebook row filled", "If the id is 31"]);
    assert_has(graded.looks(), &["foxes (2): not in the gradebook: the row with this id is that of Two"]);
}

#[test]
fn names_in_a_code_page_stay_apart() {
    let (lab, (right, wrong)) = (Lab::new(), &right_and_wrong());
    let ids_and_statuses = |graded: &Graded| {
        let mut ends: Vec<String> =
            graded.statuses().iter().map(|line| line.split_once('#').unwrap().1.into()).collect();
        ends.sort();
        ends
    };
    let graded = lab.grade_sample("code-page", &[]);
    assert_eq!(ids_and_statuses(&graded), ["11:pass", "12:fail", "13:missing"]);
    assert_has(graded.text, &["may be garbled"]);

    // The zip writer takes only UTF-8, so `@@` and `%%` stand in for 予 in code page 932 and 許 in Big5.
    for (first, second) in [
        ("@@_11_7_toon.frag", "@@%%_12_8_toon.frag"),
        ("@@_11_assignsubmission_file\\toon.frag", "%%_12_assignsubmission_file\\@@\\toon.frag"),
    ] {
        let mut zip = zipped(&[(first, right), (second, wrong)]);
        for name in [first, second] {
            let bytes =
                name.replace("@@", "\u{97}\\").replace("%%", "\u{b3}\\").chars().map(|c| c as u8).collect::<Vec<u8>>();
            while let Some(at) = zip.windows(name.len()).position(|window| window == name.as_bytes()) {
                zip[at..at + name.len()].copy_from_slice(&bytes);
            }
        }
        let graded = lab.write("old.zip", zip).grade(&["toon", "--submissions", "old.zip"]);
        assert_eq!(ids_and_statuses(&graded), ["11:pass", "12:fail"], "{first}");
        assert_has(graded.text, &["may be garbled"]);
    }
}

#[test]
fn work_that_cannot_be_graded_is_listed_for_a_look() {
    let (lab, (right, wrong)) = (Lab::new(), &right_and_wrong());
    let entries = [("rivals/toon.frag", &right[..]), ("rivals/toon (1).frag", wrong), ("stray/cartoon.frag", right)];
    assert_has(
        lab.grade_zip(&entries, &[]).looks(),
        &["rivals: ex08-toon: rejected", "stray: stray/cartoon.frag matches no exercise"],
    );
    assert_has(lab.run(&["grade", "--out", "out", "--submissions", "nowhere"]).expect(2), &["nowhere"]);
}
