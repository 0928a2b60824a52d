//! Only what an exercise is known to need leaves the course.

use crate::support::*;

const SCENE: &str = "[[nodes]]\nmesh = \"NAME.obj\"\nsubject = true\n";
const MODEL: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
const STRAYS: [&str; 5] = ["answers.zip", "notes.md", "grades.csv", "src/old.tar.gz", "scenes/draft.toml"];

/// A course whose ex01-normals has strays, linked files, and a scene each for a public and a hidden case.
fn course() -> Lab {
    let lab = Lab::with_course(&["normals"]);
    let write = |path: &str, contents: &[u8]| _ = lab.write(&format!("course/ex01-normals/{path}"), contents);
    let append =
        |path: &str, more: &str| write(path, (lab.read(&format!("course/ex01-normals/{path}")) + more).as_bytes());
    let answer = lab.read("course/ex01-normals/solution/normals.vert");
    let zip = zipped(&[("normals.vert", answer.as_bytes())]);
    for path in STRAYS.into_iter().chain(["linked.zip", "disguised.png"]) {
        write(path, if path.ends_with(".md") { answer.as_bytes() } else { &zip });
    }
    lab.write("course/xtask/src/backup.zip", &zip).write("course/course.toml", "version = 1\n");
    for (name, file) in [("open", "exercise.toml"), ("secret", "solution/rubric.toml")] {
        write(&format!("scenes/{name}.toml"), SCENE.replace("NAME", name).as_bytes());
        write(&format!("scenes/{name}.obj"), MODEL.as_bytes());
        append(file, &format!("\n[[cases]]\nname = \"{name} scene\"\nscene = \"{name}\"\n"));
    }
    write("more/part two.md", b"<img src='../plot.svg'>");
    write("plot.svg", b"<svg/>");
    append(
        "README.md",
        "\n[a](more/part%20two.md#top) [b](linked.zip) ![c](disguised.png) [d](scenes/secret.toml) [e][key]\n\n\
         [key]: ./more/../solution/rubric.toml\n",
    );
    lab
}

#[test]
fn a_hand_out_has_what_the_lesson_and_the_public_cases_need_and_lists_the_rest() {
    let lab = course();
    let text = lab.run(&["handout", "--out", "week1"]).expect(0);
    let folder = lab.path("week1/ex01-normals");
    let paths = files_in(&folder).into_iter().map(|path| path.strip_prefix(&folder).unwrap().to_owned());
    let handed: Vec<String> =
        paths.filter(|path| !path.starts_with("baked")).map(|path| path.display().to_string()).collect();
    assert_eq!(
        handed.join(" ").replace('\\', "/"),
        "Cargo.toml README.md diagram.svg edition.txt exercise.toml goal.png more/part two.md plot.svg scenes/open.obj \
         scenes/open.toml shaders/normals.frag shaders/normals.vert src/main.rs"
    );
    let listed = text.split_once("Left behind:").unwrap().1;
    assert_has(listed, &STRAYS);
    assert_has(listed, &["linked.zip", "disguised.png", "secret.obj", "secret.toml", "rubric.toml", "src/backup.zip"]);
    assert!(lab.path("week1/course.toml").exists() && !lab.path("week1/xtask/src/backup.zip").exists());
}

#[cfg(unix)]
#[test]
fn a_link_does_not_bring_the_rubric_along() {
    let lab = Lab::with_course(&["normals"]);
    std::os::unix::fs::symlink("solution/rubric.toml", lab.path("course/ex01-normals/tips.txt")).unwrap();
    lab.write("course/ex01-normals/README.md", "[Tips](tips.txt)");
    assert_has(
        lab.run(&["handout", "--out", "week1"]).expect(0),
        &["tips.txt: the lesson links to it, but it is part"],
    );
    assert!(!lab.path("week1/ex01-normals/tips.txt").exists());
}

#[test]
fn a_bundle_has_the_hidden_cases_files_and_no_strays() {
    let mut lab = course();
    assert_has(lab.run(&["bundle", "--out", "bundle.zip"]).expect(0), &STRAYS);
    for (name, contents) in unzipped(&lab.path("bundle.zip")) {
        assert!(!STRAYS.iter().any(|stray| name.ends_with(&format!("normals/{stray}"))) && !name.ends_with(".zip"));
        lab.write(&format!("bundle/{name}"), contents);
    }
    assert!(lab.path("bundle/course/course.toml").exists());
    lab.course = lab.path("bundle/course");
    assert_eq!(lab.grade(&["--solution"]).statuses(), ["solution:pass"]);
}
