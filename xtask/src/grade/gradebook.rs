//! Fills in a copy of a downloaded Canvas gradebook or Moodle worksheet.
//!
//! Cells are handled as bytes, so that all the others survive whatever code page a spreadsheet saved them in.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use csv::ByteRecord;
use engine::{files, text};

use super::{Results, Submission};

pub(super) struct Gradebook {
    rows: Vec<ByteRecord>,
    delimiter: u8,
    crlf: bool,
    marked: bool,
    target: Target,
}

/// Where the grades go.
struct Target {
    /// Each student's id, with their row.
    students: Vec<(String, usize)>,
    column: usize,
    title: String,
    /// The assignment's points, as the file writes them.
    out_of: String,
}

impl Gradebook {
    pub(super) fn open(path: &Path, assignment: Option<&str>) -> Result<Self> {
        let raw = files::read(path)?;
        let marked = encoding_rs::Encoding::for_bom(&raw).is_some();
        let bytes = if marked { encoding_rs::UTF_8.decode(&raw).0.into_owned().into_bytes() } else { raw };
        for delimiter in [b',', b';', b'\t'] {
            let reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(delimiter)
                .from_reader(&bytes[..]);
            let rows: Vec<ByteRecord> = reader.into_byte_records().collect::<Result<_, _>>()?;
            let cells: Vec<Vec<String>> = rows
                .iter()
                .map(|row| row.iter().map(|cell| String::from_utf8_lossy(cell).trim().to_owned()).collect())
                .collect();
            if let Some(target) = canvas(&cells, assignment).or_else(|| moodle(&cells)) {
                let target = target.with_context(|| path.display().to_string())?;
                return Ok(Self {
                    rows,
                    delimiter,
                    crlf: bytes.windows(2).any(|pair| pair == b"\r\n"),
                    marked,
                    target,
                });
            }
        }
        bail!(
            "{} is neither a Canvas gradebook (columns `Student` and `ID`) nor a Moodle grading worksheet \
             (`Identifier`, `Grade` and `Maximum Grade`). Download it again as CSV.",
            path.display()
        )
    }

    /// Writes the copy, and returns what to tell the assistant.
    pub(super) fn fill(mut self, results: &Results, path: &Path) -> Result<String> {
        let Target { students, column, title, out_of } = &self.target;
        let scale = decimal(out_of).expect("it was checked on opening");
        let column_has =
            |mark: u8| self.rows.iter().skip(1).filter_map(|row| row.get(*column)).any(|cell| cell.contains(&mark));
        let decimal_comma =
            out_of.contains(',') || (self.delimiter == b';' && !out_of.contains('.') && !column_has(b'.'));
        let mut unmatched: Vec<&Submission> = Vec::new();
        for submission in &results.submissions {
            // Two submissions with one id cannot both be that row's.
            let is_unique = results.submissions.iter().filter(|other| other.id == submission.id).count() == 1;
            let own_rows: Vec<usize> = students
                .iter()
                .filter(|(id, _)| is_unique && Some(id) == submission.id.as_ref())
                .map(|(_, row)| *row)
                .collect();
            unmatched.extend(own_rows.is_empty().then_some(submission));
            let grade = text::number((submission.points / submission.max_points * scale).min(scale));
            let grade = if decimal_comma { grade.replace('.', ",") } else { grade };
            for row in own_rows {
                let old = &self.rows[row];
                let cell =
                    |index: usize| if index == *column { grade.as_bytes() } else { old.get(index).unwrap_or_default() };
                self.rows[row] = (0..old.len().max(column + 1)).map(cell).collect();
            }
        }

        let start: Vec<u8> = if self.marked { "\u{feff}".into() } else { Vec::new() };
        let terminator = if self.crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .delimiter(self.delimiter)
            .terminator(terminator)
            .from_writer(start);
        self.rows.iter().try_for_each(|row| writer.write_byte_record(row))?;
        files::write(path, writer.into_inner()?)?;

        let filled = text::counted(results.submissions.len() - unmatched.len(), "grade");
        let mut report = format!(
            "\nGradebook: {} has {filled} under \"{}\", out of {out_of}.",
            path.display(),
            text::one_line(title)
        );
        if !unmatched.is_empty() {
            report += "\nThese students matched no row by id, or share an id, and are not in it:";
            report.extend(unmatched.iter().map(|submission| format!("\n  {}", submission.label())));
        }
        Ok(report)
    }
}

