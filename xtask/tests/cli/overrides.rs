//! The assistant has the last word.

use crate::support::*;

fn class() -> Lab {
    let lab = Lab::new();
    lab.write("class/ada/toon.frag", floored_toon()).write("class/bob/toon.frag", edit(&toon(), "ceil(", "-ceil(-"));
    lab.write("class/cyd/toon.frag", toon());
    lab
}

#[test]
fn the_reports_entry_overrides_a_group_and_notices_a_new_source() {
    let lab = class();
    lab.grade_toon(&[]);
    let page = lab.read("out/index.html");
    let entry =
        page.split_once("<pre class=\"entry\">").unwrap().1.split_once("</pre>").unwrap().0.replace("&quot;", "\"");
    lab.write(
        "rulings.toml",
        edit(&edit(&entry, "points = 6", "points = 9"), "comment = \"\"", "comment = \"The slides said floor.\""),
    );

    let graded = lab.grade_toon(&["--overrides", "rulings.toml"]);
    assert_eq!(["ada", "bob", "cyd"].map(|name| graded.student(name)["points"].as_f64().unwrap()), [9.0, 9.0, 10.0]);
    assert_eq!(graded.result("ada")["override"]["automatic_points"], 6.0);
    assert_has(&graded.text, &["ada, ex08-toon: 6 -> 9", "Nobody needs a human look"]);
    for output in ["out/grades.csv", "out/index.html", "out/feedback/ada.html"] {
        assert_has(lab.read(output), &["The slides said floor."]);
    }

    lab.write("class/bob/toon.frag", edit(&toon(), "ceil(", "round("));
    let regraded = lab.grade_toon(&["--overrides", "rulings.toml"]);
    assert_eq!(regraded.result("bob")["points"], 9.0);
    assert_eq!(
        ["ada", "bob"].map(|name| regraded.result(name)["override"]["source_changed"].as_bool().unwrap()),
        [false, true]
    );
    assert_has(regraded.text, &["bob: ex08-toon: the source changed after its override"]);
}

#[test]
fn a_bad_override_is_refused_with_its_place() {
    let lab = class();
    let run = |path: &str, entry: &str| {
        lab.write(path, format!("[[override]]\nexercise = \"ex08-toon\"\n{entry}\n"));
        lab.run(&["grade", "toon", "--submissions", "class", "--out", "out", "--overrides", path])
    };
    assert_has(run("o.toml", "student = \"ada\"\npoints = 11").expect(2), &["o.toml:4", "0 to 10 points"]);
    assert_has(run("o.toml", "studnet = \"ada\"\npoints = 1").expect(2), &["o.toml:3", "The nearest is `student`"]);
    assert_has(run("out/o.toml", "student = \"ada\"\npoints = 1").expect(2), &["inside --out"]);
    assert_has(
        run("o.toml", "student = \"adda\"\npoints = 1").expect(0),
        &["`adda`, who is not in this class", "`ada`"],
    );
}

/// The ready entry of the first group in the report, and that of the first student's cell.
fn ready_entries(lab: &Lab) -> [String; 2] {
    let page = lab.read("out/index.html");
    let between = |start: &str, end: &str| page.split_once(start).unwrap().1.split_once(end).unwrap().0;
    let details: serde_json::Value = serde_json::from_str(between("type=\"application/json\">", "</script>")).unwrap();
    let group = between("<pre class=\"entry\">", "</pre>").replace("&quot;", "\"");
    [group, details[0][0]["entry"].as_str().unwrap().to_owned()]
}

#[test]
fn a_ready_entry_pasted_unchanged_changes_nothing() {
    let lab = class();
    let ruling = "[[override]]\nexercise = \"toon\"\nstudent = \"ada\"\npoints = 8.5\ncomment = 'Said \"floor\".'\n";
    lab.write("rulings.toml", ruling).grade_toon(&["--overrides", "rulings.toml"]);
    for entry in ready_entries(&lab) {
        let graded = lab.write("rulings.toml", format!("{ruling}{entry}")).grade_toon(&["--overrides", "rulings.toml"]);
        assert_eq!(["ada", "bob"].map(|name| graded.student(name)["points"].as_f64().unwrap()), [8.5, 6.0], "{entry}");
        assert_eq!(graded.result("ada")["override"]["comment"], "Said \"floor\".");
    }
}

#[test]
fn an_override_made_for_other_points_is_flagged() {
    let lab = crate::released::released("course");
    let grade = || lab.grade(&["--submissions", "class", "--overrides", "overrides.toml"]);
    lab.edit("course/ex50-sky/exercise.toml", "points = 10", "points = 20");
    // The released entry has no `out_of`: the released results know, and then each later run's.
    for graded in [grade(), grade()] {
        assert_eq!(graded.result("placeholderc")["points"], 9.0);
        assert_has(graded.looks(), &["placeholderc (103): ex50-sky: its override was made when the exercise had 10"]);
    }
    lab.write("overrides.toml", &ready_entries(&lab)[1]);
    assert_eq!(grade().result("placeholdera")["override"]["max_points_changed"], false);

    std::fs::remove_dir_all(lab.path("out")).unwrap();
    lab.edit("course/ex50-sky/exercise.toml", "points = 20", "points = 25");
    assert_has(grade().looks(), &["placeholdera (101): ex50-sky: its override was made when the exercise had 20"]);
    assert_has(lab.read("out/grades.csv"), &["made out of 20"]);
    lab.edit("course/ex50-sky/exercise.toml", "points = 25", "points = 5");
    let refusal = lab.run(&["grade", "--submissions", "class", "--out", "out", "--overrides", "overrides.toml"]);
    assert_has(refusal.expect(2), &["overrides.toml:3", "made when it had 20"]);
}

#[test]
fn a_fault_is_placed_in_its_own_entry() {
    let lab = class();
    let entry = |exercise: &str, points: &str| {
        format!("[[override]]\ncomment = \"ex99\"\nexercise = \"{exercise}\"\nstudent = \"ada\"\npoints={points}\n")
    };
    for (second, line) in [(entry("toon", "11.0"), 11), (entry("ex99", "1"), 9)] {
        lab.write("o.toml", format!("# points = 11 for \"ex99\"\n{}{second}", entry("toon", "1")));
        let refusal = lab.run(&["grade", "toon", "--submissions", "class", "--out", "out", "--overrides", "o.toml"]);
        assert_has(refusal.expect(2), &[&format!("o.toml:{line}:")]);
    }
}
