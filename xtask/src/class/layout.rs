//! Divides a class's entries among its students.

use std::collections::BTreeMap;

use anyhow::Result;
use engine::exercise::Course;
use engine::glsl::ShaderName;

use super::archive::{Archive, Entry, Kind};
use super::names::zip_stem;
use super::{Student, exports};

/// One student's entries.
pub(super) struct Share {
    pub student: Student,
    pub entries: Vec<Entry>,
}

/// The things directly inside a folder, by name, each with its entries.
pub(super) type Level = BTreeMap<String, Vec<Entry>>;

/// The students, and the names of the files that are nobody's.
pub(super) fn divide(
    archive: &mut Archive,
    entries: Vec<Entry>,
    name: &str,
    course: &Course,
) -> Result<(Vec<Share>, Vec<String>)> {
    divide_at(archive, entries, name, course, 0)
}

fn divide_at(
    archive: &mut Archive,
    entries: Vec<Entry>,
    name: &str,
    course: &Course,
    depth: usize,
) -> Result<(Vec<Share>, Vec<String>)> {
    let mut level = Level::new();
    for entry in entries {
        level.entry(entry.parts[0].clone()).or_default().push(entry);
    }
    let mut shares = exports::take_students(archive, &mut level)?;
    if shares.is_empty() && level.iter().any(|(name, entries)| is_students_own(name, entries, course)) {
        return Ok((
            vec![Share { student: Student::named(name), entries: level.into_values().flatten().collect() }],
            Vec::new(),
        ));
    }

    let (students, loose): (Level, Level) = level.into_iter().partition(|(name, entries)| is_a_student(name, entries));
    let loose =
        loose.into_iter().filter(|(name, _)| name == ".." || !name.starts_with('.')).flat_map(|(_, entries)| entries);
    let mut unclaimed: Vec<String> = loose.map(|entry| entry.shown).collect();
    if let (true, 1, Some((only, entries))) = (shares.is_empty(), students.len(), students.first_key_value()) {
        let (inner, inner_unclaimed) = divide_at(archive, below(entries.clone()), only, course, depth + 1)?;
        // One wrapping folder is looked through. Below it, a lone folder is a student unless it plainly holds a class.
        if inner.len() > 1 || inner.iter().any(|share| depth == 0 || share.student.id.is_some()) {
            unclaimed.extend(inner_unclaimed);
            return Ok((inner, unclaimed));
        }
    }
    let names: Vec<String> = students.keys().cloned().collect();
    shares.extend(students.into_iter().map(|(name, entries)| {
        // `alice/` and `alice.zip` are two students, and keep two names.
        let is_free = |stem: &&str| names.iter().filter(|other| zip_stem(other).unwrap_or(other) == *stem).count() == 1;
        Share { student: Student::named(zip_stem(&name).filter(is_free).unwrap_or(&name)), entries }
    }));
    Ok((shares, unclaimed))
}

/// The entries inside a folder, without the folder's own name.
pub(super) fn below(entries: Vec<Entry>) -> Vec<Entry> {
    let inside = entries.into_iter().filter(|entry| entry.parts.len() > 1);
    inside.map(|entry| Entry { parts: entry.parts[1..].to_vec(), ..entry }).collect()
}

pub(super) fn is_folder(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| entry.parts.len() > 1 || matches!(entry.kind, Kind::Folder))
}

/// Whether this, directly inside a folder, shows the folder to be one student's and not a class.
fn is_students_own(name: &str, entries: &[Entry], course: &Course) -> bool {
    let name = name.to_lowercase();
    if is_folder(entries) {
        matches!(name.as_str(), "shaders" | "src") || course.listings.iter().any(|listing| listing.name == name)
    } else {
        ShaderName::parse(&name).is_some()
    }
}

/// A link counts too, so that nobody is silently left out.
fn is_a_student(name: &str, entries: &[Entry]) -> bool {
    let is_link = entries.iter().any(|entry| matches!(entry.kind, Kind::PassedOver(_)));
    !name.starts_with('.') && (is_folder(entries) || zip_stem(name).is_some() || is_link)
}