/// `None` if this is no Canvas gradebook.
fn canvas(rows: &[Vec<String>], assignment: Option<&str>) -> Option<Result<Target>> {
    let (header_row, id_column) = rows.iter().enumerate().find_map(|(index, row)| {
        column_named(row, "Student").or_else(|| column_named(row, "LastName"))?;
        Some((index, column_named(row, "ID")?))
    })?;
    let target = || -> Result<Target> {
        let header = &rows[header_row];
        let column = assignment_column(header, assignment)?;
        let title = header[column].clone();
        // The `Points Possible` row is the one with a number here and no student.
        let without_id = rows[header_row + 1..].iter().take_while(|row| cell(row, id_column).is_empty());
        let out_of =
            without_id.map(|row| cell(row, column)).find(|text| decimal(text).is_some_and(|points| points > 0.0));
        let out_of = out_of
            .with_context(|| format!("the `Points Possible` row gives \"{title}\" no points to scale the grades to"))?;
        let students = (header_row + 1..rows.len()).map(|row| (plain_id(cell(&rows[row], id_column)).to_owned(), row));
        Ok(Target { students: students.collect(), column, title, out_of: out_of.to_owned() })
    };
    Some(target())
}

/// A spreadsheet may have given the ids decimals, as in `101.00`.
fn plain_id(id: &str) -> &str {
    id.split_once(['.', ',']).filter(|(_, zeros)| matches!(*zeros, "0" | "00")).map_or(id, |(whole, _)| whole)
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

/// `None` if this is no Moodle worksheet. Its headings are translated, so it is known by its shape:
/// a first column of a word and a number, and the grade just before a maximum that every row shares.
fn moodle(rows: &[Vec<String>]) -> Option<Result<Target>> {
    let participant = |row: &[String]| -> Option<String> {
        let identifier = cell(row, 0);
        let numbers: Vec<&str> =
            identifier.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
        let fits = row.iter().filter(|cell| !cell.is_empty()).count() >= 3 && identifier.contains(char::is_alphabetic);
        (fits && numbers.len() == 1).then(|| numbers[0].to_owned())
    };
    let students: Vec<(String, usize)> =
        rows.iter().enumerate().filter_map(|(index, row)| Some((participant(row)?, index))).collect();
    let first_row = students.first()?.1;
    let header = rows[..first_row].iter().rfind(|row| row.iter().any(|cell| !cell.is_empty()))?;
    let is_maximum = |column: usize| {
        let maximum = decimal(cell(&rows[first_row], column)).filter(|points| *points > 0.0);
        let is_grade = |text: &str| text.is_empty() || decimal(text).is_some();
        maximum.is_some()
            && students.iter().all(|(_, row)| {
                decimal(cell(&rows[*row], column)) == maximum && is_grade(cell(&rows[*row], column - 1))
            })
    };
    let (grade, maximum) = match (column_named(header, "Grade"), column_named(header, "Maximum Grade")) {
        (Some(grade), Some(maximum)) => (grade, maximum),
        // After the maximum come at least "can be changed" and two dates.
        _ => (2..header.len().saturating_sub(1))
            .rfind(|&column| is_maximum(column))
            .map(|maximum| (maximum - 1, maximum))?,
    };
    let out_of = cell(&rows[first_row], maximum).to_owned();
    Some(match decimal(&out_of) {
        Some(points) if points > 0.0 => Ok(Target { students, column: grade, title: header[grade].clone(), out_of }),
        _ => Err(anyhow::anyhow!("the maximum grade is \"{out_of}\", which is no number to scale the grades to")),
    })
}

fn column_named(header: &[String], name: &str) -> Option<usize> {
    header.iter().position(|heading| heading.eq_ignore_ascii_case(name))
}

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

/// Both systems write two decimals, so the last point or comma is the decimal mark, and any other groups thousands.
fn decimal(text: &str) -> Option<f64> {
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, "0"));
    let number: f64 = format!("{}.{fraction}", whole.replace(['.', ',', ' ', '\u{a0}'], "")).parse().ok()?;
    // `1,000` could be one or a thousand.
    (fraction.len() != 3 && number.is_finite()).then_some(number)
}
