//! What each release wrote and read still opens whole. The files in `tests/released*` are never edited.

use serde_json::Value;

use crate::support::*;

/// A copy of the fixtures of 00c94a5, with `course` as the course.
pub fn released(course: &str) -> Lab {
    copy_of("released", course)
}

fn copy_of(fixtures: &str, course: &str) -> Lab {
    let mut lab = Lab::new();
    let fixtures = root().join("xtask/tests").join(fixtures);
    for path in files_in(&fixtures) {
        lab.write(path.strip_prefix(&fixtures).unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
    }
    lab.course = lab.path(course);
    lab
}

/// Every field of `old` is in `new`, with the same value unless that depends on the driver or is prose.
#[track_caller]
fn assert_kept(old: &Value, new: &Value, path: &str) {
    const FREE: [&str; 6] = ["renderer", "dssim", "stray_pixels", "rubric_hash", "message", "sum"];
    match old {
        Value::Object(fields) => {
            for (key, value) in fields {
                let now = new.get(key).unwrap_or_else(|| panic!("{path}/{key} is gone"));
                assert_eq!(std::mem::discriminant(value), std::mem::discriminant(now), "{path}/{key}");
                if !FREE.contains(&key.as_str()) {
                    assert_kept(value, now, &format!("{path}/{key}"));
                }
            }
        }
        Value::Array(items) => {
            assert_eq!(items.len(), new.as_array().unwrap().len(), "{path}");
            for (index, item) in items.iter().enumerate() {
                assert_kept(item, &new[index], &format!("{path}/{index}"));
            }
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn a_released_course_and_overrides_give_the_released_results_in_the_released_folder() {
    let lab = released("course");
    let old: Value = serde_json::from_str(&lab.read("out/results.json")).unwrap();
    let spreadsheets = || ["out/grades.csv", "out/gradebook.csv"].map(|path| lab.read(path));
    let old_spreadsheets = spreadsheets();
    let graded =
        lab.regrade(&["--submissions", "class", "--overrides", "overrides.toml", "--gradebook", "gradebook.csv"]);
    assert_kept(&old, &graded.json, "");
    assert_eq!(spreadsheets(), old_spreadsheets);
    assert!(!graded.text.contains("Scores that changed"), "{}", graded.text);
}

#[test]
fn a_regrade_compares_with_the_released_results() {
    let forgetful = ["grade", "--submissions", "class", "--out", "out"];
    let lab = released("course");
    assert_has(lab.run(&forgetful).expect(2), &["placeholderc (103), ex50-sky: the override to 9"]);
    assert_has(lab.grade(&["--submissions", "class"]).text, &["placeholderc (103), ex50-sky: 9 -> 5"]);
    assert_has(
        copy_of("released-9714f09", "course").run(&forgetful).expect(2),
        &[
            "placeholderd (104), ex52-vignette: the waiver",
            "placeholdere (105): all",
            "the work in late that earned 8",
            "20%",
        ],
    );
}

#[test]
fn a_released_hand_out_grades_by_its_baked_pictures() {
    let lab = released("handout");
    assert_eq!(lab.grade(&[]).statuses(), ["handout:not-started"]);
    let graded = lab.grade(&["--submissions", "class"]);
    let verdict = |name: &str| {
        let result = graded.result(name);
        assert_eq!(result["provisional"], true);
        (result["points"].as_f64().unwrap(), result["mistake"].as_str())
    };
    assert_eq!(
        ["placeholdera", "placeholderb", "placeholderc"].map(verdict),
        [(10.0, None), (6.0, Some("upside-down")), (5.0, Some("not-halved"))]
    );
}

#[test]
fn a_hand_out_of_version_1_keeps_its_formula_and_its_opaque_textures() {
    let lab = released("handout-with-formula");
    let answer = |code: &str| edit(&lab.read("handout-with-formula/ex51-veil/shaders/veil.frag"), "vec3(0.6)", code);
    lab.write("new/right/veil.frag", answer("0.8 * texel.a * texel.rgb"));
    lab.write("new/slip/veil.frag", answer("0.5 * texel.a * texel.rgb"));
    let graded = lab.grade(&["--submissions", "new"]);
    assert_eq!(graded.statuses(), ["right:pass", "slip:fail"]);
    assert_eq!(graded.slips("slip"), ["veil.frag:8"]);
}

#[test]
fn a_version_2_course_with_late_work_and_a_waiver_gives_the_released_results() {
    let lab = copy_of("released-9714f09", "course");
    let old: Value = serde_json::from_str(&lab.read("out/results.json")).unwrap();
    let spreadsheets = || ["out/grades.csv", "out/gradebook.csv"].map(|path| lab.read(path));
    let old_spreadsheets = spreadsheets();
    let downloads = ["--submissions", "class", "--late", "late", "--late-penalty", "20"];
    let graded =
        lab.regrade(&[&downloads[..], &["--overrides", "overrides.toml", "--gradebook", "gradebook.csv"]].concat());
    assert_kept(&old, &graded.json, "");
    assert_eq!(spreadsheets(), old_spreadsheets);
    assert!(!graded.text.contains("Scores that changed") && !graded.text.contains("set aside"), "{}", graded.text);
}

#[test]
fn a_version_2_hand_out_keeps_its_passes_formula_mistakes_and_aliases() {
    let lab = copy_of("released-9714f09", "handout");
    assert_has(lab.run(&["list"]).expect(0), &["ex52-vignette  not-started"]);
    std::fs::remove_dir_all(lab.path("out")).unwrap();
    let graded = lab.grade(&["--submissions", "class"]);
    let verdict = |name: &str| (graded.result(name)["points"].as_f64(), graded.result(name)["mistake"].as_str());
    assert_eq!(
        ["placeholdera", "placeholderb", "placeholderc"].map(verdict),
        [(Some(10.0), None), (Some(7.0), Some("distance-not-squared")), (Some(8.0), None)]
    );
    assert_eq!(graded.slips("placeholderc"), ["vignette.frag:8"]);
}
