//! The class report and the feedback page, as Chromium shows them.

use serde_json::json;

use crate::browser::Browser;
use crate::reports::example_class;
use crate::support::*;

const NAMES: &str = "#students tbody a";

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn the_report_sorts_filters_and_shows_its_pictures() {
    let lab = example_class();
    let mut browser = Browser::open(&lab, "out/index.html");
    assert_has(browser.text("#students"), &["late", "✎ 10", "→", "penalty waived"]);
    assert_has(browser.text("#queue"), &["compile-error", "rejected", "matches no exercise"]);
    assert!(!browser.text("body").contains('`'));
    for direction in [1.0, -1.0] {
        browser.activate("#students thead th:nth-child(2) button");
        let totals: Vec<f64> = browser.texts("#students td b").iter().map(|text| text.parse().unwrap()).collect();
        assert!(totals[0] != totals[11] && totals.is_sorted_by_key(|total| total * direction), "{totals:?}");
    }

    browser.eval("document.querySelector('#exercise').focus()");
    browser.press("ArrowDown");
    assert_eq!(browser.texts("#students thead th").len(), 3);
    assert!(browser.texts("#groups li, #queue li").iter().all(|text| !text.contains("ex08-toon")));
    browser.press("ArrowUp");
    browser.fill("#search", "floor-instead");
    assert_eq!(browser.texts(NAMES).len(), 4);
    browser.activate("#students [title=floor-instead-of-ceil]");
    assert_has(browser.text("#detail"), &["1 of 4", "rounded down", "void main", "black is a match"]);
    let widths =
        "Promise.all([...document.querySelectorAll('#detail img')].map((i) => i.decode().then(() => i.naturalWidth)))";
    assert_eq!(browser.eval(widths), json!([256, 256, 256]));

    let command = browser.eval("document.querySelector('#viewer pre').textContent");
    let (start, rest) = command.as_str().unwrap().split_once(" --shaders ").unwrap();
    let (folder, case) = rest.split_once(" --case ").unwrap();
    let toon = exercise("toon");
    assert_eq!(start, "cargo run -p ex08-toon --");
    assert!(toon.cases.iter().any(|known| known.name == case.trim_matches('\'')), "{case}");
    let saved = std::fs::read_to_string(format!("{folder}/toon.frag")).unwrap();
    let listed =
        browser.eval("[...document.querySelectorAll('#detail .line')].map((line) => line.textContent).join('\\n')");
    assert_eq!(listed, saved.trim_end());
    assert_has(&toon.read_shaders(folder.as_ref()).unwrap().unwrap().main()[glsl::Stage::Fragment], &["floor("]);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn both_pages_fit_a_phone_and_have_a_dark_theme() {
    let lab = example_class();
    let mut browser = Browser::open(&lab, "out/index.html");
    browser.resize(360);
    let overflow =
        |selector: &str| format!("{{ const e = document.querySelector('{selector}'); e.scrollWidth - e.clientWidth }}");
    browser.activate("#queue button");
    assert_eq!(browser.eval(&overflow("#detail")), 0);
    browser.activate("#keep");
    browser.press("Escape");
    for page in files_in(&lab.path("out/feedback")).iter().chain([&lab.path("out/index.html")]) {
        browser.visit(page);
        assert_eq!(browser.eval(&overflow("html")), 0, "{}", page.display());
        let [light, dark] = ["light", "dark"].map(|scheme| {
            let features = json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] });
            browser.call("Emulation.setEmulatedMedia", features);
            browser.eval("getComputedStyle(document.body).backgroundColor")
        });
        assert_ne!(light, dark);
    }
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_large_class_is_searched_by_any_spelling_and_printed_whole() {
    let lab = Lab::new();
    let source: String = toon();
    let mut names: Vec<String> = (0..117).map(|index| format!("Placeholder {index}")).collect();
    names.extend(["Jane Doe", "José Søren-Łuk", "Zoë O’Roe"].map(String::from));
    for name in &names {
        lab.write(&format!("class/{name}/toon.frag"), &source);
    }
    lab.grade_toon(&[]);
    let mut browser = Browser::open(&lab, "out/index.html");

    // Going up the table, the focus must not end under its heading or the page's bar.
    let hidden_buttons = "[...document.querySelectorAll('#students td button')].reverse().filter((button) => {
        button.focus();
        const box = button.getBoundingClientRect();
        return document.elementFromPoint(box.left + 8, box.top + 4) !== button;
    }).length";
    assert_eq!(browser.eval(hidden_buttons), 0);

    browser.eval("addEventListener('beforeprint', () => (window.printed = document.querySelectorAll('#students tbody tr').length))");
    browser.call("Page.printToPDF", json!({}));
    assert_eq!(browser.eval("printed"), 120);
    browser.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
    assert_eq!(browser.eval("{ const e = document.querySelector('.scroll'); e.scrollHeight - e.clientHeight }"), 0);
    browser.call("Emulation.setEmulatedMedia", json!({ "media": "screen" }));

    for (query, name) in [("Doe, Jane", "Jane Doe"), ("jose soren luk", "José Søren-Łuk"), ("o'roe ZOE", "Zoë O’Roe")]
    {
        browser.fill("#search", query);
        assert_eq!(browser.texts(NAMES), [name]);
    }
}
