//! Finds graded GLSL in text that students will see.

use engine::exercise::Exercise;
use engine::glsl::{self, Stage};

/// A shorter statement, such as making a normal unit, is an idiom and no answer.
const STATEMENT_TOKENS: usize = 10;
/// A whole region counts even when it is short, unless it is a mere word or two.
const REGION_TOKENS: usize = 5;

pub(super) struct Secrets(Vec<Secret>);

struct Secret {
    /// Without spaces.
    code: String,
    place: String,
}

impl Secrets {
    pub(super) fn of<'a>(exercises: impl Iterator<Item = &'a Exercise>) -> Self {
        let mut secrets: Vec<Secret> = Vec::new();
        for exercise in exercises {
            let Some(solution) = &exercise.key.solution else { continue };
            for stage in Stage::BOTH {
                let marked = solution.marked(stage);
                let code = glsl::without_comments(&marked.solution);
                for region in &marked.regions {
                    let first_line = code[..region.start].matches('\n').count() + 1;
                    let region = &code[region.clone()];
                    let statements =
                        region.lines().zip(first_line..).filter(|(line, _)| line.trim_end().ends_with(';'));
                    let pieces = statements.map(|(text, line)| (text, line, STATEMENT_TOKENS)).chain([(
                        region,
                        first_line,
                        REGION_TOKENS,
                    )]);
                    secrets.extend(pieces.filter(|(text, _, least)| glsl::tokens(text).len() >= *least).map(
                        |(text, line, _)| Secret {
                            code: squeezed(text).trim_end_matches(';').to_owned(),
                            place: format!("{}/solution/{}:{line}", exercise.name, stage.file_name(exercise.stem())),
                        },
                    ));
                }
            }
        }
        Self(secrets)
    }

    /// Where the first piece of a marked region that `text` holds comes from.
    pub(super) fn found_in(&self, text: &str) -> Option<&str> {
        // Comments can hide a leak, or interrupt one.
        let texts = [squeezed(text), squeezed(&glsl::without_comments(text))];
        self.0
            .iter()
            .find(|secret| texts.iter().any(|text| text.contains(&secret.code)))
            .map(|secret| secret.place.as_str())
    }
}

pub(super) fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}
