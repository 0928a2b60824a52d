//! The pictures in a lesson.

use base::files;
use scene::Picture;
use tempfile::TempDir;

use crate::desk::*;

fn svg(size: [u32; 2], contents: &str) -> Vec<u8> {
    let [width, height] = size;
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{contents}</svg>"#).into()
}

fn red_png(size: [u32; 2]) -> Vec<u8> {
    Picture::new(size, [255, 0, 0].repeat((size[0] * size[1]) as usize)).png()
}

/// Opens this lesson, with these files beside it in `folder`.
fn reading(folder: &TempDir, lesson: &str, pictures: &[(&str, Vec<u8>)], scale: f32) -> Desk {
    let path = folder.path().join("README.md");
    files::write(&path, lesson).unwrap();
    for (name, contents) in pictures {
        files::write(&folder.path().join(name), contents).unwrap();
    }
    let mut desk = Desk::open(exercise("toon"), &exercise("toon").starter, scale, |it| it.lesson = path);
    desk.click("Lesson");
    desk
}

fn count(picture: &Picture, is_it: impl Fn(&[u8]) -> bool) -> usize {
    picture.rgb().chunks(3).filter(|pixel| is_it(pixel)).count()
}

pub fn every_lesson_draws_its_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = reading(&folder, "", &[], 1.0);
    for listing in &course().listings {
        let lesson = course().load(listing).unwrap().folder.join("README.md");
        files::write(&folder.path().join("README.md"), format!("[go](<{}>)", lesson.display())).unwrap();
        desk.click("Lesson").click("Lesson");
        desk.click(&starting(&desk, "link to ")).shows(&["picture goal.png\n", "picture diagram.svg\n"]);
        assert!(!desk.text().contains("cannot be shown"), "{}", desk.text());
    }
    drop(desk);

    let mut desk = Desk::toon(&exercise("toon").starter);
    let goal = Picture::open(&desk.exercise.folder.join("goal.png")).unwrap();
    assert!(desk.click("Lesson").pixels("picture goal.png").rgb() == goal.rgb());
}

pub fn pictures_are_drawn_on_white_and_fit_the_page() {
    let label = |font: &str| svg([120, 30], &format!(r#"<text x="5" y="22" font-size="20" {font}>n·l × α</text>"#));
    let pictures = [
        ("plain.svg", label(r#"font-family="A font that no machine has""#)),
        ("bold one.svg", label(r#"font-weight="bold""#)),
        ("wide.svg", svg([40_000, 2_000], r#"<rect width="20000" height="2000" fill="red"/>"#)),
        ("wide.PNG", red_png([3000, 100])),
    ];
    let lesson = "Before ![A label](plain.svg) after.\n\n- ![](bold%20one.svg)\n\n\
                  | a |\n|---|\n| ![](wide.svg) |\n\n![](wide.PNG)\n\n[alone](plain.svg)";
    for scale in [1.0, 2.0] {
        let folder = tempfile::tempdir().unwrap();
        let mut desk = reading(&folder, lesson, &pictures, scale);
        desk.shows(&["Before  after.", "A label"]);
        let [plain, bold] = ["picture plain.svg", "picture bold%20one.svg"].map(|name| desk.pixels(name));
        assert_eq!((plain.size(), plain.pixel([0, 0])), ([120, 30].map(|side| side * scale as u32), [255; 3]));
        let ink = |picture: &Picture| count(picture, |pixel| pixel[0] < 128);
        assert!(ink(&plain) > 80 && ink(&bold) > ink(&plain) * 5 / 4, "{} {}", ink(&plain), ink(&bold));

        for name in ["picture wide.svg", "picture wide.PNG"] {
            assert!(desk.area(name).max().x < desk.area("divider").min.x && desk.area(name).size.x > 600.0);
            assert_eq!(desk.pixels(name).pixel([10, 10]), [255, 0, 0]);
        }
        desk.click("link to plain.svg");
        assert!(!desk.text().contains("A label") && desk.pixels("picture plain.svg").size() == plain.size());
    }
}

pub fn a_picture_that_cannot_be_read_is_named() {
    let pictures = [
        ("cut.svg", svg([10, 10], "<g>")),
        ("flat.svg", svg([0, 10], "")),
        ("cut.png", red_png([50, 50])[..60].to_vec()),
        ("film.gif", b"GIF89a".to_vec()),
    ];
    let lesson = "![](cut.svg) ![](flat.svg) ![](cut.png) ![](film.gif) ![What it showed](gone.png) \
                  ![](https://example.invalid/a.png)\n\nThe lesson goes on.";
    reading(&tempfile::tempdir().unwrap(), lesson, &pictures, 1.0).shows(&[
        "The picture cut.svg cannot be shown: it cannot be read as SVG: ",
        "The picture flat.svg cannot be shown: it cannot be read as SVG: SVG has an invalid size",
        "The picture cut.png cannot be shown: it cannot be read as PNG: ",
        "The picture film.gif cannot be shown: the window draws only PNG and SVG files",
        "The picture gone.png cannot be shown: there is no such file",
        "a.png cannot be shown: it is on the web",
        "What it showed",
        "The lesson goes on.",
    ]);
}

pub fn a_diagram_cannot_pull_in_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.svg").display().to_string();
    let red = r#"<rect id="red" width="50" height="50" fill="red"/>"#;
    let entity = format!(r#"<!DOCTYPE svg [<!ENTITY other SYSTEM "{other}">]>"#);
    let pictures = [
        ("other.svg", svg([50, 50], red)),
        ("image.svg", svg([50, 50], &format!(r#"<image href="{other}" width="50" height="50"/>"#))),
        (
            "filter.svg",
            svg(
                [50, 50],
                &format!(
                    r#"<filter id="f"><feImage href="{other}"/></filter><rect width="50" height="50" filter="url(#f)"/>"#
                ),
            ),
        ),
        ("entity.svg", [entity.into_bytes(), svg([50, 50], "&other;")].concat()),
        ("use.svg", svg([50, 50], &format!(r#"<use href="{other}#red"/>"#))),
    ];
    let desk = reading(&folder, "![](image.svg) ![](filter.svg) ![](entity.svg) ![](use.svg)", &pictures, 1.0);
    desk.shows(&[
        "image.svg cannot be shown: it includes another picture",
        "filter.svg cannot be shown: it includes another picture",
        "entity.svg cannot be shown: it cannot be read as SVG",
    ]);
    assert_eq!(count(&desk.pixels("picture use.svg"), |pixel| pixel == [255; 3]), 50 * 50);
}
