//! Decides whose rows a submission's grade goes to. Where it would be a guess, the answer is none.

use std::collections::{BTreeSet, HashMap};

use super::columns::{Format, GradeColumn, StudentRow};
use crate::class::names::plain_words as words;
use crate::class::{IdKind, Student};

/// A submission's rows, or why it has none.
pub(super) type Match<'a> = Result<Vec<&'a StudentRow>, String>;

/// One for each student, in their order.
pub(super) fn match_all<'a>(students: &[&Student], target: &'a GradeColumn) -> Vec<Match<'a>> {
    let teams: Vec<Vec<&StudentRow>> = students.iter().map(|student| team_of(student, target)).collect();
    let by_teams = target.has_group_column || teams.iter().any(|team| !team.is_empty());
    let mut matches: Vec<Match<'a>> = Vec::new();
    for (student, team) in students.iter().zip(teams) {
        matches.push(if team.is_empty() { own_rows(student, target, by_teams) } else { Ok(team) });
    }
    let mut claims: HashMap<usize, usize> = HashMap::new();
    for row in matches.iter().flatten().flatten() {
        *claims.entry(row.index).or_default() += 1;
    }
    for found in &mut matches {
        if found.as_ref().is_ok_and(|rows| rows.iter().any(|row| claims[&row.index] > 1)) {
            *found = Err("another submission is for the same row".to_owned());
        }
    }
    matches
}

/// The rows whose group has this Moodle submission's name. The heading of that column is translated.
fn team_of<'a>(student: &Student, target: &'a GradeColumn) -> Vec<&'a StudentRow> {
    if student.id_kind != IdKind::Moodle || target.format != Format::Moodle || student.garbled {
        return Vec::new();
    }
    if rows_with_id(student.id.as_deref(), target).iter().any(|row| is_the_person(student, row)) {
        return Vec::new();
    }
    let cells = || target.students.iter().flat_map(|row| row.groups.iter());
    let mut groups: BTreeSet<&String> = cells().filter(|cell| **cell == student.name).collect();
    if groups.is_empty() {
        // Moodle drops from a folder's name what a file system may not take.
        groups = cells().filter(|cell| is_spelt_alike(&student.name, cell)).collect();
    }
    let (1, Some(group)) = (groups.len(), groups.first()) else { return Vec::new() };
    target.students.iter().filter(|row| row.groups.iter().any(|cell| cell == *group)).collect()
}

fn own_rows<'a>(student: &Student, target: &'a GradeColumn, by_teams: bool) -> Match<'a> {
    let rows = rows_with_id(student.id.as_deref(), target);
    let is_vouched_for = rows.iter().all(|row| shares_a_name(student, row));
    let refusal = match (&student.id_kind, target.format) {
        (IdKind::CanvasAnonymous, _) => "the id is anonymous, and no gradebook has it",
        (IdKind::Moodle, Format::Moodle) if by_teams => {
            if !rows.is_empty() && rows.iter().all(|row| is_the_person(student, row)) {
                return Ok(rows);
            }
            "the worksheet is by teams, and no one group in it has this name"
        }
        _ if student.id.is_none() => "the submission has no id",
        _ if rows.is_empty() => "no row has this id",
        (IdKind::Canvas { rival_ids, may_be_chance }, Format::Canvas) if is_vouched_for || !may_be_chance => {
            let has_rival = rival_ids.iter().any(|id| !rows_with_id(Some(id), target).is_empty());
            if rival_ids.is_empty() || (is_vouched_for && !has_rival) || rows.iter().all(|r| is_the_person(student, r))
            {
                return Ok(rows);
            }
            "its file names hold several numbers that could be the id"
        }
        // The same number may be a team's, or mean someone else on another platform.
        _ if is_vouched_for => return Ok(rows),
        _ => return Err(format!("the row with this id is that of {}", rows[0].name)),
    };
    Err(refusal.to_owned())
}

fn rows_with_id<'a>(id: Option<&str>, target: &'a GradeColumn) -> Vec<&'a StudentRow> {
    target.students.iter().filter(|row| Some(row.id.as_str()) == id).collect()
}

/// Whether the submission bears the row's whole name, or its group's and then that.
pub(super) fn is_the_person(student: &Student, row: &StudentRow) -> bool {
    let sorted = |text: &str| words(text).into_iter().collect::<BTreeSet<String>>();
    let after_group = |group: &String| is_spelt_alike(&student.name, &format!("{group} {}", row.name));
    // Under blind marking, the identifier stands for the name.
    let with_id = format!("{} {}", student.name, student.id.as_deref().unwrap_or_default());
    is_spelt_alike(&student.name, &row.name)
        || [&student.name, &with_id].iter().any(|name| is_spelt_alike(name, &row.identifier))
        || (!words(&row.name).is_empty() && sorted(&student.name) == sorted(&row.name))
        || row.groups.iter().any(after_group)
}

/// Whether nothing speaks against the row. Names are shortened, reordered and run together, so one part will do.
pub(super) fn shares_a_name(student: &Student, row: &StudentRow) -> bool {
    let is_unknown = student.garbled || row.name.is_empty() || row.name.contains(char::REPLACEMENT_CHARACTER);
    if is_unknown || is_the_person(student, row) {
        return true;
    }
    let own: String = words(&student.name).concat();
    let is_a_name = |word: &String| word.chars().count() > 1 && !word.chars().all(char::is_numeric);
    words(&row.name).iter().any(|word| is_a_name(word) && own.contains(word))
}

fn is_spelt_alike(name: &str, cell: &str) -> bool {
    // The letters beyond ASCII of a gradebook in an old code page cannot be compared.
    let is_lossy = cell.contains(char::REPLACEMENT_CHARACTER);
    let letters = |text: &str| -> String {
        if is_lossy { words(&text.replace(|c: char| !c.is_ascii(), "")).concat() } else { words(text).concat() }
    };
    let own = letters(name);
    !own.is_empty() && own == letters(cell)
}
