//! `handout`, `pack` and `bundle`.

use crate::support::*;

#[test]
fn the_whole_way_from_instructor_to_student_to_assistant() {
    let mut lab = Lab::with_course(&["normals"]);
    lab.run(&["new", "ex90-rim"]).expect(0);
    lab.edit("course/extras/ex90-rim/solution/rim.frag", "skyShare * Material.Kd", "skyShare * skyShare * Material.Kd");
    assert_has(lab.run(&["check", "ex90-rim"]).expect(1), &["--fix"]);
    lab.run(&["check", "ex90-rim", "--fix"]).expect(0);
    lab.run(&["handout", "--out", "week1", "ex90-rim"]).expect(0);
    assert_has(lab.run(&["handout", "--out", "week1", "ex90-rim"]).expect(2), &["not an empty folder"]);

    let instructors = std::mem::replace(&mut lab.course, "week1".into());
    let shader = "week1/extras/ex90-rim/shaders/rim.frag";
    assert_eq!(lab.grade(&[]).statuses(), ["week1:not-started"]);
    lab.edit(shader, "= Material.Kd;", "= pow(0.5 - 0.5 * contrast * normalize(N).y, 2.0) * Material.Kd;");
    assert_has(lab.grade(&[]).text, &["upside-down", "6 / 10 (provisional)"]);
    lab.edit(shader, "0.5 - ", "0.5 + ");
    assert_has(lab.run(&["pack", "--out", "class/ada.zip"]).expect(0), &["pass", "10 / 10 (provisional)"]);
    let packed: Vec<String> = unzipped(&lab.path("class/ada.zip")).into_iter().map(|(name, _)| name).collect();
    assert_eq!(packed, ["ex90-rim/shaders/rim.vert", "ex90-rim/shaders/rim.frag", "ex90-rim/edition.txt"]);
    lab.run(&["reset", "ex90-rim"]).expect(0);
    assert_eq!(lab.grade(&[]).statuses(), ["week1:not-started"]);

    lab.course = instructors;
    let graded = lab.grade(&["ex90-rim", "--submissions", "class"]);
    assert_eq!(graded.statuses(), ["ada:pass"]);
    assert_eq!(
        (graded.result("ada")["cases"].as_array().unwrap().len(), &graded.result("ada")["provisional"]),
        (3, &false.into())
    );
}

#[test]
fn a_hand_out_holds_no_secret() {
    let lab = Lab::with_course(&["toon", "normals"]);
    lab.write("course/ex08-toon/shaders/toon.frag", toon());
    lab.run(&["handout", "--out", "week1", "toon"]).expect(0);
    let hidden = exercise("toon").cases.into_iter().filter(|case| case.hidden).map(|case| case.name);
    let secrets: Vec<String> =
        hidden.chain(["ceil(nDotL", "BEGIN SOLUTION\n", "VertexNormal + 1.0", "\nfind = "].map(String::from)).collect();
    for path in files_in(&lab.path("week1")) {
        let text = base::files::read_text(&path).unwrap();
        assert!(!secrets.iter().any(|secret| text.contains(secret)), "{}", path.display());
        assert!(!path.iter().any(|part| part == "solution" || part == "mistakes.toml"), "{}", path.display());
    }

    assert_has(lab.read("week1/ex08-toon/README.md"), &["(../docs/glsl.md)", "(diagram.svg)", "Before: Spotlight."]);
    assert!(!lab.read("week1/docs/glsl.md").contains("ex01-normals/README.md"));

    lab.write("course/ex08-toon/notes.md", toon());
    lab.write("course/ex08-toon/README.md", lab.read("course/ex08-toon/README.md") + "\n[Notes](notes.md)\n");
    assert_has(lab.run(&["handout", "--out", "week2", "toon"]).expect(2), &["ex08-toon/notes.md", "graded code"]);
    assert!(!lab.path("week2").exists());
}

