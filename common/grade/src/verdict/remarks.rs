//! What can be said of a shader without its account: from its pictures, and from the driver's list of its uniforms.

use std::sync::Arc;

use exercise::{ActiveUniform, Frame, Tolerance};
use scene::Picture;

use super::CaseResult;

/// Only public cases are described. The lists are by case.
pub(crate) fn describe_pictures(cases: &[CaseResult], mine: &[Arc<Picture>], goal: &[Arc<Picture>]) -> String {
    let public = (0..cases.len()).filter(|&case| !cases[case].hidden);
    let failing: Vec<usize> = public.clone().filter(|&case| !cases[case].passed).collect();
    if failing.is_empty() {
        return "Check each limit and each uniform against the formula. Every public case passes, but a hidden one differs from the goal.".to_owned();
    }
    let mut sentences: Vec<String> = vec![format!(
        "Compare your code with the lesson's formula. The picture differs from the goal in {} of {} public cases.",
        failing.len(),
        public.count()
    )];
    sentences.extend(brightness(failing.iter().map(|&case| (&*mine[case], &*goal[case]))));
    if let Some(&case) =
        failing.iter().find(|&&case| mine[case].non_finite.len() > Tolerance::USUAL.stray_pixels as usize)
    {
        sentences.push(format!(
            "In \"{}\", {} pixels are NaN or infinite: look for `pow` or `sqrt` of a negative number, a division by zero, or `normalize` of a zero vector.",
            cases[case].name,
            mine[case].non_finite.len()
        ));
    }
    sentences.join(" ")
}

/// Says so where nearly all of the difference runs one way.
fn brightness<'a>(pairs: impl Iterator<Item = (&'a Picture, &'a Picture)>) -> Option<String> {
    let mut above: u64 = 0;
    let mut below: u64 = 0;
    for (mine, goal) in pairs {
        let excess = |a: &[u8], b: &[u8]| a.iter().zip(b).map(|(a, b)| u32::from(a.saturating_sub(*b))).sum::<u32>();
        above += u64::from(excess(mine.rgb(), goal.rgb()));
        below += u64::from(excess(goal.rgb(), mine.rgb()));
    }
    let way =
        [(above, below, "bright"), (below, above, "dark")].into_iter().find(|(most, rest, _)| *most > 9 * rest)?.2;
    Some(format!("Where it differs, it is too {way}."))
}

pub(crate) fn unset_uniforms(active: &[ActiveUniform], frame: &Frame) -> Option<String> {
    const SHOWN: usize = 8;
    let offered = frame.offered();
    let names = active
        .iter()
        .filter(|uniform| uniform.is_read && !uniform.has_initialiser())
        .map(|uniform| uniform.name.as_str());
    let unset = quoted(names.filter(|name| !offered.contains_key(name) && !name.starts_with("gl_")).take(SHOWN));
    let (noun, verb) = if unset.len() == 1 { ("uniform", "it is") } else { ("uniforms", "they are") };
    let on_offer = quoted(offered.keys().copied()).join(", ");
    (!unset.is_empty()).then(|| {
        format!(
            "Nothing sets the {noun} {}, so {verb} 0 when graded. The inputs are {on_offer}.",
            base::text::list(&unset)
        )
    })
}

/// An array's elements are named once, as `Lights[i].color`.
fn quoted<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let generic = |name: &str| match (name.split_once('['), name.split_once(']')) {
        (Some((array, _)), Some((_, member))) => format!("`{array}[i]{member}`"),
        _ => format!("`{name}`"),
    };
    let mut names: Vec<String> = names.map(generic).collect();
    names.sort();
    names.dedup();
    names
}
