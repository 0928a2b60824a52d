use exercise::Tolerance;
use grade::agree;
use scene::Picture;

use crate::for_seeds;

fn picture(colour: impl Fn(u32, u32) -> [u8; 3]) -> Picture {
    Picture::new([64, 64], (0..64 * 64).flat_map(|index| colour(index % 64, index / 64)).collect())
}

#[test]
fn an_edge_one_pixel_over_is_forgiven_and_a_faint_patch_is_not() {
    for_seeds(50, |random| {
        let (edge, level, channel) = (random.u32(10..50), random.u8(20..200), random.usize(..3));
        let halves = |edge: u32, level: u8| picture(|x, _| if x < edge { [level; 3] } else { [255; 3] });
        assert_eq!(grade::strays(&halves(edge, level), &halves(edge + 1, level + 2), Tolerance::USUAL), 0);
        assert!(!agree(&halves(edge, level), &halves(edge + 2, level), exercise::Tolerance::USUAL));

        let plain = picture(|_, _| [level; 3]);
        let patched =
            picture(|x, y| std::array::from_fn(|index| level + 3 * u8::from(index == channel && x < 5 && y < 5)));
        assert_eq!(
            [grade::strays(&plain, &patched, Tolerance::USUAL), grade::strays(&patched, &plain, Tolerance::USUAL)],
            [25, 25]
        );
    });
}
