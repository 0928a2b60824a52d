//! How far the Source tab is scrolled. Values come and go beside the code and change the height of its lines,
//! so the tab holds one line still, and not a distance from the top.

/// The line that is held still lies at this share of the tab's height.
const HELD_AT: f32 = 1.0 / 3.0;

#[derive(Default)]
pub(crate) struct CodeScroll {
    /// The line to bring into view in the next frame.
    wanted: Option<usize>,
    /// A line's number, and where its top was in the last frame.
    held: Option<(usize, f32)>,
}

impl CodeScroll {
    pub(crate) fn to(line: Option<usize>) -> Self {
        Self { wanted: line, held: None }
    }

    /// Takes the top of each line in this frame, and returns how far to scroll in the next if that must change.
    pub(crate) fn follow(&mut self, tops: &[f32], scroll: f32, height: f32) -> Option<f32> {
        let top_of = |line: usize| tops.get(line - 1).copied();
        let next: f32 = match (self.wanted.take().and_then(top_of), self.held) {
            (Some(top), _) => (top - (height * HELD_AT).floor()).max(0.0),
            (None, Some((line, top_before))) if scroll > 0.0 => {
                scroll + top_of(line).unwrap_or(top_before) - top_before
            }
            _ => scroll,
        };
        let held: Option<usize> = tops.iter().rposition(|&top| top <= next + height * HELD_AT);
        self.held = held.map(|index| (index + 1, tops[index]));
        (next != scroll).then_some(next)
    }
}
