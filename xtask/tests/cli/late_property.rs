//! Adding a late download never lowers a score, whatever it holds.

use std::collections::BTreeMap;

use fastrand::Rng;
use glsl::Stage;

use crate::support::*;

const STUDENTS: usize = 12;

/// Each file of two exercises in its right, wrong, broken, untouched and empty forms.
fn forms() -> Vec<(String, Vec<String>)> {
    let mut forms = Vec::new();
    for exercise in ["toon", "normal-map"].map(exercise) {
        let right = &exercise.solution().unwrap().sources;
        for stage in Stage::BOTH {
            let mistakes = exercise.key.mistakes.iter().flat_map(|mistake| mistake.shaders());
            let wrong = mistakes
                .map(|sources| sources.main()[stage].clone())
                .filter(|text| *text != right.main()[stage])
                .take(2);
            let mut texts = vec![
                right.main()[stage].clone(),
                format!("{}// Again.\n", right.main()[stage]),
                exercise.starter.main()[stage].clone(),
            ];
            texts.extend(wrong.chain([right.main()[stage].replacen(';', "", 1), String::new()]));
            forms.push((format!("{}.{}", exercise.stem(), stage.extension()), texts));
        }
    }
    forms
}

fn write_download(lab: &Lab, random: &mut Rng, folder: &str, forms: &[(String, Vec<String>)]) {
    let is_canvas = random.bool();
    for student in 0..STUDENTS {
        if student > 1 && random.usize(..4) == 0 {
            continue;
        }
        let name = format!("pupil{}", (b'a' + student as u8) as char);
        let flag = ["", "", "LATE_"][random.usize(..3)];
        let start = if is_canvas {
            format!("{folder}/{name}_{flag}{}_55555_", 10_000 + student)
        } else {
            format!("{folder}/{name}/")
        };
        for (file, texts) in forms {
            if random.bool() {
                lab.write(&format!("{start}{file}"), random.choice(texts).unwrap());
            }
        }
        match random.usize(..8) {
            0 => lab.write(&format!("{start}lab.zip"), "no zip"),
            1 => lab.write(&format!("{start}toon-1.frag"), "// A rival.\nint a;"),
            2 => lab.write(&format!("{start}toon copy.frag"), toon()),
            _ => lab.write(&format!("{start}notes.txt"), ""),
        };
    }
}

fn scores(graded: &Graded) -> BTreeMap<String, f64> {
    let mut scores = BTreeMap::new();
    for submission in graded.submissions() {
        for result in submission["exercises"].as_array().unwrap() {
            scores.insert(
                format!("{} {}", submission["student"], result["exercise"]),
                result["points"].as_f64().unwrap(),
            );
        }
    }
    scores
}

/// Entries as the report writes them, for some of the cells that have none yet.
fn some_rulings(random: &mut Rng, graded: &Graded) -> String {
    let mut text = String::new();
    for submission in graded.submissions() {
        for result in submission["exercises"].as_array().unwrap() {
            let who = format!("exercise = {}\nstudent = {}\n", result["exercise"], submission["student"]);
            let source = result["source_hash"].as_str().unwrap_or("none");
            match random.usize(..10) {
                0 => text += &format!("[[override]]\n{who}points = {}\nsource = \"{source}\"\n", random.u8(..=10)),
                1 => text += &format!("[[override]]\n{who}points = {}\n", random.u8(..=10)),
                2 => text += &format!("[[waiver]]\n{who}"),
                _ => {}
            }
        }
    }
    text
}

#[test]
fn adding_a_late_download_never_lowers_a_score() {
    let (lab, forms) = (Lab::new(), forms());
    let mut rises = 0;
    for seed in 0..12 {
        let random = &mut Rng::with_seed(seed);
        let folders = [0, 1, 2, 3].map(|turn| format!("seed-{seed}/download-{turn}"));
        folders.iter().for_each(|folder| write_download(&lab, random, folder, &forms));
        let penalty = ["0", "10", "35", "100"][random.usize(..4)];
        let mut arguments = vec!["toon", "normal-map", "--submissions", &folders[0], "--late-penalty", penalty];
        arguments.extend(["--overrides", "o.toml"]);
        let mut rulings = String::new();
        let mut graded = lab.write("o.toml", "").grade(&arguments);
        for late in &folders[1..] {
            rulings += &some_rulings(random, &graded);
            let before = scores(&lab.write("o.toml", &rulings).regrade(&arguments));
            arguments.extend(["--late", late]);
            graded = lab.regrade(&arguments);
            let after = scores(&graded);
            for (cell, old) in before {
                assert!(after[&cell] >= old, "{late}, {cell}: {old} -> {}\n{rulings}\n{}", after[&cell], graded.text);
                rises += usize::from(after[&cell] > old);
            }
        }
    }
    assert!(rises > 50, "late work must count too, but it raised only {rises} scores");
}
