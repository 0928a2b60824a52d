//! Finds the students' rows and the grade's column in a Canvas gradebook or a Moodle worksheet.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use engine::text::pattern;
use regex::Regex;

use super::numbers::{self, Style};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Platform {
    Canvas,
    Moodle,
}

/// Where the grades go.
pub(super) struct Target {
    pub platform: Platform,
    pub students: Vec<StudentRow>,
    pub column: usize,
    pub title: String,
    /// The assignment's points.
    pub out_of: f64,
    pub style: Style,
    /// Moodle adds this column only where teams hand in.
    pub has_group_column: bool,
    /// Moodle's `Feedback comments`, which an assignment may have turned off.
    pub comments_column: Option<usize>,
}

pub(super) struct StudentRow {
    pub index: usize,
    pub id: String,
    pub name: String,
    /// A worksheet's `Participant 552940`.
    pub identifier: String,
    /// The cells that may name the student's group.
    pub groups: Vec<String>,
}

/// `None` if this is neither. `comma_by_default` holds where no number in the file has a decimal mark.
pub(super) fn find(rows: &[Vec<String>], assignment: Option<&str>, comma_by_default: bool) -> Option<Result<Target>> {
    canvas(rows, assignment, comma_by_default).or_else(|| moodle(rows, comma_by_default))
}

fn canvas(rows: &[Vec<String>], assignment: Option<&str>, comma_by_default: bool) -> Option<Result<Target>> {
    let (header_row, name_column, id_column) = rows.iter().enumerate().find_map(|(index, row)| {
        Some((index, column_named(row, "Student").or_else(|| column_named(row, "LastName"))?, column_named(row, "ID")?))
    })?;
    let target = || -> Result<Target> {
        let (header, body) = (&rows[header_row], &rows[header_row + 1..]);
        let column = assignment_column(header, assignment)?;
        let title = header[column].clone();
        // The `Points Possible` row is the one with a number here and no student. Sorting may have moved it.
        let mut without_id = body.iter().filter(|row| cell(row, id_column).is_empty()).map(|row| cell(row, column));
        let no_points = || format!("the `Points Possible` row gives \"{title}\" no points to scale the grades to");
        let written = without_id.find(|text| numbers::is_number(text)).with_context(no_points)?;

        let own_column = body.iter().map(|row| cell(row, column));
        let other_grades = body.iter().flat_map(|row| row.iter().skip(id_column + 1)).map(String::as_str);
        let style = Style::of_canvas(written, own_column.chain(other_grades), comma_by_default)?;
        let out_of = style.read(written).filter(|points| *points > 0.0).with_context(no_points)?;
        let mut students: Vec<StudentRow> = Vec::new();
        for (index, row) in rows.iter().enumerate().skip(header_row + 1) {
            let (id, name) = (plain_id(cell(row, id_column)), cell(row, name_column).to_owned());
            if !id.is_empty() {
                students.push(StudentRow { index, id, name, identifier: String::new(), groups: Vec::new() });
            }
        }
        Ok(Target {
            platform: Platform::Canvas,
            students,
            column,
            title,
            out_of,
            style,
            has_group_column: false,
            comments_column: None,
        })
    };
    Some(target())
}

/// A spreadsheet may have given the ids decimals or thousands, as in `101.00` and `340,934`.
fn plain_id(id: &str) -> String {
    let whole =
        id.rsplit_once(['.', ',']).filter(|(_, zeros)| matches!(*zeros, "0" | "00")).map_or(id, |(whole, _)| whole);
    if numbers::is_grouped_whole(whole) { whole.replace(|c: char| !c.is_ascii_digit(), "") } else { whole.to_owned() }
}

fn assignment_column(header: &[String], wanted: Option<&str>) -> Result<usize> {
    let assignments = header.iter().enumerate().filter_map(|(column, heading)| {
        let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
        id.parse::<u64>().is_ok().then_some((column, [heading.as_str(), title.trim(), id]))
    });
    let all: Vec<(usize, [&str; 3])> = assignments.collect();
    ensure!(
        !all.is_empty(),
        "no column is an assignment, such as `Lab 3 (12345)`. Make the assignment in Canvas, then export again"
    );
    let is_wanted = |names: &[&str; 3]| {
        wanted.is_none_or(|wanted| names.iter().any(|name| name.to_lowercase() == wanted.trim().to_lowercase()))
    };
    match all.iter().filter(|(_, names)| is_wanted(names)).collect::<Vec<_>>()[..] {
        [(column, _)] => Ok(*column),
        ref fitting => {
            let cause = if fitting.is_empty() { "no assignment has that title" } else { "several assignments fit" };
            let headings: Vec<String> = all.iter().map(|(_, names)| format!("\"{}\"", names[0])).collect();
            bail!("{cause}. Choose with --assignment, from {}", headings.join(", "))
        }
    }
}

