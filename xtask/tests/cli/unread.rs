//! What is read of a student's files, and what they are told of the rest.

use glsl::Stage;

use crate::support::*;

#[test]
fn other_endings_and_tar_files_are_read() {
    let lab = Lab::new();
    assert_eq!(lab.grade_sample("other-extensions", &[]).statuses(), ["a:pass", "b:fail"]);

    let (right, vertex) = (toon(), solution("toon").main()[Stage::Vertex].clone());
    let tar = tarred_and_gzipped(&[("./work/toon.VS", vertex.as_bytes()), ("work/toon.fs.txt", right.as_bytes())]);
    let hidden = tarred_and_gzipped(&[("solution/toon.frag", right.as_bytes())]);
    let entries: [(&str, &[u8]); 6] = [
        ("a.tar.gz", &tar),
        ("b/lab.TGZ", &tar),
        ("c/lab.tar-1.gz", &tarred_and_gzipped(&[("in.zip", &zipped(&[("in.tgz", &tar)]))])),
        ("d.tgz", &tar[..tar.len() - 20]),
        ("e.tgz", &hidden),
        ("f/toon (1).fsh", right.as_bytes()),
    ];
    let expected = ["a:pass", "b:pass", "c:pass", "d:rejected", "e:missing", "f:pass"];
    let graded = lab.grade_zip(&entries, &[]);
    assert_eq!(graded.statuses(), expected);
    assert_eq!(graded.result("a")["files"].as_array().unwrap().len(), 2);
    lab.write("class.tar.gz", tarred_and_gzipped(&entries));
    assert_eq!(lab.grade(&["toon", "--submissions", "class.tar.gz"]).statuses(), expected);
}

#[track_caller]
fn assert_told(lab: &Lab, graded: &Graded, student: &str, parts: &[&str]) {
    assert_has(graded.student(student)["notes"].to_string(), parts);
    let page = lab.read(&format!("out/{}", graded.student(student)["feedback"].as_str().unwrap()));
    assert_has(page.replace("&#x2f;", "/").replace("<code>", "`").replace("</code>", "`"), parts);
    assert_has(graded.looks(), parts);
}

#[test]
fn a_student_who_lacks_an_exercise_is_told_what_was_not_read() {
    let lab = Lab::new();
    let graded = lab.grade_sample("unread-files", &[]);
    assert_eq!(graded.statuses(), ["a:missing", "b:missing", "c:missing", "d:pass"]);
    assert_told(&lab, &graded, "a", &["a/lab.7z was not read", "only .zip"]);
    assert_told(&lab, &graded, "b", &["b/Solution/toon.frag was not read", "folder called `Solution`"]);
    assert_told(&lab, &graded, "c", &["c/answer.txt was not read", "not named as a .vert or .frag"]);
    assert!(!graded.looks().contains("\n  d:"));

    let (right, starter) = (toon(), exercise("toon").starter.main()[Stage::Fragment].clone());
    let entries: [(&str, &[u8]); 8] = [
        ("a.rar", b"Rar!"),
        ("b/page.html", b""),
        ("c/toon.frag", starter.as_bytes()),
        ("c/reference/toon.frag", right.as_bytes()),
        ("d/fog.frag", b""),
        ("e.zip", &zipped(&[])),
        ("f/toon.frag", right.as_bytes()),
        ("f/report.pdf", b""),
    ];
    let graded = lab.grade_zip(&entries, &[]);
    assert_told(&lab, &graded, "a", &["a.rar was not read"]);
    assert_told(&lab, &graded, "b", &["b/page.html was not read", "web page"]);
    assert_told(&lab, &graded, "c", &["c/reference/toon.frag was not read"]);
    assert_told(&lab, &graded, "d", &["d/fog.frag was not read", "not graded here"]);
    assert_told(&lab, &graded, "e", &["e.zip was not read", "holds no file"]);
    assert!(!graded.text.contains("report.pdf"));

    let attempts = [
        ("L_a_attempt_2026-01-30-10-00-00_toon.frag", right.as_bytes()),
        ("L_a_attempt_2026-01-31-10-00-00_a.pdf", b""),
    ];
    assert_told(&lab, &lab.grade_zip(&attempts, &[]), "a", &["_toon.frag was not read", "earlier attempt"]);
}

#[test]
fn an_earlier_attempt_is_listed_where_the_latest_fails() {
    let lab = Lab::new();
    let right = toon();
    let wrong = right.replace("ceil(", "floor(");
    let attempts = [
        ("L_worse_attempt_2026-01-30-10-00-00_toon.frag", right.as_bytes()),
        ("L_worse_attempt_2026-01-31-10-00-00_toon.frag", wrong.as_bytes()),
        ("L_better_attempt_2026-01-30-10-00-00_toon.frag", wrong.as_bytes()),
        ("L_better_attempt_2026-01-31-10-00-00_toon.frag", right.as_bytes()),
        ("L_other_attempt_2026-01-30-10-00-00_notes.pdf", b""),
        ("L_other_attempt_2026-01-31-10-00-00_toon.frag", wrong.as_bytes()),
    ];
    let graded = lab.grade_zip(&attempts, &[]);
    let looks = ["worse", "better", "other"].map(|name| graded.result(name)["needs_look"].to_string());
    assert_has(&looks[0], &["2026-01-30-10-00-00_toon.frag is from an earlier attempt"]);
    assert_eq!(looks[1..], ["[]", "[]"]);
}
