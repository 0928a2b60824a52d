//! Feedback on its way back into Canvas and Moodle.

use crate::downloads::csv_column;
use crate::support::*;

fn zip_names(lab: &Lab) -> Vec<String> {
    unzipped(&lab.path("out/feedback.zip")).into_iter().map(|(name, _)| name).collect()
}

#[test]
fn canvas_pages_bear_the_user_and_the_newest_file() {
    let lab = Lab::new();
    for file in ["doejane_340934_208490284", "team_1_340935_208490285", "anon_aB3xZ_208490286"] {
        lab.write(&format!("class/{file}_toon.frag"), floored_toon());
    }
    lab.write("class/roeray_340936_text.html", "").write("late/doejane_LATE_340934_208490299_toon-1.frag", toon());
    let graded = lab.grade_toon(&["--late", "late"]);
    assert_eq!(
        zip_names(&lab),
        [
            "anon_aB3xZ_208490286_feedback.html",
            "doejane_340934_208490299_feedback.html",
            "team-1_340935_208490285_feedback.html"
        ]
    );
    assert_eq!(unzipped(&lab.path("out/feedback.zip"))[1].1, lab.read("out/feedback/doejane-340934.html").as_bytes());
    assert_has(graded.text, &["roeray (340936): Canvas takes feedback only on a file"]);
}

#[test]
fn a_moodle_teams_page_goes_to_its_members() {
    let lab = Lab::new();
    assert_has(lab.grade_sample("moodle-teams", &[]).text, &["a team's number is not a student's"]);
    lab.grade_sample("moodle-teams", &["--gradebook", &sample_class("moodle-teams/gradebook.csv")]);
    let expected = ["team-blue_1", "team-blue_4", "team-red_2", "team-red_3"];
    assert_eq!(zip_names(&lab), expected.map(|start| format!("{start}_assignsubmission_file_feedback.html")));
}

#[test]
fn moodle_comments_are_filled_and_a_persons_are_kept() {
    let lab = Lab::new();
    let english = "Identifier,Full name,Grade,Maximum Grade,Can change,Submitted,Graded,Feedback comments";
    let spanish = "Identificador,Nombre,Calificación,Máxima,Cambiar,Entrega,Modificación,Comentarios";
    for header in [english, spanish] {
        let mut book = format!("{header}\n");
        for (id, name, comment) in [(1, "Ada", ""), (2, "Bob", "See me."), (3, "Cyd", ""), (4, "Dov", "")] {
            lab.write(&format!("class/{name}_{id}_assignsubmission_file/toon.frag"), floored_toon());
            book += &format!("Participant {id},{name},,10,Yes,\"31 January 2026, 2:51 PM\",-,{comment}\n");
        }
        let comments = || csv_column(&lab, "out/gradebook.csv", header.rsplit(',').next().unwrap());
        let graded = lab.write("book.csv", book).grade_toon(&["--gradebook", "book.csv"]);
        let first: Vec<String> = comments();
        assert_has(&first[0], &["ex08-toon: 6 / 10", "rounded down"]);
        assert_eq!(first[1], "See me.");
        assert_has(graded.text, &["comments in 3 rows", "and that were kept:\n  Bob (2)"]);

        // Cyd's comes back from Moodle without its tags, and someone has added to Dov's.
        let mut rows: Vec<String> = lab.read("out/gradebook.csv").lines().map(String::from).collect();
        rows[3] = edit(&rows[3], "<br>", "");
        rows[4] = edit(&rows[4], "6 / 10.", "6 / 10. Nearly!");
        for folder in ["Ada_1", "Cyd_3", "Dov_4"] {
            lab.write(&format!("class/{folder}_assignsubmission_file/toon.frag"), toon());
        }
        lab.write("book.csv", rows.join("\n")).grade_toon(&["--gradebook", "book.csv"]);
        let second: Vec<String> = comments();
        assert!(second[0].starts_with("ex08-toon: 10 / 10. Right.") && second[0] == second[2], "{second:?}");
        assert_has(&second[3], &["Nearly!"]);
    }

    // With comments turned off, the last column is a date.
    let book =
        "Identificador,Nombre,Calificación,Máxima,Cambiar,Entrega,Texto,Fecha\nParticipante 1,Ada,,10,Sí,-,-,-\n";
    assert_has(
        lab.write("book.csv", book).grade_toon(&["--gradebook", "book.csv"]).text,
        &["No column of feedback comments"],
    );
    assert_eq!(csv_column(&lab, "out/gradebook.csv", "Fecha"), ["-"]);
}

#[test]
fn nothing_that_is_sent_names_a_hidden_case() {
    let lab = Lab::new();
    let only_hidden: String = edit(&toon(), "ceil(nDotL * levels)", "ceil(nDotL * min(levels, 12.0))");
    lab.write("class/Ada_1_assignsubmission_file/toon.frag", only_hidden);
    lab.write("class/Bob_2_assignsubmission_file/toon.frag", floored_toon());
    let header = "Identifier,Full name,Grade,Maximum Grade,Feedback comments";
    lab.write("book.csv", format!("{header}\nParticipant 1,Ada,,10,\nParticipant 2,Bob,,10,\n"));
    let graded = lab.grade_toon(&["--gradebook", "book.csv"]);
    let cases = graded.result("Ada")["cases"].as_array().unwrap();
    assert!(
        graded.result("Ada")["status"] == "fail" && cases.iter().all(|c| c["passed"] == true || c["hidden"] == true)
    );
    assert!(!graded.result("Bob")["findings"].as_array().unwrap().is_empty());

    let pages = unzipped(&lab.path("out/feedback.zip")).into_iter().map(|(_, page)| String::from_utf8(page).unwrap());
    let sent: String = pages.chain([lab.read("out/gradebook.csv")]).collect();
    assert_has(&sent, &["hidden case 1", "Ada,", "automatic feedback"]);
    for case in exercise("toon").cases.iter().filter(|case| case.hidden) {
        assert!(!sent.contains(&case.name), "{}", case.name);
    }
}
