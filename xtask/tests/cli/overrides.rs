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
