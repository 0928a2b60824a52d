//! A student, as an overrides file names one.

use anyhow::{Result, bail};
use base::files::InputError;
use base::text;
use serde::Deserialize;

use classroom::class::names::composed;
use classroom::class::{Class, Student};

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NamedStudent {
    pub student: Option<String>,
    pub id: Option<Id>,
    pub source: Option<String>,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "an id, as text or as a number")]
pub(super) enum Id {
    Text(String),
    Number(u64),
}

impl NamedStudent {
    /// The index of the student who is meant, or a warning that there is none.
    pub(super) fn find(&self, class: &Class) -> Result<Result<usize, String>> {
        let id = self.id.clone().map(|id| match id {
            Id::Text(text) => text,
            Id::Number(number) => number.to_string(),
        });
        let name = self.student.as_deref().map(|name| composed(name.trim()));
        let Some(wanted) = id.as_ref().or(name.as_ref()) else {
            bail!(InputError::new("an entry of `students` has neither `student` nor `id`"))
        };
        let students = || class.hand_ins.iter().map(|hand_in| &hand_in.student).enumerate();
        // A name that is copied from a page may have other kinds of space.
        let words = |text: &str| text.split_whitespace().map(str::to_lowercase).collect::<Vec<String>>();
        let has_name = |own: &str| name.as_ref().is_some_and(|name| words(own) == words(name));
        let is_meant =
            |student: &Student| student.id.as_ref() == Some(wanted) || (id.is_none() && has_name(&student.name));
        let mut found: Vec<(usize, &Student)> = students().filter(|(_, student)| is_meant(student)).collect();
        if found.is_empty() {
            found = students().filter(|(index, _)| class.hand_ins[*index].also_known_as.iter().any(is_meant)).collect();
        }
        if found.is_empty() && id.is_none() {
            found =
                students().filter(|(index, _)| class.hand_ins[*index].name.as_deref().is_some_and(has_name)).collect();
        }
        if found.len() > 1 && found.iter().any(|(_, student)| Some(&student.name) == name.as_ref()) {
            found.retain(|(_, student)| Some(&student.name) == name.as_ref());
        }
        match found[..] {
            [(index, _)] => Ok(Ok(index)),
            [] => {
                let near =
                    text::nearest(wanted, students().map(|(_, student)| student.name.as_str())).unwrap_or_default();
                Ok(Err(format!(
                    "An override names `{wanted}`, who is not in this class. The nearest name is `{near}`."
                )))
            }
            _ => {
                let ids: Vec<&str> = found.iter().filter_map(|(_, student)| student.id.as_deref()).collect();
                bail!(InputError::at(
                    "student",
                    format!("{} students are called `{wanted}`. Add `id`: one of {}.", found.len(), ids.join(", "))
                ))
            }
        }
    }
}
