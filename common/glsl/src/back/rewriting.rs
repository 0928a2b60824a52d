//! How much of a student's source is rewritten for the driver. The rewriting may be at fault, so there is a way back.

use serde::{Deserialize, Serialize};

use super::adapt::adaptation;
use super::translation::{Adaptation, Translation};
use super::zeroes::start_at_zero;
use crate::{Shader, Stage};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum Rewriting {
    /// Respelt as desktop GLSL, and adapted from its syntax tree.
    Full,
    /// Respelt word by word. The parser has no part in it.
    SpellingOnly,
    /// The student's own text.
    None,
}

impl Rewriting {
    /// This one, and then each that changes less.
    pub fn and_less(self) -> impl Iterator<Item = Self> {
        [Self::Full, Self::SpellingOnly, Self::None].into_iter().filter(move |other| *other >= self)
    }
}

impl Shader {
    /// A stage's source for a driver whose highest GLSL version is `newest`.
    pub fn for_driver(&self, stage: Stage, newest: u32, rewriting: Rewriting) -> String {
        let translation: &Translation = self.translation(stage);
        let adaptation: Option<Adaptation> = match (rewriting, &self.parsed) {
            (Rewriting::None, _) => return translation.as_written(),
            (Rewriting::Full, Ok(parsed)) => adaptation(parsed, translation).map(|mut adaptation| {
                start_at_zero(parsed, translation, &mut adaptation);
                adaptation
            }),
            _ => None,
        };
        translation.for_driver(newest, &adaptation.unwrap_or_else(|| translation.guessed_adaptation()))
    }

    /// The lesser rewritings under which this shader could draw another picture.
    ///
    /// The zeroes for uninitialised variables do not count: without them, only chance could make a picture right.
    pub fn other_readings(&self) -> Vec<Rewriting> {
        let is_adapted = |translation: &Translation| {
            let adapted = self.parsed.as_ref().ok().and_then(|parsed| adaptation(parsed, translation));
            adapted.is_some_and(|one| {
                !one.edits.is_empty() || one.old_output != translation.guessed_adaptation().old_output
            })
        };
        let translations: [&Translation; 2] = Stage::BOTH.map(|stage| self.translation(stage));
        let mut readings: Vec<Rewriting> = Vec::new();
        if translations.into_iter().any(is_adapted) {
            readings.push(Rewriting::SpellingOnly);
        }
        if translations.into_iter().any(Translation::is_respelt) {
            readings.push(Rewriting::None);
        }
        readings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stages;

    #[test]
    fn only_a_shader_that_was_changed_has_other_readings() {
        let vertex = "#version 330 core\nvoid main() { gl_Position = vec4(1.0); }";
        for (declarations, expected) in [
            ("float uninitialised;", vec![]),
            ("out vec4 spare;", vec![Rewriting::SpellingOnly]),
            ("#line 7", vec![Rewriting::None]),
            ("// Goes on \\\nfloat here;", vec![Rewriting::None]),
        ] {
            let fragment = format!("#version 330 core\nout vec4 c;\n{declarations}\nvoid main() {{ c = vec4(1.0); }}");
            let shader = Shader::new(&Stages::new(vertex, &fragment)).unwrap();
            assert_eq!(shader.other_readings(), expected, "{declarations}");
        }
    }
}