/// Moodle's headings are translated, so its worksheet is known by its shape:
/// a first column of a word and a number, and the grade just before a maximum that every row shares.
fn moodle(rows: &[Vec<String>], comma_by_default: bool) -> Option<Result<Target>> {
    // Where the headings are English, they also find columns that were moved.
    let english = rows.iter().find(|row| column_named(row, "Maximum Grade").is_some());
    let id_column = english.and_then(|header| column_named(header, "Identifier")).unwrap_or(0);
    let participant = |row: &[String]| -> Option<String> {
        let identifier = cell(row, id_column);
        let numbers: Vec<&str> =
            identifier.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
        let fits = row.iter().filter(|cell| !cell.is_empty()).count() >= 3 && !numbers::is_number(identifier);
        (fits && numbers.len() == 1).then(|| numbers[0].to_owned())
    };
    let ids: Vec<(String, usize)> =
        rows.iter().enumerate().filter_map(|(index, row)| Some((participant(row)?, index))).collect();
    let first_row = ids.first()?.1;
    let header = english.or_else(|| rows[..first_row].iter().rfind(|row| row.iter().any(|cell| !cell.is_empty())))?;
    let cells = |column: usize| ids.iter().map(move |(_, row)| cell(&rows[*row], column));
    let is_maximum = |column: usize| {
        let maximum = numbers::read_moodle(cell(&rows[first_row], column)).filter(|points| *points > 0.0);
        let grades = cells(column - 1).filter(|text| text.is_empty() || numbers::is_number(text)).count();
        maximum.is_some() && cells(column).all(|text| numbers::read_moodle(text) == maximum) && 2 * grades >= ids.len()
    };
    let (column, maximum) = match (column_named(header, "Grade"), column_named(header, "Maximum Grade")) {
        (Some(grade), Some(maximum)) => (grade, maximum),
        // After the maximum come at least "can be changed" and two dates.
        _ => (2..header.len().saturating_sub(1))
            .rfind(|&column| is_maximum(column))
            .map(|maximum| (maximum - 1, maximum))?,
    };
    let written = cell(&rows[first_row], maximum);
    let style = Style::of_moodle(written, cells(column), comma_by_default);
    let Some(out_of) = style.read(written).filter(|points| *points > 0.0) else {
        return Some(Err(anyhow::anyhow!(
            "the maximum grade is \"{written}\", which is no number to scale the grades to"
        )));
    };
    if let Some(other) = cells(maximum).find(|text| style.read(text) != Some(out_of)) {
        return Some(Err(anyhow::anyhow!("the maximum grade is \"{written}\" in one row and \"{other}\" in another")));
    }
    let group_headings = ["Group", "Grupo", "Gruppe", "Groupe", "Gruppo", "Groep", "Grupp", "Grupa", "Grup"];
    let group_column = group_headings.iter().find_map(|heading| column_named(header, heading));
    let student_rows: Vec<&[String]> = ids.iter().map(|(_, index)| &rows[*index][..]).collect();
    let comments_column: Option<usize> = match english {
        Some(_) => column_named(header, "Feedback comments"),
        None => translated_comments_column(header, &student_rows, maximum),
    };
    let name_column = column_named(header, "Full name").unwrap_or(1);
    let students = ids.iter().map(|(id, index)| {
        let text = |column: usize| cell(&rows[*index], column).to_owned();
        // Under another heading, the group may be in any cell between the name and the grade.
        let groups: Vec<String> = group_column.map_or(2..column, |group| group..group + 1).map(text).collect();
        StudentRow { index: *index, id: id.clone(), identifier: text(id_column), name: text(name_column), groups }
    });
    Some(Ok(Target {
        platform: Platform::Moodle,
        students: students.collect(),
        column,
        title: header[column].clone(),
        out_of,
        style,
        has_group_column: group_column.is_some(),
        comments_column,
    }))
}

/// After the maximum come "can be changed" and two dates. The comments are last, straight after the second date.
fn translated_comments_column(header: &[String], rows: &[&[String]], maximum: usize) -> Option<usize> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:'?-|[^<]{0,50}\d[:.h]\d\d[^<]{0,10})$"));
    let holds_dates = |column: usize| rows.iter().all(|row| DATE.is_match(cell(row, column)));
    let last: usize = header.iter().rposition(|heading| !heading.is_empty())?;
    if last >= maximum + 4 && holds_dates(last - 1) && !holds_dates(last) { Some(last) } else { None }
}

fn column_named(header: &[String], name: &str) -> Option<usize> {
    header.iter().position(|heading| heading.eq_ignore_ascii_case(name))
}

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}
