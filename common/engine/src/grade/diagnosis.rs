//! What can be said of a wrong shader that matches no named mistake. Only public cases are described.

use std::sync::Arc;

use super::{CaseResult, MAX_STRAY_PIXELS};
use crate::exercise::{Case, Frame};
use crate::glsl::{self, Sources};
use crate::render::{ActiveUniform, Picture};

pub(super) fn describe(
    cases: &[Case],
    results: &[CaseResult],
    mine: &[Arc<Picture>],
    goal: &[Arc<Picture>],
    unread: Option<String>,
) -> String {
    let public = || (0..cases.len()).filter(|&case| !cases[case].hidden);
    let failing: Vec<usize> = public().filter(|&case| !results[case].passed).collect();
    let mut findings: Vec<String> = vec![match failing.len() {
        0 => "Every public case passes, but a hidden one differs from the goal. Check each clamp and each uniform against the formula."
            .to_owned(),
        count => format!("The picture differs from the goal in {count} of {} public cases.", public().count()),
    }];
    findings.extend(unread);

    let isolated = |passed: bool| {
        let mut parts: Vec<&str> = Vec::new();
        for part in
            public().filter(|&case| results[case].passed == passed).filter_map(|case| cases[case].isolates.as_deref())
        {
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
        parts
    };
    let (wrong, mut right) = (isolated(false), isolated(true));
    right.retain(|part| !wrong.contains(part));
    if !wrong.is_empty() {
        findings.push(format!("It fails the cases that isolate {}.", list(&wrong)));
        findings.extend((!right.is_empty()).then(|| format!("It passes those for {}.", list(&right))));
    }
    if let Some(&case) = failing.iter().find(|&&case| mine[case].non_finite.len() > MAX_STRAY_PIXELS as usize) {
        findings.push(format!(
            "In \"{}\", {} pixels are NaN or infinite: look for `pow` or `sqrt` of a negative number, a division by zero, \
             or `normalize` of a zero vector.",
            cases[case].name,
            mine[case].non_finite.len()
        ));
    }
    findings.extend(brightness(failing.iter().map(|&case| (&*mine[case], &*goal[case]))));
    findings.join(" ")
}

/// Says so where nearly all of the difference runs one way.
fn brightness<'a>(pairs: impl Iterator<Item = (&'a Picture, &'a Picture)>) -> Option<String> {
    let (mut above, mut below): (u64, u64) = (0, 0);
    for (mine, goal) in pairs {
        let excess = |a: &[u8], b: &[u8]| a.iter().zip(b).map(|(a, b)| u32::from(a.saturating_sub(*b))).sum::<u32>();
        above += u64::from(excess(mine.rgb(), goal.rgb()));
        below += u64::from(excess(goal.rgb(), mine.rgb()));
    }
    let way =
        [(above, below, "bright"), (below, above, "dark")].into_iter().find(|(most, rest, _)| *most > 9 * rest)?.2;
    Some(format!("Where it differs, it is too {way}."))
}

pub(super) fn read_uniforms<'a>(sources: &Sources, active: &'a [ActiveUniform]) -> Vec<&'a str> {
    glsl::mentions(sources, active.iter().map(|uniform| uniform.name.as_str()))
}

pub(super) fn unread_uniforms(
    solution_reads: &[String],
    sources: &Sources,
    active: &[ActiveUniform],
) -> Option<String> {
    let read = read_uniforms(sources, active);
    let unread = quoted(solution_reads.iter().map(String::as_str).filter(|name| !read.contains(name)));
    (!unread.is_empty()).then(|| format!("The solution reads {}, and this shader does not.", list(&unread)))
}

pub(super) fn unset_uniforms(sources: &Sources, active: &[ActiveUniform], frame: &Frame) -> Option<String> {
    const SHOWN: usize = 8;
    let offered = frame.offered();
    let names = active.iter().map(|uniform| uniform.name.as_str());
    let unset = names.filter(|name| !offered.contains_key(name) && !name.starts_with("gl_"));
    unset.clone().next()?;
    let unset = glsl::mentions(sources, unset).into_iter().take(SHOWN);
    let unset = quoted(unset.filter(|name| glsl::initialiser(sources, name).is_none()));
    let (noun, verb) = if unset.len() == 1 { ("uniform", "it is") } else { ("uniforms", "they are") };
    let on_offer = quoted(offered.keys().copied()).join(", ");
    (!unset.is_empty())
        .then(|| format!("Nothing sets the {noun} {}, so {verb} 0 when graded. On offer: {on_offer}.", list(&unset)))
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

fn list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
