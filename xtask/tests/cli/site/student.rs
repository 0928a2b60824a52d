//! A student's way through the site.

use serde_json::json;

use super::page::{Page, SWIFTSHADER};
use crate::support::*;

const TOON: &str = "ex08-toon/shaders/toon.frag";

#[test]
#[ignore = "it needs the site; .ci/platforms runs it"]
fn the_whole_way_from_a_link_to_the_assistants_grade() {
    let mut page = Page::open("ex08-toon");
    assert_eq!(page.outcome().status, "not-started");
    assert_has(page.text("#lesson"), &["Toon shading", "A cartoon uses"]);
    assert!(!page.text("#lesson").contains("cargo"));
    page.until("document.querySelector('#lesson img[src$=\"diagram.svg\"]').naturalWidth > 0");
    let starters_picture = page.picture();

    page.retype(&floored_toon());
    let line: usize = 1 + floored_toon().lines().position(|line| line.contains("floor(")).unwrap();
    let wrong = page.outcome();
    assert_eq!(
        (wrong.status.as_str(), wrong.points, wrong.findings),
        ("fail", 6.0, vec![format!("toon.frag:{line} slip")])
    );
    assert_ne!(page.picture(), starters_picture);
    page.activate(".finding-link");
    assert_has(page.text(".has-finding"), &["floor("]);
    assert_has(page.text(".finding"), &["should be rounded up"]);
    assert_has(page.text("#panel"), &["the band: wrong", "Points"]);

    // The cursor is on that line now.
    page.press("Shift+End");
    page.write("float band = ceil(nDotL * levels) / levels;");
    assert_eq!(page.outcome().status, "pass");
    assert_eq!(page.reload().status, "pass");
    page.activate("#open-course");
    assert_has(page.text(".card[href='#ex08-toon']"), &["Pass", "10 / 10"]);
    page.press("Escape");

    let zip = page.download("#download");
    let lab = Lab::new();
    lab.write("class/ada.zip", std::fs::read(&zip).unwrap());
    let graded = lab.grade(&["toon", "--submissions", "class"]);
    assert_eq!(graded.statuses(), ["ada:pass"]);
    assert_eq!((&graded.result("ada")["points"], graded.needs_look("ada")), (&10.0.into(), String::new()));

    let log = page.server.log.lock().unwrap().clone();
    assert_eq!(log.iter().find(|(_, file)| file.is_none()), None);
    let others =
        "performance.getEntriesByType('resource').filter((one) => !one.name.startsWith(location.origin)).length";
    assert_eq!(page.eval(others), 0);
}

#[test]
#[ignore = "it needs the site; .ci/platforms runs it"]
fn the_download_is_what_pack_writes() {
    let mut lab = Lab::new();
    lab.course = lab.path("week1");
    for file in files_in(super::hand_out()) {
        lab.write(
            &format!("week1/{}", file.strip_prefix(super::hand_out()).unwrap().display()),
            std::fs::read(&file).unwrap(),
        );
    }
    let cel = solution("cel").main()[glsl::Stage::Fragment].clone();
    lab.write(&format!("week1/{TOON}"), floored_toon()).write("week1/extras/ex14-cel/shaders/cel.frag", cel);
    lab.run(&["pack", "--out", "packed.zip"]).expect(0);

    let mut page = Page::open("ex01-normals");
    assert_eq!(page.open_files(&[lab.path("packed.zip")]).status, "fail");
    assert_has(page.text("#notices"), &["toon.frag", "cel.frag"]);
    let [mut packed, mut downloaded] = [lab.path("packed.zip"), page.download("#download")].map(|zip| unzipped(&zip));
    packed.sort();
    downloaded.sort();
    assert!(packed == downloaded, "{:?}", downloaded.iter().map(|(name, _)| name).collect::<Vec<_>>());
}

