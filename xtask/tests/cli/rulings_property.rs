//! No sequence of regrades and page edits loses a ruling that nobody withdrew.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::browser::Browser;
use crate::downloads::phong;
use crate::support::*;

const NAMES: [&str; 3] = ["ada", "bob", "cyd"];
const REPORT: &str = "out/index.html";
const TABS: usize = 3;

/// What the assistant has ruled, by row and column.
#[derive(Clone, Debug, Default, PartialEq)]
struct Rulings {
    points: BTreeMap<(usize, usize), f64>,
    waivers: BTreeMap<(usize, usize), String>,
}

impl Rulings {
    fn in_results(lab: &Lab) -> Self {
        let results: serde_json::Value = serde_json::from_str(&lab.read("out/results.json")).unwrap();
        let mut rulings = Self::default();
        for (row, submission) in results["submissions"].as_array().unwrap().iter().enumerate() {
            for (column, result) in submission["exercises"].as_array().unwrap().iter().enumerate() {
                if !result["override"].is_null() {
                    rulings.points.insert((row, column), result["points_before_penalty"].as_f64().unwrap());
                }
                if let Some(comment) = result["late_waiver"]["comment"].as_str() {
                    rulings.waivers.insert((row, column), comment.to_owned());
                }
            }
        }
        rulings
    }
}

/// The overrides file that the last run read, or an empty one.
fn current_file(lab: &Lab) -> String {
    let results: serde_json::Value =
        serde_json::from_str(&lab.write("empty.toml", "").read("out/results.json")).unwrap();
    results["overrides_file"].as_str().unwrap_or("empty.toml").to_owned()
}

/// One edit in the current tab, which may show an earlier run.
fn make_an_edit(browser: &mut Browser, random: &mut Rng, meant: &mut Rulings, turn: usize) {
    let spot = (random.usize(..NAMES.len()), random.usize(..2));
    browser.activate(&format!("#cell-{}-{}", spot.0, spot.1));
    let comment = format!("Turn {turn}.");
    let is_waived = meant.waivers.contains_key(&spot);
    match random.usize(..5) {
        0 if meant.points.contains_key(&spot) => {
            browser.activate("#withdraw");
            browser.press("Escape");
            meant.points.remove(&spot);
            // The page takes a second press within half a second for a slip of the finger.
            return std::thread::sleep(std::time::Duration::from_millis(500));
        }
        1 if is_waived => {
            browser.choose("#waiver", "applies");
            meant.waivers.remove(&spot);
        }
        1 | 2 if !is_waived => {
            let is_general = random.bool();
            browser.choose("#waiver", if is_general { "all" } else { "waived" });
            browser.fill("#waiver-comment", &comment);
            for column in (0..2).filter(|column| is_general || *column == spot.1) {
                meant.waivers.insert((spot.0, column), comment.clone());
            }
        }
        _ => {
            // Few values, so that an edit often equals an older ruling.
            let points = [3.0, 8.0][random.usize(..2)];
            browser.fill("#points", &points.to_string());
            meant.points.insert(spot, points);
        }
    }
    browser.save_and_close();
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn no_sequence_of_regrades_and_page_edits_loses_a_ruling() {
    let (mut refusals, mut downloads) = (0, 0);
    for seed in 0..5 {
        let (lab, random) = (Lab::new(), &mut Rng::with_seed(seed));
        for name in NAMES {
            lab.write(&format!("class/{name}/toon.frag"), floored_toon());
            lab.write(&format!("late/{name}/toon.frag"), toon()).write(&format!("late/{name}/phong.frag"), phong());
        }
        let mut inputs = vec!["--submissions", "class", "--late-penalty", "20"];
        lab.write("o.toml", "").regrade(&[&["toon", "phong", "--overrides", "o.toml"], &inputs[..]].concat());
        let mut browser = Browser::open(&lab, REPORT);
        (1..TABS).for_each(|_| browser.open_tab(&lab.path(REPORT)));
        let (mut meant, mut applied) = (Rulings::default(), Rulings::default());
        let mut old_files = vec![String::new()];
        for turn in 0..50 {
            match random.usize(..10) {
                0 => browser.visit(&lab.path(REPORT)),
                1 | 2 => browser.switch_to(random.usize(..TABS)),
                3 | 4 if !browser.texts("#download").is_empty() => {
                    browser.apply_edits_without_reloading(&lab);
                    old_files.push(lab.read(&current_file(&lab)));
                    (applied, downloads) = (meant.clone(), downloads + 1);
                }
                5 => {
                    // A careless run: with one exercise, with no overrides, or with an old copy of them.
                    let old = format!("old-{turn}.toml");
                    lab.write(&old, random.choice(&old_files).unwrap());
                    let careless: [&[&str]; 3] = [
                        &["toon", "--overrides", "o.toml"],
                        &["toon", "phong"],
                        &["toon", "phong", "--overrides", &old],
                    ];
                    let run = lab.run(&[&["grade", "--out", "out"], careless[random.usize(..3)], &inputs].concat());
                    assert!(run.code == 0 || run.text.contains("would drop"), "{}", run.text);
                    refusals += usize::from(run.code != 0);
                }
                6 if turn > 20 && !inputs.contains(&"late") => {
                    inputs.extend(["--late", "late"]);
                    lab.regrade(&[&["toon", "phong", "--overrides", &current_file(&lab)], &inputs[..]].concat());
                }
                _ => make_an_edit(&mut browser, random, &mut meant, turn),
            }
            assert_eq!(Rulings::in_results(&lab), applied, "seed {seed}, turn {turn}");
        }
        if !browser.texts("#download").is_empty() {
            browser.apply_edits(&lab);
        }
        assert_eq!(Rulings::in_results(&lab), meant, "seed {seed}");
    }
    assert!(refusals > 5 && downloads > 10, "{refusals} refusals and {downloads} downloads test too little");
}
