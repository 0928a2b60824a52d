//! Exercises with several passes, from the instructor's files to the assistant's reports.

use crate::support::*;

const VIGNETTE: &str = "course/extras/ex30-vignette";

/// The manual's worked example, as it stands there.
fn vignette() -> Lab {
    let lab = Lab::with_course(&["normals"]);
    lab.run(&["new", "ex30-vignette"]).expect(0);
    let shaders = ["scene.vert", "scene.frag", "vert", "frag"].map(|end| format!("solution/vignette.{end}"));
    let names = [&["exercise.toml".to_owned()][..], &shaders, &["solution/rubric.toml".to_owned()]].concat();
    for (name, text) in names.iter().zip(examples_in("passes.md")) {
        lab.write(&format!("{VIGNETTE}/{name}"), text);
    }
    lab
}

#[test]
fn the_manuals_two_pass_exercise_goes_the_whole_way_with_no_rust() {
    let mut lab = vignette();
    assert_has(lab.run(&["check", "ex30-vignette", "--fix"]).expect(0), &["Faults: 0. Warnings: 0.", "and 0 not"]);
    lab.run(&["handout", "--out", "week1", "vignette"]).expect(0);

    let instructors = std::mem::replace(&mut lab.course, "week1".into());
    let [shader, given] =
        ["frag", "scene.frag"].map(|end| format!("week1/extras/ex30-vignette/shaders/vignette.{end}"));
    assert_eq!(lab.grade(&[]).statuses(), ["week1:not-started"]);
    lab.edit(&shader, "// TODO: darken the corners.", "color -= color * strength * length(uv - 0.5);");
    assert_eq!(lab.grade(&[]).result("week1")["mistake"], "distance-not-squared");
    lab.edit(&shader, "length(uv - 0.5)", "dot(uv - 0.5, uv + 0.5)");
    assert_eq!(lab.grade(&[]).slips("week1"), ["vignette.frag:8"]);
    lab.edit(&shader, "uv + 0.5", "uv - 0.5");
    lab.edit(&given, "vec4(tint,", "vec4(1.0 - tint,");
    assert_eq!(lab.grade(&[]).slips("week1"), ["vignette.scene.frag:4"]);
    lab.edit(&given, "1.0 - tint", "tnit");
    assert_has(lab.grade(&[]).text, &["compile-error", "shaders/vignette.scene.frag:4: error:"]);
    lab.edit(&given, "tnit", "tint.rgb");
    assert_has(lab.run(&["pack", "--out", "class/ada.zip"]).expect(0), &["10 / 10"]);
    assert_eq!(unzipped(&lab.path("class/ada.zip")).len(), 5);
    assert_has(lab.run(&["reset", "vignette"]).expect(0), &["vignette.frag.1.bak", "vignette.scene.frag.1.bak"]);
    assert_eq!(lab.grade(&[]).statuses(), ["week1:not-started"]);

    lab.course = instructors;
    assert_eq!(lab.grade(&["vignette", "--submissions", "class"]).statuses(), ["ada:pass"]);
    assert_has(lab.read("out/sources/ada/vignette.scene.frag"), &["tint.rgb"]);
    lab.run(&["new", "ex31-shade", "--from", "vignette"]).expect(0);
    assert!(lab.path("course/extras/ex31-shade/shaders/shade.scene.vert").exists());
}