#[test]
#[ignore = "it needs the site; .ci/platforms runs it"]
fn the_picture_can_be_compared_turned_and_looked_into_by_keyboard() {
    let mut page = Page::open("ex08-toon");
    page.retype(
        &edit(&toon(), "uniform float levels;", "uniform float levels; uniform float warmth = 0.25;")
            .replace("vec4(color,", "vec4(4 * warmth * color,"),
    );
    assert_eq!(page.outcome().status, "pass");
    page.until("document.querySelector('#editor:not(.is-stale) .value')");
    assert_has(page.text("#probe"), &["Pixel (128, 128)", "mine (0.49, 0.82, 0.58)", "goal (0.49, 0.82, 0.58)"]);
    assert_has(page.text(".value"), &["✓ 0.667"]);
    page.push("Difference");
    assert_eq!(page.picture().0, 0);
    page.push("Wipe");
    let at_case = page.picture();
    assert_eq!(page.texts("#stage figcaption"), ["Mine", "Goal"]);

    page.eval("document.querySelector('#stage').focus()");
    page.press("Shift+ArrowRight");
    page.until("document.querySelector('#probe').innerText.includes('(132, 128)')");
    page.press("ArrowRight");
    assert_ne!(page.picture(), at_case);
    assert_eq!(page.texts("#stage figcaption"), ["Mine"]);
    page.push("Reset view");
    page.picture();
    assert_eq!(page.texts("#stage figcaption"), ["Mine", "Goal"]);

    page.push("Look");
    page.fill("input[type=number][aria-label=warmth]", "0");
    assert!(page.picture().1 < at_case.1 * 3 / 4);
    page.fill("input[type=number][aria-label=warmth]", "0.25");
    page.fill("input[type=number][aria-label=levels]", "1");
    assert!(page.picture().1 > at_case.1);
    assert_eq!(page.outcome().status, "pass");

    page.until("[...document.querySelector('#pictured').options].some((one) => one.text.startsWith('nDotL'))");
    let option =
        page.eval("[...document.querySelector('#pictured').options].find((one) => one.text.startsWith('nDotL')).value");
    page.choose("#pictured", option.as_str().unwrap());
    page.picture();
    assert_has(page.text("#output"), &["nDotL, line", "not computed"]);
    page.push("Hints");
    page.push("Show hint 1 of 3");
    assert_has(page.text("#panel"), &["Start with the ambient"]);
}

#[test]
#[ignore = "it needs the site; .ci/platforms runs it"]
fn the_editor_completes_inputs_and_lets_the_tab_key_out() {
    let mut page = Page::open("ex09-fog");
    page.press("Tab");
    page.press("Enter");
    page.press("End");
    page.write("\nFog.");
    page.until("document.querySelector('.cm-tooltip-autocomplete')");
    let members: Vec<String> =
        exercise("fog").uniforms.iter().filter_map(|one| Some(one.name.strip_prefix("Fog.")?.to_owned())).collect();
    let mut offered: Vec<String> = page.texts(".cm-completionLabel");
    offered.retain(|label| members.contains(label));
    assert!(offered.len() == members.len() && !members.is_empty(), "{offered:?}");
    page.press("Escape");
    page.press("Escape");
    page.press("Tab");
    assert_eq!(page.eval("document.activeElement.id"), "verdict");
}

#[test]
#[ignore = "it needs the site; .ci/platforms runs it"]
fn a_students_text_stays_text() {
    const MARKUP: &str = "<img src=x onerror=alert(1)>";
    let mut page = Page::open("ex08-toon");
    page.lab.write(&format!("{MARKUP}.txt"), "no shader");
    page.open_files(&[page.lab.path(&format!("{MARKUP}.txt"))]);
    assert_has(page.text("#notices"), &[MARKUP]);
    page.retype(&edit(&toon(), "void main", &format!("#error {MARKUP}\nvoid main")));
    assert_eq!(page.outcome().status, "compile-error");
    page.push("Reset");
    page.push("History");
    assert_has(page.eval("document.querySelector('#dialog').textContent").to_string(), &[MARKUP]);
    assert_eq!(page.eval("document.querySelectorAll('img[src=x]').length"), 0);
}

#[test]
#[ignore = "it needs the site; .ci/platforms runs it"]
fn every_exercise_opens_and_fits_a_laptop_a_tablet_and_a_phone() {
    let mut page = Page::blank(&SWIFTSHADER);
    let fits = "['#lesson', '#editor', '#stage', '[role=status]', '#download'].map((one) => document.querySelector(one).getBoundingClientRect())";
    for listing in exercise::Course::open(&root()).unwrap().listings {
        page.set_screen([1366, 768]);
        assert_eq!(page.go_to(&listing.name).status, "not-started", "{}", listing.name);
        assert!(page.picture().0 > 0, "{}", listing.name);
        page.until("[...document.querySelectorAll('#lesson img, #goal')].every((one) => one.naturalWidth > 0)");
        assert_eq!(
            page.eval(&format!("{fits}.every((box) => box.bottom <= 768 && box.height > 20)")),
            true,
            "{}",
            listing.name
        );
        for screen in [[1366, 768], [820, 1180], [360, 740]] {
            page.set_screen(screen);
            let is_inside = format!(
                "{fits}.every((box) => box.width > 150 && box.right <= innerWidth) && document.documentElement.scrollWidth <= innerWidth"
            );
            assert_eq!(page.eval(&is_inside), true, "{} at {screen:?}", listing.name);
        }
    }
    page.call(
        "Emulation.setEmulatedMedia",
        json!({ "features": [{ "name": "prefers-color-scheme", "value": "dark" }] }),
    );
    page.until("getComputedStyle(document.documentElement).colorScheme === 'dark'");
}
