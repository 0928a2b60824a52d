//! The pages and the spreadsheet.

use crate::support::*;

pub fn example_class() -> Lab {
    let lab = Lab::new();
    let example = |name: &str| root().join("examples").join(name).to_str().unwrap().to_owned();
    let graded = lab.grade(&[
        "--submissions",
        &example("class"),
        "--late",
        &example("late"),
        "--late-penalty",
        "20",
        "--overrides",
        &example("overrides.toml"),
        "--gradebook",
        &example("gradebook.csv"),
    ]);
    assert_eq!(graded.submissions().len(), 12);
    for status in ["pass", "fail", "not-started", "compile-error", "rejected"] {
        assert!(graded.cells().any(|(_, result)| result["status"] == status), "{status}");
    }
    assert!(!graded.text.contains("Warnings"), "{}", graded.text);
    lab
}

#[test]
fn the_example_class_shows_every_feature() {
    let page = example_class().read("out/index.html");
    assert_has(
        page,
        &[
            "Need a human look",
            "Enrolled, with no submission",
            "Floor instead of ceil",
            "Identical work",
            "late penalty 20%",
        ],
    );
}

#[test]
fn one_fault_in_three_spellings_is_one_row() {
    let lab = Lab::new();
    for (name, output) in
        [("a", "color * 0.5"), ("b", "color / 2.0"), ("c", "color - 0.5 * color"), ("d", "color * 0.55")]
    {
        lab.write(&format!("class/{name}/toon.frag"), edit(&toon(), "vec4(color,", &format!("vec4({output},")));
    }
    assert_has(lab.grade_toon(&[]).text, &["3 × ex08-toon: ", "1 × ex08-toon: "]);
}

#[test]
fn feedback_tells_what_lies_behind_a_compile_error_and_says_each_thing_once() {
    let lab = Lab::new();
    let broken = |source: &str| edit(source, "normalize(N);", "normalize(N)");
    let conflict = edit(
        &floored_toon(),
        "    vec3 n = normalize(N);",
        "<<<<<<< HEAD\n    vec3 n = normalize(N);\n=======\n    vec3 n = normalize(N);\n>>>>>>> other\n",
    );
    let twice = edit(&broken(&floored_toon()), "/ levels;", "/ levels");
    let students = [
        ("ada", broken(&toon())),
        ("bob", broken(&floored_toon())),
        ("cyd", "oops".to_owned()),
        ("dov", floored_toon()),
        ("eve", twice),
        ("fay", conflict),
    ];
    for (name, source) in &students {
        lab.write(&format!("class/{name}/toon.frag"), source);
    }
    lab.grade_toon(&[]);
    let text = |name: &str| lab.read(&format!("out/feedback/{name}.html")).split_once("</style>").unwrap().1.to_owned();
    assert_has(text("ada"), &["does not compile", "Nothing else is wrong"]);
    assert_has(text("bob"), &["There is more to fix", "earn 6 of 10", "<pre>float band = floor(", "✗ wrong"]);
    assert_has(text("cyd"), &["there may be more to fix"]);
    assert_has(text("eve"), &["there is a second one", "<pre>float band = floor(", "rounded down"]);
    assert!(!text("fay").contains("rounded down") || text("fay").contains("<pre>float band = floor("));
    let plain = text("dov");
    assert_has(&plain, &["the unit normal n", "✓ right", "the band: wrong", "10 × 60% = 6 points"]);
    assert_eq!(plain.matches("rounded down").count(), 1);
    for jargon in [">slip", "floor-instead-of-ceil", "weight", "Leaves", "<details"] {
        assert!(!plain.contains(jargon), "{jargon}");
    }
}

#[test]
fn feedback_holds_nothing_secret() {
    let lab = Lab::new();
    lab.write("class/right-one/toon.frag", toon());
    // Wrong in one hidden case alone.
    lab.write(
        "class/sly-one/toon.frag",
        edit(&floored_toon(), "floor(nDotL * levels)", "-floor(-nDotL * levels + float(levels > 12.0))"),
    );
    lab.write("class/wrong-one/toon.frag", floored_toon());
    lab.grade_toon(&[]);
    let hidden: Vec<String> =
        exercise("toon").cases.into_iter().filter(|case| case.hidden).map(|case| case.name).collect();
    for (name, pictures) in [("right-one", 0), ("sly-one", 0), ("wrong-one", 3)] {
        let page = lab.read(&format!("out/feedback/{name}.html"));
        assert_has(&page, &["hidden case 3"]);
        assert!(!hidden.iter().any(|case| page.contains(case)) && !page.contains("ceil("), "{name}");
        assert_eq!(page.matches("-one").count(), page.matches(name).count());
        assert_eq!([page.matches("src=").count(), page.matches("src=\"data:image/png").count()], [pictures; 2]);
    }
    lab.grade_toon(&["--reveal-hidden"]);
    assert_has(lab.read("out/feedback/sly-one.html"), &[&hidden[2], "data:image/png"]);
}

#[test]
fn users_text_stays_text() {
    const MARKUP: &str = "<img src=x onerror=alert(1)>";
    let lab = Lab::new();
    let broken = edit(&toon(), "float band =", &format!("float band = /* </script>{MARKUP} \u{1b}[2J */ oops"));
    let metadata = format!(
        "s1:\n  :submitters:\n  - :name: ../../up\n  - :name: '=1+1'\n    :sid: '@A1'\n  - :name: \"Zoë {MARKUP}\\e[2J\"\n"
    );
    let stray = format!("s1/{MARKUP}.frag");
    lab.write(
        "class.zip",
        zipped(&[("submission_metadata.yml", metadata.as_bytes()), ("s1/toon.frag", broken.as_bytes()), (&stray, b"")]),
    );
    let graded = lab.grade(&["toon", "--submissions", "class.zip"]);
    assert!(graded.submissions().len() == 3 && !graded.text.contains('\u{1b}'));

    let pages = files_in(&lab.path("out/feedback"));
    assert_eq!(pages.len(), 3);
    for page in pages.iter().chain([&lab.path("out/index.html")]) {
        let text = std::fs::read_to_string(page).unwrap();
        let is_there = text.contains("&lt;img src=x") || text.contains("\\u003cimg src=x");
        assert!(is_there && !text.contains(MARKUP), "{}", page.display());
    }
    let table = std::fs::read_to_string(lab.path("out/grades.csv")).unwrap();
    assert!(table.starts_with('\u{feff}'));
    assert_has(table, &["\n'=1+1,'@A1,", "Zoë"]);
}

#[test]
fn outputs_are_never_written_among_the_submissions() {
    let lab = Lab::new();
    lab.write("class/ada/toon.frag", toon()).write("class/bob/results.json", "mine");
    for out in ["class", "class/bob", "other/../class/new"] {
        assert_has(lab.run(&["grade", "--submissions", "class", "--out", out]).expect(2), &["among the submissions"]);
    }
    assert_eq!(files_in(&lab.path("class")).len(), 2);
}
