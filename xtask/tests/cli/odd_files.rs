//! Files as students name, pack and save them.

use glsl::Stage;
use serde_json::json;

use crate::support::*;

#[track_caller]
fn assert_notes(lab: &Lab, graded: &Graded, student: &str, parts: &[&str]) {
    assert_has(graded.student(student)["notes"].to_string(), parts);
    assert_has(lab.read(&format!("out/{}", graded.student(student)["feedback"].as_str().unwrap())), parts);
}

#[test]
fn odd_files_are_graded_with_a_note_or_told_what_they_are() {
    let lab = Lab::new();
    let graded = lab.grade(&["toon", "--submissions", &download("odd-files")]);
    assert_eq!(
        graded.statuses(),
        [
            "copy-beside-starter:pass",
            "lzma:rejected",
            "renamed-with-name:pass",
            "rtf-ext:missing",
            "tar-named-zip:pass"
        ]
    );
    assert_notes(&lab, &graded, "copy-beside-starter", &["toon copy.frag was graded as toon.frag"]);
    assert_notes(&lab, &graded, "renamed-with-name", &["toon-jane-doe.frag was graded as toon.frag"]);
    assert_notes(&lab, &graded, "tar-named-zip", &["is really a tar file"]);
    assert_notes(&lab, &graded, "rtf-ext", &["an RTF (rich text) document", "Save it as plain text"]);
    assert_has(graded.message("lzma"), &["compressed with LZMA", "Make an ordinary"]);
    assert_has(graded.needs_look("rtf-ext"), &["RTF"]);
    assert!(graded.submissions().iter().all(|one| one["unmatched_files"] == json!([])));
}

#[test]
fn a_loose_name_is_used_only_where_it_helps_and_is_no_guess() {
    let (lab, right, wrong) = (Lab::new(), toon(), floored_toon());
    let entries: [(&str, &[u8]); 9] = [
        ("a/JaneDoe_Toon_FINAL.frag", right.as_bytes()),
        ("b/toon.frag", wrong.as_bytes()),
        ("b/toon copy.frag", right.as_bytes()),
        ("c/toon.frag", right.as_bytes()),
        ("c/toon old.vert", b"broken"),
        ("d/toon copy.frag", right.as_bytes()),
        ("d/toon final.frag", wrong.as_bytes()),
        ("e/toon-fog.frag", right.as_bytes()),
        ("f/ex08_fragment.glsl", right.as_bytes()),
    ];
    let graded = lab.grade_zip(&entries, &[]);
    assert_eq!(graded.statuses(), ["a:pass", "b:fail", "c:pass", "d:missing", "e:missing", "f:pass"]);
    for (student, file) in [
        ("b", "b/toon copy.frag was not graded, since it is not the only file that could be toon.frag"),
        ("d", "d/toon final.frag"),
        ("e", "e/toon-fog.frag"),
    ] {
        assert_has(graded.needs_look(student), &[file]);
    }
}

#[test]
fn an_archive_is_known_by_its_contents() {
    let (lab, right) = (Lab::new(), toon());
    let inside: [(&str, &[u8]); 1] = [("toon.frag", right.as_bytes())];
    let (zip, tar) = (zipped(&inside), tarred_and_gzipped(&inside));
    // The flag for a password, and then the number of the method, in both headers.
    let with_byte = |offset: usize, value: u8| {
        let (mut bytes, index) = (zip.clone(), zip.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap());
        (bytes[offset], bytes[index + offset + 2]) = (value, value);
        bytes
    };
    let entries: [(&str, &[u8]); 9] = [
        ("a.tar.gz", &zip),
        ("b/lab.rar", &zip),
        ("c/submission", &tar),
        ("d/lab.zip.txt", &zip),
        ("e/report.docx", &zip),
        ("f.zip", b"Rar!\x1a\x07\x01\x00 and so on"),
        ("g.zip", &with_byte(6, 1)),
        ("h.zip", &with_byte(8, 12)),
        ("i.zip", &zip[..zip.len() / 2]),
    ];
    let graded = lab.grade_zip(&entries, &[]);
    assert_eq!(graded.statuses()[..5], ["a:pass", "b:pass", "c:pass", "d:pass", "e:missing"]);
    for (student, cause) in [("f", "really a .rar file"), ("g", "a password"), ("h", "bzip2"), ("i", "cut short")] {
        assert_has(graded.message(student), &[cause]);
    }
    lab.write("class.zip", tarred_and_gzipped(&entries[..2]));
    assert_eq!(lab.grade(&["toon", "--submissions", "class.zip"]).statuses(), ["a:pass", "b:pass"]);
}

#[test]
fn a_document_or_another_stage_is_named_and_is_no_rival() {
    let lab = Lab::new();
    lab.write("class/a/Toon.frag.docx", zipped(&[]))
        .write("class/a/toon.frag", &exercise("toon").starter.main()[Stage::Fragment]);
    lab.write("class/b/toon.frag.pdf", "%PDF").write("class/b/toon.geom", "").write("class/b/toon.frag", toon());
    let graded = lab.grade_toon(&[]);
    assert_eq!(graded.statuses(), ["a:not-started", "b:pass"]);
    assert_notes(&lab, &graded, "a", &["it is a Word document"]);
    assert_notes(&lab, &graded, "b", &["toon.geom was not read: it is a geometry shader"]);
}

#[test]
fn an_empty_copy_is_no_rival_and_one_that_gave_way_is_named() {
    let (lab, right, wrong) = (Lab::new(), toon(), floored_toon());
    let entries: [(&str, &[u8]); 5] = [
        ("a/toon.frag", b""),
        ("a/toon (1).frag", right.as_bytes()),
        ("b/ex08-toon/shaders/toon.frag", wrong.as_bytes()),
        ("b/FINAL/toon.frag", right.as_bytes()),
        ("c/toon.glsl", right.as_bytes()),
    ];
    let graded = lab.grade_zip(&entries, &[]);
    assert_eq!(graded.statuses(), ["a:pass", "b:fail", "c:pass"]);
    assert_has(graded.needs_look("b"), &["b/FINAL/toon.frag differs from b/ex08-toon/shaders/toon.frag"]);
}