#[test]
#[ignore = "softpipe is slow; .ci/run runs it"]
fn a_hand_out_baked_on_llvmpipe_gives_the_same_public_verdicts_on_softpipe() {
    let mut lab = Lab::new();
    // Softpipe is slow. These have what rasterisers do differently: interpolation, `pow` and `acos`, steps and texels.
    let names = ["gouraud", "spotlight", "toon", "texture"];
    lab.run(&[&["handout", "--out", "week1"][..], &names].concat()).expect(0);
    for exercise in names.map(exercise) {
        let baked =
            lab.read(&format!("week1/{}/baked/index.json", exercise.folder.strip_prefix(root()).unwrap().display()));
        assert!(
            !exercise
                .key
                .mistakes
                .iter()
                .any(|mistake| mistake.undefined && baked.contains(&format!("\"{}\"", mistake.id)))
        );
        exercise.solution().unwrap().sources.write(&lab.path("class/right"), exercise.stem()).unwrap();
        for (index, mistake) in
            exercise.key.mistakes.iter().filter(|mistake| !mistake.undefined).step_by(9).take(2).enumerate()
        {
            mistake
                .shaders()
                .next()
                .unwrap()
                .write(&lab.path(&format!("class/wrong-{index}")), exercise.stem())
                .unwrap();
        }
    }
    lab.course = lab.path("week1");
    let [baker, other] = ["llvmpipe", "softpipe"].map(|driver| {
        lab.driver = Some(driver);
        lab.grade(&["--all", "--submissions", "class"])
    });
    assert!(other.cells().filter(|(_, result)| result["mistake"].is_string()).count() >= 7);
    for ((student, here), (_, there)) in baker.cells().zip(other.cells()) {
        assert!(student != "right" || there["status"] == "pass", "{there}");
        for key in ["status", "points", "mistake"] {
            assert_eq!(here[key], there[key], "{student}: {there}");
        }
    }
}

#[cfg(unix)]
#[test]
fn the_autograder_runs_on_gradescopes_layout() {
    let lab = Lab::new();
    lab.run(&["bundle", "--out", "bundle.zip", "toon", "normals"]).expect(0);
    unzipped(&lab.path("bundle.zip"))
        .iter()
        .for_each(|(name, contents)| _ = lab.write(&format!("autograder/source/{name}"), contents));
    assert_has(lab.read("autograder/source/setup.sh"), &["libgl1-mesa-dri", "cargo install"]);
    // In place of what setup.sh builds.
    std::fs::create_dir(lab.path("autograder/source/bin")).unwrap();
    std::os::unix::fs::symlink(XTASK, lab.path("autograder/source/bin/xtask")).unwrap();
    lab.write("autograder/run_autograder", lab.read("autograder/source/run_autograder"));
    lab.write("autograder/submission/toon.frag", floored_toon());
    lab.write("autograder/submission/normals.vert", &solution("normals").main()[glsl::Stage::Vertex]);
    Run::of(std::process::Command::new("bash").arg(lab.path("autograder/run_autograder"))).expect(0);

    let results: serde_json::Value = serde_json::from_str(&lab.read("autograder/results/results.json")).unwrap();
    assert_eq!(results["score"], 16.0);
    assert_has(results["output"].as_str().unwrap(), &["Your points: 16 / 20", "ex08-toon: 6 / 10"]);
    let (visible, hidden): (Vec<_>, Vec<_>) =
        results["tests"].as_array().unwrap().iter().partition(|test| test["visibility"] == "visible");
    assert_eq!(visible.iter().map(|test| test["status"].as_str().unwrap()).collect::<Vec<_>>(), ["passed", "failed"]);
    assert_has(visible[1]["output"].as_str().unwrap(), &["rounded down", "<img src=\"data:image/png;base64,"]);
    for case in exercise("toon").cases.iter().filter(|case| case.hidden) {
        assert!(
            hidden.iter().any(|test| test["visibility"] == "hidden" && test["name"].to_string().contains(&case.name))
        );
        assert!(!visible[1].to_string().contains(&case.name));
    }
}
