//! The pixels that the probe reads. They are those of the graded picture, however large the window draws it,
//! so that the probe, the findings and `--trace` all count alike.

use exercise::{CASE_SIZE, Exercise, PassPlan};
use tutor::Finding;

/// The pixels of what one pass draws when it is graded.
#[derive(Clone, Copy)]
pub(crate) struct PixelGrid {
    size: [u32; 2],
}

impl PixelGrid {
    pub(crate) fn of(pass: &PassPlan) -> Self {
        Self { size: pass.side.map_or(CASE_SIZE, |side| [side, side]) }
    }

    /// The pixel at these shares of the width and the height.
    pub(crate) fn pixel_at(self, shares: [f32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| ((shares[axis] * self.size[axis] as f32) as u32).min(self.size[axis] - 1))
    }

    /// In shares of the width and the height.
    pub(crate) fn centre_of(self, pixel: [u32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (pixel[axis] as f32 + 0.5) / self.size[axis] as f32)
    }
}

/// Where a finding has compared the student's value with the formula's.
pub(crate) struct NamedPixel {
    /// As in the message: `pixel 120,110 of "near light"`.
    pub words: String,
    pub case: usize,
    pub pass: usize,
    pub pixel: [u32; 2],
}

impl NamedPixel {
    /// `None` also if several passes run the finding's program, since its words do not say which it means.
    pub(crate) fn in_finding(finding: &Finding, exercise: &Exercise) -> Option<Self> {
        let mut passes = (0..exercise.passes.len()).filter(|&pass| exercise.passes[pass].program == finding.program);
        let pass: usize = passes.next().filter(|_| passes.next().is_none())?;
        let mut public = exercise.cases.iter().enumerate().filter(|(_, case)| !case.hidden);
        public.find_map(|(index, case)| {
            let ending: String = format!(" of \"{}\"", case.name);
            let (before, _) = finding.message.split_once(&ending)?;
            let (_, numbers) = before.rsplit_once("pixel ")?;
            let (x, y) = numbers.split_once(',')?;
            let pixel: [u32; 2] = [x.parse().ok()?, y.parse().ok()?];
            Some(Self { words: format!("pixel {numbers}{ending}"), case: index, pass, pixel })
        })
    }
}

/// The pass that `--trace` looks into without `--pass`: the last in which the student has work.
pub(crate) fn usual_traced_pass(exercise: &Exercise) -> usize {
    let has_work = |pass: &PassPlan| exercise.work.iter().any(|file| file.program == pass.program);
    exercise.passes.iter().rposition(has_work).unwrap_or(exercise.passes.len() - 1)
}

/// What to type after an exercise's command to print the values at this pixel.
pub(crate) fn trace_flags(exercise: &Exercise, case: usize, pass: usize, [x, y]: [u32; 2]) -> String {
    let mut flags: String = format!("--trace {x},{y} --case {}", quoted(&exercise.cases[case].name));
    if pass != usual_traced_pass(exercise) {
        flags += &format!(" --pass {}", quoted(&exercise.passes[pass].name));
    }
    flags
}

/// As one word for a shell. Double quotes work in every shell, but some characters keep a meaning inside them.
fn quoted(name: &str) -> String {
    if name.chars().all(|c| c.is_ascii_alphanumeric()) {
        name.to_owned()
    } else if name.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", name.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
    } else {
        format!("\"{name}\"")
    }
}
