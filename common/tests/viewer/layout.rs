//! Where things stand in the window, and that they stay there.

use glam::Vec2;
use imgui::MouseButton;
use viewer::Area;

use crate::desk::*;

const TABS: [&str; 6] = ["Source", "Steps", "Hints", "Scene", "Look", "Cases"];
const LAPTOPS: [[f32; 2]; 2] = [[1280.0, 720.0], [1366.0, 768.0]];

/// Those of the tabs and the two pictures.
fn places(desk: &Desk) -> Vec<Area> {
    TABS.iter().chain(&["picture", "second picture"]).map(|name| desk.area(name)).collect()
}

/// It has three slips, and so a long verdict.
fn very_wrong() -> glsl::Sources {
    let mut sources = toon("ceil(", "floor(");
    let fragment = &mut sources.main_mut()[glsl::Stage::Fragment];
    *fragment = fragment.replace("band * Light.Ld", "0.8 * band * Light.Ls").replace("normalize(N)", "N");
    sources
}

pub fn nothing_moves_with_the_tab_or_the_verdict() {
    for size in LAPTOPS {
        let mut desk = Desk::toon(&exercise("toon").starter);
        let at_first: Vec<Area> = places(desk.resize(size));
        assert!(desk.area("picture").size.min_element() > 340.0, "{at_first:?}");
        let saves = [
            (very_wrong(), "Not yet"),
            (toon("float band =", "float band = oops +"), "Does not compile"),
            (toon("", ""), "Pass"),
        ];
        for (sources, verdict) in saves {
            desk.save(&sources);
            wait_until(verdict, || {
                desk.frame();
                assert_eq!(places(&desk), at_first, "on the way to {verdict}");
                desk.text().contains(verdict)
            });
            for tab in TABS {
                assert_eq!(places(desk.click(tab)), at_first, "{verdict}, {tab}");
            }
        }
    }
}

pub fn a_long_verdict_scrolls() {
    let mut desk = Desk::toon(&very_wrong());
    let room: Area = desk.area("verdict box");
    let end = |desk: &Desk| desk.area(&starting(desk, "Your task: ")).max().y;
    assert!(end(&desk) > room.max().y);
    desk.point(room.at(Vec2::splat(0.5))).gui.io().add_mouse_wheel_event([0.0, -20.0]);
    assert!(end(desk.settle()) <= room.max().y);

    desk.save(&toon("ceil(", "floor("));
    desk.wait_for("6 / 10");
    assert!(room.contains(desk.area(&starting(&desk, "✗ Not yet")).min));
}

pub fn the_readout_is_whole_at_every_size() {
    let mut desk = Desk::toon(&toon("", ""));
    desk.click("Source");
    for size in LAPTOPS.into_iter().chain([[800.0, 480.0]]) {
        for mode in ["Side by side", "Mine"] {
            desk.resize(size).click(mode);
            assert_readout_is_whole(&desk, size[1]);
        }
    }
    desk.resize(LAPTOPS[0]);
    let value: String = starting(&desk, "✓ n = ");
    desk.click(&value).shows(&["A negative component is striped."]);
    assert_readout_is_whole(&desk, LAPTOPS[0][1]);
}

#[track_caller]
fn assert_readout_is_whole(desk: &Desk, height: f32) {
    let corner = Vec2::new(desk.area("divider").min.x, height);
    for start in ["mine ", "goal ", "n·l ", "front face", "n  ", "l  ", "v  ", "ec ", "--trace "] {
        // The readout comes after the Source tab, which has lines that start alike.
        let line: String = desk.text().lines().rfind(|line| line.starts_with(start)).expect(start).to_owned();
        assert!(desk.area(&line).max().cmple(corner).all(), "`{line}` is at {:?}", desk.area(&line));
    }
}

pub fn the_code_stays_still_as_its_values_come_and_go() {
    let mut sources = exercise("shadow").solution().unwrap().sources.clone();
    let fragment = &mut sources.main_mut()[glsl::Stage::Fragment];
    *fragment = fragment.replace("- bias", "+ bias");
    let mut desk = Desk::open(exercise("shadow"), &sources, 1.0, |_| {});
    desk.click("Source").wait_for("fragColor = (");
    let finding: String = starting(&desk, "slip on line ");
    let with_values: Area = desk.area(&finding);
    assert!(with_values.min.y > desk.area("shadow.frag").max().y && with_values.max().y < 600.0, "{with_values:?}");
    let top_of = |code: &str| desk.gui.widgets().iter().find(|it| it.text.contains(code)).expect(code).area.min.y;
    // The inner loop's counter has twelve values, which share three rows with its code.
    assert!(top_of("float nearest =") - top_of("for (int i =") < 50.0);

    let background: Vec2 = desk.area("second picture").min + 2.0;
    desk.point(background).shows(&["No surface covers this pixel"]);
    // The line itself may wrap in another way.
    assert!((desk.area(&finding).min.y - with_values.min.y).abs() < 20.0, "{:?}", desk.area(&finding));
}

pub fn the_divider_can_be_dragged() {
    let mut desk = Desk::toon(&toon("", ""));
    let grip = |desk: &Desk| desk.area("divider").at(Vec2::splat(0.5));
    let (from, side) = (grip(&desk), desk.area("picture").size.x);
    desk.drag(MouseButton::Left, from, Vec2::X * 100.0);
    assert_eq!((grip(&desk).x, desk.area("picture").size.x), (from.x + 100.0, side + 50.0));
    assert!(desk.pictures("picture", &toon("", ""), &desk.exercise.cases[0].setup));
    let from = grip(&desk);
    assert_eq!(grip(desk.drag(MouseButton::Left, from, Vec2::X * -800.0)).x, 400.0);
}

pub fn a_narrow_window_stacks_the_pictures() {
    let mut desk = Desk::toon(&toon("", ""));
    desk.gui.io().display_size = [800.0, 720.0];
    let [mine, goal] = [desk.settle().settle().area("picture"), desk.area("second picture")];
    assert!(
        mine.max().y < goal.min.y && mine.min.x == goal.min.x && mine.size.min_element() > 230.0,
        "{mine:?} {goal:?}"
    );
}
