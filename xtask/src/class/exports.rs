//! Finds the exports of learning platforms, and reads those of Moodle and Gradescope.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use base::text::pattern;
use exercise::Course;
use regex::Regex;
use yaml_rust2::{Yaml, YamlLoader};

use super::entry::{Entry, Kind};
use super::level::{self, Division, Level, Share, below, renamed};
use super::names::{composed, may_be_work};
use super::student::{IdKind, Student};
use super::{blackboard, brightspace, canvas};

/// How sure it is that a folder is an export. The order is that of strength.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    None,
    /// A student's own `lab_3_2026_final.zip` is named as Canvas would name it. These are the ids that it would give.
    Possible(BTreeSet<String>),
    Certain,
}

/// The default team has no number.
static MOODLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)^(.*?)(?:_(\d*))?_assignsubmission_[a-z]+(?:_(.*))?$"));
const GRADESCOPE: &str = "submission_metadata.yml";

pub(super) fn evidence(level: &Level, course: &Course) -> Evidence {
    let is_marked = |name: &String| name == GRADESCOPE || MOODLE.is_match(name) || brightspace::is_hand_in(name);
    if level.keys().any(is_marked) || !blackboard::words_for_attempt(level).is_empty() {
        return Evidence::Certain;
    }
    let named: BTreeMap<String, canvas::Reading> = canvas::read_names(level).into_iter().collect();
    if named.is_empty() {
        return Evidence::None;
    }
    let ids_with = |fits: &dyn Fn(&str) -> bool| -> BTreeSet<String> {
        named.values().filter(|reading| fits(&reading.file)).filter_map(|one| one.student.id.clone()).collect()
    };
    let has_shader = !ids_with(&|file| level::is_course_shader(file, course)).is_empty();
    let senders_of_work = ids_with(&may_be_work).len();
    let others = || level.iter().filter(|(name, _)| !named.contains_key(*name));
    let looks_personal = others().any(|(name, entries)| {
        level::is_loose_shader(name, entries) || level::is_exercise_folder(name, entries, course)
    });
    let others_hold_work = others().any(|(_, entries)| level::holds_work(entries));
    let has_long_ids = named.values().any(|reading| reading.digits >= canvas::LONG_ID);
    if (has_long_ids && (senders_of_work > 0 || !looks_personal))
        || (has_shader && !looks_personal)
        || (senders_of_work > 1 && (has_shader || !looks_personal))
    {
        Evidence::Certain
    } else if has_shader || senders_of_work > 1 || (!looks_personal && (senders_of_work == 1 || !others_hold_work)) {
        Evidence::Possible(ids_with(&|_| true))
    } else {
        Evidence::None
    }
}

/// Takes out of `level` all that is laid out as one of the exports.
pub(super) fn take_students(level: &mut Level, division: &mut Division) -> Result<()> {
    division.shares.extend(gradescope(level)?);
    division.shares.extend(moodle(level));
    division.shares.extend(brightspace::take_students(level));
    division.shares.extend(blackboard::take_students(level));
    // Last, since its pattern is the loosest.
    canvas::take_students(level, division);
    Ok(())
}

fn moodle(level: &mut Level) -> Vec<Share> {
    let mut students: BTreeMap<Student, Share> = BTreeMap::new();
    level.retain(|name, entries| {
        let Some(parts) = MOODLE.captures(name) else { return true };
        let id = parts.get(2).map(|id| id.as_str().to_owned()).filter(|id| !id.is_empty());
        let student = Student { id, id_kind: IdKind::Moodle, ..Student::named(&parts[1]) };
        let file = parts.get(3).map_or("", |file| file.as_str());
        let entries = if file.is_empty() { below(entries) } else { renamed(std::mem::take(entries), file) };
        students.entry(student.clone()).or_insert_with(|| Share::new(student, Vec::new())).add(entries);
        false
    });
    students.into_values().collect()
}

/// The files of an earlier attempt, which are named to the student but not read.
pub(super) fn superseded(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.retain(|entry| !matches!(entry.kind, Kind::Folder));
    entries.into_iter().map(|entry| Entry { kind: Kind::Superseded, ..entry }).collect()
}

fn gradescope(level: &mut Level) -> Result<Vec<Share>> {
    let Some(metadata) = level.remove(GRADESCOPE) else { return Ok(Vec::new()) };
    let documents = YamlLoader::load_from_str(&metadata[0].text()?)
        .with_context(|| format!("{} is not YAML", metadata[0].shown))?;
    let mut shares: Vec<Share> = Vec::new();
    for (folder, about) in documents.iter().filter_map(Yaml::as_hash).flatten() {
        let (Some(folder), Some(submitters)) =
            (scalar(folder), about[":submitters"].as_vec().filter(|list| !list.is_empty()))
        else {
            continue;
        };
        let entries = level.remove(&folder).unwrap_or_default();
        // Each member of a group gets the group's result.
        shares.extend(submitters.iter().map(|submitter| {
            let name =
                scalar(&submitter[":name"]).or_else(|| scalar(&submitter[":email"])).unwrap_or_else(|| folder.clone());
            let student = Student {
                id: scalar(&submitter[":sid"]),
                submitted_at: scalar(&about[":created_at"]),
                id_kind: IdKind::Gradescope,
                ..Student::named(&composed(&name))
            };
            Share::new(student, entries.clone())
        }));
    }
    Ok(shares)
}

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) if !text.is_empty() => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}
