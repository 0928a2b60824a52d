//! Which case the window shows, and what it says of it.

use glam::Vec2;
use glsl::Sources;
use grade::{Judge, TIME_LIMIT, Verdict};
use imgui::MouseButton;

use crate::desk::*;

/// It is right only with three levels, which the first case has.
fn fixed_levels() -> Sources {
    toon("uniform float levels;", "const float levels = 3.0;")
}

fn verdict_of(sources: &Sources) -> Verdict {
    Judge::new(exercise("toon").into()).grade(&mut grading_worker(), sources, TIME_LIMIT).unwrap().verdict
}

#[track_caller]
fn assert_shows_the_fault(desk: &Desk, sources: &Sources) {
    let case = &desk.exercise.cases[verdict_of(sources).shown_case.unwrap()];
    desk.shows(&[&format!("Case \"{}\" differs from the goal.", case.name)]);
    assert!(desk.pictures("picture", sources, &case.setup) && !desk.text().contains("Show the fault"));
}

pub fn it_opens_on_a_case_that_shows_the_fault() {
    let (fixed, first) = (fixed_levels(), exercise("toon").cases[0].setup.clone());
    let mut desk = Desk::toon(&fixed);
    assert_shows_the_fault(&desk, &fixed);
    assert!(!grade::agree(&desk.picture(), &desk.pixels("second picture"), exercise::Tolerance::USUAL));
    assert!(desk.click("✓ defaults").pictures("picture", &fixed, &first));
    desk.shows(&["Case \"defaults\" matches the goal."]);
    drop(desk);
    assert!(
        Desk::open(exercise("toon"), &fixed, 1.0, |assignment| assignment.case = Some(0))
            .pictures("picture", &fixed, &first)
    );
}

pub fn a_case_that_fails_only_slightly_gives_way() {
    let speck = "if (levels != 3.0) color = 1.0 - color; else if (gl_FragCoord.x < 128.0 && n.z > 0.995) color *= 0.9;";
    let sources = toon("fragColor = ", &format!("{speck} fragColor = "));
    let verdict = verdict_of(&sources);
    assert!(!verdict.cases[0].passed && verdict.shown_case != Some(0));
    assert_shows_the_fault(&Desk::toon(&sources), &sources);

    // A case in which the fault is plain stays, even where another shows it more.
    let floored = toon("ceil(", "floor(");
    assert_ne!(verdict_of(&floored).shown_case, Some(0));
    Desk::toon(&floored).shows(&["Case \"defaults\" differs from the goal."]);
}

pub fn the_students_own_view_is_kept() {
    let mut desk = Desk::toon(&toon("", ""));
    let middle = desk.area("picture").at(Vec2::splat(0.5)).round();
    let mut orbited = desk.exercise.cases[0].setup.clone();
    orbited.scene.camera.orbit(Vec2::new(40.0, 20.0));
    desk.drag(MouseButton::Left, middle, Vec2::new(100.0, 50.0)).save(&fixed_levels());
    desk.wait_for("Not yet").shows(&["Case \"defaults\", changed by you"]);
    assert!(desk.pictures("picture", &fixed_levels(), &orbited));
    assert_shows_the_fault(desk.click("Show the fault"), &fixed_levels());

    desk.click("✓ defaults").save(&toon("", ""));
    desk.wait_for("Pass").save(&fixed_levels());
    desk.wait_for("Not yet").shows(&["Case \"defaults\" matches the goal."]);

    // After the button, it follows the fault again.
    let first_case_only = toon("fragColor = ", "if (levels == 3.0) color = 1.0 - color; fragColor = ");
    desk.click("Show the fault").save(&first_case_only);
    assert_shows_the_fault(desk.wait_for("✗ defaults"), &first_case_only);
    desk.click("Scene").click("Show").click("chart").shows(&["Scene \"chart\". This view is not graded."]);
}

pub fn it_never_turns_to_a_hidden_case() {
    let mut hiding = exercise("toon");
    for (case, result) in hiding.cases.iter_mut().zip(verdict_of(&fixed_levels()).cases) {
        case.hidden |= !result.passed;
    }
    let desk = Desk::open(hiding, &fixed_levels(), 1.0, |_| {});
    desk.shows(&["Not yet", "Case \"defaults\" matches. Only hidden cases show the fault."]);
    assert!(desk.pictures("picture", &fixed_levels(), &desk.exercise.cases[0].setup));
    assert!(!desk.text().contains("Show the fault"));
}

pub fn a_findings_pixel_is_a_link() {
    let sources = toon("band * Light.Ld", "0.8 * band * Light.Ld");
    let message: String = verdict_of(&sources).findings.remove(0).message;
    let (_, place) = message.split_once("pixel ").unwrap();
    let (pixel, rest) = place.split_once(" of \"").unwrap();
    let (case, _) = rest.split_once('"').unwrap();
    let mut desk = Desk::toon(&sources);
    // The first click opens Source, so the second is on the link there.
    for _ in 0..2 {
        let middle = desk.area("picture").at(Vec2::splat(0.5)).round();
        desk.drag(MouseButton::Left, middle, Vec2::X * 50.0).click("link to the finding's pixel");
        desk.wait_for(&format!("At pixel {pixel}. Click")).shows(&[&format!("Case \"{case}\" differs")]);
    }
}
