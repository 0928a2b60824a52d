//! The result cache and the other fast paths change no verdict.

use std::process::Stdio;

use crate::support::*;

fn class() -> Lab {
    let lab = Lab::with_course(&["toon"]);
    lab.write("class/a/toon.frag", toon())
        .write("class/b/toon.frag", floored_toon())
        .write("class/twin/toon.frag", floored_toon());
    lab.write("class/c/toon.frag", edit(&toon(), "vec4(color,", "vec4(color.bgr,"));
    lab
}

#[test]
fn only_what_changed_is_graded_again() {
    let mut lab = class();
    let cold = lab.grade_toon(&[]);
    assert_has(&cold.text, &["Graded 3 of 3"]);
    std::fs::remove_dir_all(lab.path("out")).unwrap();
    let warm = lab.grade_toon(&[]);
    assert!(!warm.text.contains("Graded ") && warm.json == cold.json);
    assert!(files_in(&lab.path("out/pictures")).len() >= 5);
    assert_has(lab.grade_toon(&["--no-cache"]).text, &["Graded 3 of 3"]);

    lab.write("class/a/toon.frag", edit(&toon(), "ceil(", "round("));
    assert_has(lab.grade_toon(&[]).text, &["Graded 1 of 1", "Scores that changed", "a, ex08-toon: 10 -> 7"]);
    lab.edit("course/ex08-toon/solution/rubric.toml", "credit = 0.6", "credit = 0.55");
    assert_eq!(lab.grade_toon(&[]).result("b")["points"], 5.5);
    lab.edit("course/ex08-toon/solution/toon.frag", "vec4(color, 1.0)", "vec4(color, 1.0).bgra");
    assert_eq!(lab.grade_toon(&[]).result("c")["status"], "pass");
    if cfg!(target_os = "linux") {
        lab.driver = Some("softpipe");
        std::fs::remove_dir_all(lab.path("class/a")).unwrap();
        assert_has(lab.grade_toon(&[]).text, &["Graded 2 of 2"]);
    }
}

#[test]
fn a_damaged_cache_is_a_miss() {
    let lab = class();
    let cold = lab.grade_toon(&[]).json;
    for folder in ["cache/pictures", "cache/verdicts"] {
        for path in files_in(&lab.path(folder)) {
            let mut bytes = std::fs::read(&path).unwrap();
            let middle = bytes.len() / 2;
            bytes[middle] ^= 1;
            std::fs::write(path, bytes).unwrap();
        }
        let again = lab.grade_toon(&[]);
        assert!(again.text.contains("Graded ") && again.json == cold);
    }
}

#[test]
fn a_full_cache_loses_what_was_used_longest_ago_and_nothing_that_is_not_its_own() {
    let lab = class();
    // The driver's cache that the tests share would count too.
    let _ = std::fs::remove_file(lab.path("cache/driver"));
    let cold = lab.grade_toon(&[]).json;
    let long_ago = |path: &std::path::Path, days: u64| {
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(days * 86_400);
        std::fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
    };
    // The class's own entries are older still, until the next run uses them.
    files_in(&lab.path("cache/verdicts")).iter().for_each(|path| long_ago(path, 1));
    let [older, newer] = ["a", "b"].map(|digit| format!("cache/verdicts/{}", digit.repeat(64)));
    for (days, name) in [(2, older.as_str()), (3, &newer), (0, "cache/pictures/holiday.png")] {
        lab.write(name, vec![0; 3_000_000]);
        long_ago(&lab.path(name), days);
    }
    let with_limit = |megabytes: &str| {
        Run::of(lab.command(&["grade", "--submissions", "class", "--out", "out"]).env("LIGHTKIT_CACHE_MB", megabytes))
    };
    with_limit("5").expect(0);
    assert!(!lab.path(&older).exists() && lab.path(&newer).exists());
    assert!(!lab.grade_toon(&[]).text.contains("Graded "));

    with_limit("0").expect(0);
    assert!(files_in(&lab.path("cache/verdicts")).is_empty() && lab.path("cache/pictures/holiday.png").exists());
    assert_eq!(lab.grade_toon(&[]).json, cold);
    assert_has(with_limit("2 GB").expect(2), &["LIGHTKIT_CACHE_MB", "whole number"]);
}

#[test]
fn two_runs_can_share_the_cache() {
    let lab = class();
    let start = |out| {
        lab.command(&["grade", "--submissions", "class", "--out", out])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    [start("one"), start("two")].iter_mut().for_each(|run| assert!(run.wait().unwrap().success()));
    assert!(!lab.grade_toon(&[]).text.contains("Graded "));
    assert_eq!(
        [lab.read("one/results.json"), lab.read("two/results.json")],
        [(); 2].map(|()| lab.read("out/results.json"))
    );
}

#[test]
fn the_fast_dssim_gives_the_librarys_figures() {
    use grade::DssimReference;
    use scene::Picture;
    let [a, b] = ["phong", "multi-light"].map(|name| Picture::open(&exercise(name).folder.join("goal.png")).unwrap());
    assert_eq!(DssimReference::new(&a).dssim(&b), grade::plain_dssim(&a, &b));
    assert!(DssimReference::new(&a).dssim(&b) > 0.01);
}

#[test]
fn the_benchmark_times_everything_and_finds_the_same_verdicts_without_fast_paths() {
    let text = Lab::new().run(&["bench", "toon", "--students", "8", "--sample", "8"]).expect(0);
    assert_has(
        text,
        &[
            "cold, with all reports",
            "nothing changed",
            "one student changed",
            "floor",
            "baseline",
            "verdicts are identical",
        ],
    );
}