#[test]
fn a_faulty_pass_is_refused_with_its_line_and_cause() {
    let lab = vignette();
    let faults = [
        ("to = \"image\"", "to = \"imgae\"", "exercise.toml:19: to draw to `imgae`"),
        ("to = \"image\"", "", "no pass draws the uniform `image`"),
        ("name = \"scene\"", "", "needs a `name`"),
        ("name = \"scene\"", "name = \"../up\"", "exercise.toml:18: a pass's name goes into file names"),
        ("name = \"scene\"", "name = \"first\"", "vignette.first.vert"),
        ("objects = \"picture\"", "objects = \"screen\"", "exercise.toml:22: `objects` is"),
        ("objects = \"picture\"", "objects = [\"flor\"]", "exercise.toml:22: there is no node `flor`"),
        ("objects = \"picture\"", "to = \"image\"", "the last pass draws the picture"),
        ("to = \"image\"", "to = \"image\"\nprogram = \"blur\"", "there is no program `blur`"),
        ("from = \"pass\"", "from = \"pass\"\nsize = 9000", "`size` from 32 to 4096"),
        ("from = \"pass\"", "from = \"model\"", "must be a mat4"),
        ("range = [0, 2]", "wrap = \"clamp\"", "is no texture"),
        ("strength = 0.7", "image = \"goal.png\"", "is drawn by a pass"),
        ("scene = \"chart\"", "size = [128, 128]", "only a hidden case"),
    ];
    let (path, sound) = (format!("{VIGNETTE}/exercise.toml"), lab.read(&format!("{VIGNETTE}/exercise.toml")));
    for (find, replace, cause) in faults {
        lab.write(&path, edit(&sound, find, replace));
        assert_has(lab.run(&["grade", "vignette"]).expect(2), &[cause]);
    }
    lab.write(&path, edit(&edit(&sound, "[[passes]]", "[[Passes]]"), "name = \"scene\"", "Name = \"Scene\""));
    lab.write(
        "class/ada/Vignette.Scene.frag.txt",
        lab.read(&format!("{VIGNETTE}/solution/vignette.scene.frag")) + "int;;x",
    );
    assert_has(lab.grade(&["vignette", "--submissions", "class"]).message("ada"), &["vignette.scene.frag:5"]);
}

#[test]
fn a_passs_files_are_found_under_the_names_that_uploads_give_them() {
    let (lab, shadow) = (Lab::new(), solution("shadow"));
    for (file, text) in shadow.files().filter(|(file, _)| exercise("shadow").work.contains(file)) {
        let name = file.name("shadow");
        lab.write(&format!("class/browser/{}", name.replacen('.', " (1).", 1)), text);
        lab.write(&format!("class/canvas/{}", name.replace(".vert", "-1.vert").to_uppercase()), text);
        if file.program.is_empty() {
            lab.write(&format!("class/forgetful/{name}"), text);
        }
    }
    lab.write("class/canvas/outline.hull.vert", "").write("class/nothing/toon.frag", "");
    let graded = lab.grade(&["shadow", "--submissions", "class"]);
    assert_eq!(graded.statuses(), ["browser:pass", "canvas:pass", "forgetful:fail", "nothing:missing"]);
    assert_eq!(graded.student("canvas")["unmatched_files"], serde_json::json!([]));
    assert_has(graded.message("forgetful"), &["shadow.depth.vert is still the starter's, or was not handed in"]);
    assert_has(graded.message("nothing"), &["shadow.depth.vert"]);
}

#[test]
#[ignore = "softpipe is slow; .ci/run runs it"]
fn a_hand_out_of_the_second_half_gives_the_same_verdicts_on_softpipe() {
    let mut lab = Lab::new();
    let names = ["normal-map", "environment", "microfacet", "shadow", "outline", "glass", "edges", "wave"];
    lab.run(&[&["handout", "--out", "week1", "--give-away"][..], &names].concat()).expect(0);
    for exercise in names.map(exercise) {
        let write = |student: &str, sources: &glsl::Sources| {
            sources.write(&lab.path(&format!("class/{student}")), exercise.stem()).unwrap()
        };
        let solution = exercise.solution().unwrap();
        write("right-0", &solution.sources);
        write("right-1", &solution.equivalents[0].sources);
        for (index, mistake) in
            exercise.key.mistakes.iter().filter(|mistake| !mistake.undefined).step_by(5).take(2).enumerate()
        {
            write(&format!("wrong-{index}"), mistake.shaders().next().unwrap());
        }
    }
    lab.course = lab.path("week1");
    let [baker, other] = ["llvmpipe", "softpipe"].map(|driver| {
        lab.driver = Some(driver);
        lab.grade(&["--all", "--submissions", "class", "--timeout", "120"])
    });
    assert_eq!(other.cells().count(), 32);
    for ((student, here), (_, there)) in baker.cells().zip(other.cells()) {
        assert_eq!(there["status"] == "pass", student.starts_with("right"), "{student}: {there}");
        for key in ["status", "points", "mistake"] {
            assert_eq!(here[key], there[key], "{student}: {there}");
        }
    }
}
