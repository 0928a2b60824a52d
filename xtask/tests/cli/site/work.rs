//! No work is lost on the site, whatever happens.

use glsl::Stage;
use serde_json::json;

use super::page::{Page, SWIFTSHADER};
use super::{build_site, formats_lab};
use crate::support::*;

const TOON: &str = "ex08-toon/shaders/toon.frag";

#[test]
#[ignore = "it needs the site; .ci/platforms runs it"]
fn reset_can_be_undone_at_once_and_after_a_reload() {
    let mut page = Page::open("ex08-toon");
    page.retype(&toon());
    page.push("Reset");
    assert_eq!(page.outcome().status, "not-started");
    page.push("Undo");
    assert_eq!(page.handed_in(TOON), toon());
    page.push("Reset");
    assert_eq!(page.reload().status, "not-started");
    page.push("History");
    page.push("Restore");
    assert_eq!(page.outcome().status, "pass");
}

#[test]
#[ignore = "it needs the site; .ci/platforms runs it"]
fn two_tabs_follow_each_other() {
    let mut page = Page::open("ex08-toon");
    page.new_tab();
    page.go_to("ex08-toon");
    page.retype(&floored_toon());
    page.switch_to(0);
    page.until("document.querySelector('[role=status]').dataset.status === 'fail'");
    page.push("toon.vert");
    page.retype(&format!("{}// from the first tab", solution("toon").main()[Stage::Vertex]));
    page.switch_to(1);
    page.write("// from the second tab");
    page.reload();
    assert_has(page.handed_in(TOON), &["floor(", "from the second tab"]);
    assert_has(page.handed_in("ex08-toon/shaders/toon.vert"), &["from the first tab"]);
}

#[test]
#[ignore = "it needs the site; .ci/platforms runs it"]
fn work_survives_a_newer_site() {
    const FRAGMENT: &str = "ex90-formats/shaders/formats.frag";
    let lab = formats_lab();
    let mut page = Page::blank(&SWIFTSHADER);
    *page.server.folders.lock().unwrap() = vec![build_site(&lab, &[], lab.path("older"))];
    page.go_to("");
    page.retype("// my own");

    lab.edit("course/ex90-formats/solution/formats.vert", "out vec2 place;", "out vec2 place;  // newer");
    lab.edit(
        "course/ex90-formats/solution/formats.frag",
        "//> vec3 color = vec3(uv, 0.0);",
        "//> vec3 color = vec3(0.5);",
    );
    *page.server.folders.lock().unwrap() = vec![build_site(&lab, &[], lab.path("newer"))];
    page.reload();
    assert_eq!(page.handed_in(FRAGMENT), "// my own");
    assert_has(page.handed_in("ex90-formats/shaders/formats.vert"), &["// newer"]);

    // This site has dropped the exercise.
    *page.server.folders.lock().unwrap() = vec![super::site().to_owned()];
    page.reload();
    page.activate("#open-course");
    let rescued = unzipped(&page.download("#dialog-body p button"));
    assert_eq!(rescued, [(FRAGMENT.to_owned(), b"// my own".to_vec())]);
    *page.server.folders.lock().unwrap() = vec![lab.path("newer")];
    page.eval("location.hash = 'ex09-fog'");
    page.until("document.querySelector('#notices').innerText.includes('Reload it')");
}

#[test]
#[ignore = "it needs the site; .ci/platforms runs it"]
fn files_are_opened_as_people_save_them_and_bad_ones_change_nothing() {
    let mut page = Page::open("ex01-normals");
    let utf16: Vec<u8> =
        format!("\u{feff}{}", toon().replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    page.lab.write("Toon (1).frag.txt", utf16);
    assert_eq!(page.open_files(&[page.lab.path("Toon (1).frag.txt")]).status, "pass");
    assert_eq!(page.eval("location.hash"), "#ex08-toon");

    let starter = exercise("toon").starter.main()[Stage::Fragment].clone();
    let large = vec![b' '; 300 << 10];
    for (name, contents, cause) in [
        ("rivals.zip", zipped(&[("a/toon.frag", b"one"), ("b/toon.frag", b"two")]), "could be toon.frag"),
        ("starters.zip", zipped(&[(TOON, starter.as_bytes()), ("__MACOSX/._toon.frag", b"\0")]), "still the starters"),
        ("large.zip", zipped(&[("toon.frag", &large)]), "256 KiB"),
        ("toon.frag", large.clone(), "256 KiB"),
        ("empty.zip", zipped(&[("notes.txt", b"")]), "empty.zip has no shader"),
        ("cut.zip", zipped(&[("toon.frag", b"one")])[..40].to_vec(), "cut.zip is neither"),
        ("mine.frag", b"void".to_vec(), "mine.frag is neither"),
    ] {
        page.lab.write(name, contents);
        assert_eq!(page.open_files(&[page.lab.path(name)]).status, "pass", "{name}");
        assert_has(page.text("#notices"), &[cause]);
    }
    assert_eq!(page.handed_in(TOON), toon());
}

#[test]
#[ignore = "it needs the site; .ci/platforms runs it"]
fn an_endless_loop_or_a_lost_context_needs_no_reload() {
    let mut page = Page::blank(&SWIFTSHADER);
    // The context is lost in the middle of a job, when a shader has this word.
    page.precede_worker(
        "{ const gl = WebGL2RenderingContext.prototype, set = gl.shaderSource;
           gl.shaderSource = function (shader, text) {
               if (text.includes('doomed')) this.getExtension('WEBGL_lose_context')?.loseContext();
               set.call(this, shader, text);
           };
           new BroadcastChannel('lose').onmessage = () => context.getExtension('WEBGL_lose_context').loseContext();
           let context;
           const get = OffscreenCanvas.prototype.getContext;
           OffscreenCanvas.prototype.getContext = function (...all) { return (context = get.apply(this, all)); }; }",
    );
    page.go_to("ex08-toon");
    let before_the_end = |code: &str| edit(&toon(), "fragColor =", &format!("{code} fragColor ="));
    for (code, status, words) in [
        ("while (levels > 0.0) color += 0.00001;", "timeout", "A loop does not end"),
        ("for (;;) color = 0.5 * color;", "fail", "A loop does not end"),
        ("float doomed;", "crash", "stopped the graphics context"),
    ] {
        page.retype(&before_the_end(code));
        assert_eq!(page.outcome().status, status, "{code}");
        assert_has(page.verdict(), &[words]);
        assert_has(page.handed_in(TOON), &[code]);
        page.retype(&toon());
        assert_eq!(page.outcome().status, "pass");
    }
    // As when the machine has slept.
    let right = page.picture();
    page.eval("new BroadcastChannel('lose').postMessage(''); new Promise((go) => setTimeout(go, 300))");
    page.retype(&floored_toon());
    assert_eq!(page.outcome().points, 6.0);
    assert!(page.picture().1 < right.1);
}

#[test]
#[ignore = "it needs the site; .ci/platforms runs it"]
fn blocked_storage_and_missing_webgl_are_said_plainly() {
    let mut page = Page::blank(&["--disable-gpu", "--disable-software-rasterizer"]);
    let block =
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })";
    page.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": block }));
    assert_eq!(page.go_to("ex08-toon").status, "");
    assert_has(page.text("[role=alert]"), &["NOT being saved", "no WebGL 2"]);
    assert_has(page.text("#lesson"), &["A cartoon uses"]);
    page.retype(&toon());
    page.eval("location.hash = 'ex09-fog'");
    assert_eq!(page.handed_in(TOON), toon());
}
