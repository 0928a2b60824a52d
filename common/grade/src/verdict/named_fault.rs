//! A fault as a teacher would list it: with a title, and a way to know the same fault in another shader.

use glsl::ShaderFile;
use serde::{Deserialize, Serialize};
use tutor::{Effect, FaultKind, Finding, Step};

use super::message::{Entry, first_sentence};
use crate::Fingerprint;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedFault {
    pub title: String,
    /// The name of the formula's step that it is in.
    pub step: Option<String>,
    /// What is wrong, in a sentence or two.
    pub words: String,
    pub line: Option<(ShaderFile, usize)>,
    signature: Signature,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Signature {
    /// The id of a listed mistake.
    Listed(String),
    Values(Effect),
    /// Of the whole shader, in which no fault was found.
    Pictures(Fingerprint),
    /// Where the kind of fault and its place say all.
    Words(String),
}

impl NamedFault {
    pub(crate) fn of_entry(entry: &Entry<'_>, steps: &[Step]) -> Self {
        let finding: Option<&Finding> = entry.first_finding();
        let step: Option<String> = entry.cause.step.map(|step| steps[step].name.clone());
        let line = finding.map(|finding| (finding.file(), finding.line)).or_else(|| entry.fault.site.clone());
        if let Some(mistake) = entry.mistake {
            let title: String = capitalised(&mistake.id.replace('-', " "));
            return Self {
                title,
                step,
                words: mistake.message.clone(),
                line,
                signature: Signature::Listed(mistake.id.clone()),
            };
        }
        let subject: &str = step.as_deref().unwrap_or("the result");
        let title: String = match (entry.fault.kind, finding) {
            (FaultKind::NotWritten, _) => format!("Not written: {subject}"),
            (_, Some(finding)) => capitalised(&finding.topic),
            (FaultKind::Unused, None) => capitalised(&format!("{subject}: it is never used")),
            (_, None) => capitalised(&format!("{subject}: the value is wrong")),
        };
        let effect: &Effect = &entry.cause.effect;
        let is_wrong_value: bool = matches!(entry.fault.kind, FaultKind::Slips | FaultKind::Wrong | FaultKind::Extra);
        let signature: Signature = if is_wrong_value && effect.is_like(effect) {
            Signature::Values(effect.clone())
        } else {
            Signature::Words(title.clone())
        };
        let words: Option<&str> = finding.map(|finding| finding.message.as_str()).or(entry.fault.advice.as_deref());
        Self { title, step, words: first_sentence(words.unwrap_or_default()).to_owned(), line, signature }
    }

    /// Students call their variables differently, so the title has none of their names.
    pub(crate) fn of_error(error: &Finding) -> Self {
        let mut parts: Vec<&str> = error.topic.split('`').collect();
        for quoted in parts.iter_mut().skip(1).step_by(2).filter(|quoted| quoted.contains(char::is_alphanumeric)) {
            *quoted = "…";
        }
        let title = format!("Compile error: {}", parts.join("`"));
        let line = Some((error.file(), error.line));
        Self { signature: Signature::Words(title.clone()), title, step: None, words: error.message.clone(), line }
    }

    pub(crate) fn not_found(pictures: Fingerprint, words: &str) -> Self {
        let title: String = "A fault that the grader could not find".to_owned();
        Self { title, step: None, words: words.to_owned(), line: None, signature: Signature::Pictures(pictures) }
    }

    pub fn mistake(&self) -> Option<&str> {
        match &self.signature {
            Signature::Listed(id) => Some(id),
            _ => None,
        }
    }

    /// Both are of one exercise.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (&self.signature, &other.signature) {
            (Signature::Values(ours), Signature::Values(theirs)) => ours.is_like(theirs),
            (Signature::Pictures(ours), Signature::Pictures(theirs)) => ours.matches(theirs),
            (ours, theirs) => ours == theirs,
        }
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use glsl::Stage;
    use tutor::FindingKind;

    use super::*;

    fn error(topic: &str) -> NamedFault {
        NamedFault::of_error(&Finding {
            kind: FindingKind::Error,
            program: glsl::MAIN_PROGRAM.to_owned(),
            stage: Stage::Fragment,
            line: 1,
            message: topic.to_owned(),
            topic: topic.to_owned(),
            mistake: None,
        })
    }

    #[test]
    fn compile_errors_are_one_fault_whatever_the_names_but_not_whatever_the_signs() {
        assert!(error("`tint` is not declared").is_same_as(&error("`hue` is not declared")));
        assert!(!error("a `;` is missing").is_same_as(&error("a `)` is missing")));
        assert_eq!(error("a `;` is missing after `x`").title, "Compile error: a `;` is missing after `…`");
    }
}
