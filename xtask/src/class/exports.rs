//! The layouts in which Canvas, Moodle, Blackboard and Gradescope export a class.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use engine::text::pattern;
use regex::Regex;
use yaml_rust2::{Yaml, YamlLoader};

use super::Student;
use super::archive::{Archive, Entry};
use super::layout::{Level, Share, below, is_folder};
use super::names::composed;

/// Takes out of `level` all that is laid out as one of the exports.
pub(super) fn take_students(archive: &mut Archive, level: &mut Level) -> Result<Vec<Share>> {
    let mut shares = gradescope(archive, level)?;
    shares.extend(moodle(level));
    shares.extend(blackboard(archive, level));
    // Last, since its pattern is the loosest.
    shares.extend(canvas(level));
    Ok(shares)
}

fn canvas(level: &mut Level) -> Vec<Share> {
    // A text or link entry has no attachment number.
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?s)^(.*?)_(?i:(late)_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$"));
    let mut students: BTreeMap<(String, String), Share> = BTreeMap::new();
    level.retain(|name, entries| {
        let Some(parts) = NAME.captures(name).filter(|_| !is_folder(entries)) else { return true };
        let share = share_of(&mut students, &parts[1], &parts[3]);
        share.student.late |= parts.get(2).is_some();
        share.entries.extend(renamed(entries, parts.get(4).or(parts.get(5)).map_or("", |file| file.as_str())));
        false
    });
    students.into_values().collect()
}

fn moodle(level: &mut Level) -> Vec<Share> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)^(.*)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?$"));
    let mut students: BTreeMap<(String, String), Share> = BTreeMap::new();
    level.retain(|name, entries| {
        let Some(parts) = NAME.captures(name) else { return true };
        let file = parts.get(3).map_or("", |file| file.as_str());
        let entries = if file.is_empty() { below(std::mem::take(entries)) } else { renamed(entries, file) };
        share_of(&mut students, &parts[1], &parts[2]).entries.extend(entries);
        false
    });
    students.into_values().collect()
}

fn blackboard(archive: &mut Archive, level: &mut Level) -> Vec<Share> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?s)^(.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|\.txt)$"));
    static RECEIPT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^Name: *(.*?) *\(([^()\n]+)\) *$"));
    #[derive(Default)]
    struct Attempts {
        entries_by_time: BTreeMap<String, Vec<Entry>>,
        name_and_user: Option<(String, String)>,
    }
    // By `title_user`: either may hold an underscore, and only the receipt says where they part.
    let mut students: BTreeMap<String, Attempts> = BTreeMap::new();
    level.retain(|name, entries| {
        let Some(parts) = NAME.captures(name) else { return true };
        let attempts = students.entry(parts[1].to_owned()).or_default();
        let attempt =
            attempts.entries_by_time.entry(format!("{} {}", &parts[2], parts[3].replace('-', ":"))).or_default();
        if let Some(file) = parts.get(4) {
            attempt.extend(renamed(entries, file.as_str()));
        } else if let Some(receipt) = RECEIPT.captures(&archive.text(&entries[0]).unwrap_or_default()) {
            attempts.name_and_user = Some((composed(&receipt[1]), receipt[2].to_owned()));
        }
        false
    });
    let shares = students.into_iter().filter_map(|(title_and_user, mut attempts)| {
        let user = title_and_user.rsplit('_').next()?.to_owned();
        let (name, id) = attempts.name_and_user.unwrap_or((user.clone(), user));
        let (time, entries) = attempts.entries_by_time.pop_last()?;
        Some(Share { student: Student { name, id: Some(id), late: false, submitted_at: Some(time) }, entries })
    });
    shares.collect()
}

fn gradescope(archive: &mut Archive, level: &mut Level) -> Result<Vec<Share>> {
    let Some(metadata) = level.remove("submission_metadata.yml") else { return Ok(Vec::new()) };
    let documents = YamlLoader::load_from_str(&archive.text(&metadata[0])?)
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
                name: composed(&name),
                id: scalar(&submitter[":sid"]),
                late: false,
                submitted_at: scalar(&about[":created_at"]),
            };
            Share { student, entries: entries.clone() }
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

fn share_of<'a>(students: &'a mut BTreeMap<(String, String), Share>, name: &str, id: &str) -> &'a mut Share {
    let student = Student { id: Some(id.to_owned()), ..Student::named(name) };
    students.entry((name.to_owned(), id.to_owned())).or_insert(Share { student, entries: Vec::new() })
}

/// The entries under the name that the student gave, without the export's prefix.
fn renamed(entries: &mut Vec<Entry>, name: &str) -> Vec<Entry> {
    entries.iter_mut().for_each(|entry| entry.parts[0] = name.to_owned());
    std::mem::take(entries)
}
