//! What a lecturer reads off the report, checked against what was planted.

use serde_json::json;

use crate::browser::Browser;
use crate::planted_class::*;
use crate::support::*;

const NAMES: &str = "#students tbody a";

fn found(browser: &mut Browser, query: &str) -> Vec<String> {
    browser.fill("#search", query);
    let mut names: Vec<String> = browser.texts(NAMES);
    names.sort();
    names
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn each_planted_fault_is_one_row_with_its_students() {
    let (lab, graded) = planted_class();
    let mut browser = Browser::open(&lab, "out/index.html");
    let rows = browser.eval(
        "[...document.querySelectorAll('#groups li')].map((row) => ({ count: row.querySelector('.count').textContent,
            shown: row.querySelector('h3').textContent + row.querySelector('.example').textContent,
            pictures: row.querySelectorAll('img').length, members: row.dataset.members.split(' ').map(Number) }))",
    );
    let rows = rows.as_array().unwrap();
    assert!(rows.len() == TOON_FAULTS.len() && browser.texts("#faults .more").is_empty(), "{rows:#?}");
    for fault in &TOON_FAULTS {
        let row =
            rows.iter().find(|row| row["shown"].as_str().unwrap().contains(fault.shown_by)).expect(fault.shown_by);
        let name_of = |member: &serde_json::Value| {
            graded.submissions()[member.as_u64().unwrap() as usize]["name"].as_str().unwrap()
        };
        let mut members: Vec<&str> = row["members"].as_array().unwrap().iter().map(name_of).collect();
        members.sort();
        assert_eq!(members, names(&fault.students()), "{row}");
        assert_eq!(row["count"], members.len().to_string());
        assert_eq!(row["pictures"], if fault.shown_by == SEMICOLON.shown_by { 0 } else { 3 });
    }

    assert_has(browser.text("#groups [data-mistake=no-ambient] .example"), &["* Light.Ld * Material.Kd"]);

    let is_right = |student: &usize, faults: &[Planted]| faults.iter().all(|fault| !fault.students().contains(student));
    let right_in = |faults: &[Planted]| (0..CLASS_SIZE).filter(|student| is_right(student, faults)).count();
    let (passed, broken) = (right_in(&TOON_FAULTS), SEMICOLON.students().len());
    let toon = "#steps [data-column='1']";
    assert_eq!(
        browser.texts(&format!("{toon} .statuses li")),
        [format!("{passed} pass"), format!("{} fail", CLASS_SIZE - passed - broken), format!("{broken} compile-error")]
    );
    let steps: Vec<String> = browser.texts(&format!("{toon} tr"));
    for (step, faults) in
        [("the unit normal", &TOON_FAULTS[3..4]), ("the ambient term", &TOON_FAULTS[1..2]), ("the cosine", &[])]
    {
        let row = steps.iter().find(|row| row.starts_with(step)).unwrap();
        assert!(row.ends_with(&format!("\t{}", right_in(faults))), "{row}");
    }

    // Lecture notes have every fault with its pictures, and nobody's name.
    browser.fill("#search", "");
    browser.eval("window.print = () => (window.printed = true)");
    browser.activate("#print-notes");
    browser.until("window.printed");
    browser.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
    let notes: String = browser.text("body");
    assert_has(&notes, &["No ambient", "the unit normal n"]);
    assert!(!notes.to_lowercase().contains("placeholder"), "{notes}");
    assert_eq!(browser.eval("[...document.images].filter((image) => image.naturalWidth).length"), 21);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn people_have_their_names_and_a_search_finds_what_was_asked() {
    let (lab, graded) = planted_class();
    let echo = graded.student("placeholderechob");
    assert_eq!(echo["name"], "Placeholder, Echo B");
    assert_has(
        lab.read(&format!("out/{}", echo["feedback"].as_str().unwrap())),
        &["<h1>Feedback for Placeholder, Echo B<"],
    );
    let mut browser = Browser::open(&lab, "out/index.html");
    assert_eq!(browser.texts("#absent .name"), [name(CLASS_SIZE), name(CLASS_SIZE + 1)]);
    assert!(!browser.text("body").contains("placeholderecho"));

    let both: Vec<usize> = FLOOR.students().into_iter().filter(|one| NO_AMBIENT.students().contains(one)).collect();
    for (query, students) in [
        ("Placeholder, Echo", vec![4]),
        ("echo b placeholder", vec![14]),
        ("placeholderechob", vec![14]),
        ("1014", vec![14]),
        ("zoe", vec![9, 19, 29, 39, 49]),
        ("foxtr", vec![5, 15, 25, 35, 45, 55]),
        ("no-ambient", NO_AMBIENT.students()),
        ("No ambi", NO_AMBIENT.students()),
        ("no-ambient floor-instead-of-ceil", both),
        ("no-bands", vec![]),
        ("cosine is rounded down", FLOOR.students()),
        ("rounded cosine", FLOOR.students()),
        ("fog", (0..40).collect()),
        ("ex09-fog missing", (40..CLASS_SIZE).collect()),
        ("toon compile error", SEMICOLON.students()),
        ("echo compile-error", vec![4]),
        ("late", vec![15]),
        ("xyzzy", vec![]),
    ] {
        assert_eq!(found(&mut browser, query), names(&students), "{query}");
    }
    assert!(found(&mut browser, &name(CLASS_SIZE)).is_empty());
    assert_eq!(browser.texts("#absent .name"), [name(CLASS_SIZE)]);

    browser.fill("#search", "no-ambient");
    assert_eq!(browser.texts("#groups h3"), ["No ambient"]);
    browser.activate("#students thead th:nth-child(2) button");
    let listed: Vec<String> = browser.texts(NAMES);
    let page = browser.eval("document.querySelector('#students tbody a').href");
    browser.load("Page.navigate", json!({ "url": page }));
    let history = browser.call("Page.getNavigationHistory", json!({}));
    let report = &history["entries"][history["currentIndex"].as_u64().unwrap() as usize - 1];
    browser.load("Page.navigateToHistoryEntry", json!({ "entryId": report["id"] }));
    assert_eq!(
        (browser.eval("document.querySelector('#search').value"), browser.texts(NAMES)),
        (json!("no-ambient"), listed)
    );

    // On a phone the names stay in view.
    browser.resize(360);
    let left = "{ const box = document.querySelector('.scroll'); box.scrollLeft = 999;
        [box.scrollLeft > 0, document.querySelector('#students tbody th').getBoundingClientRect().left - box.getBoundingClientRect().left] }";
    assert_eq!(browser.eval(left), json!([true, 0]));
}
