//! Finds a fault's words among the keys and values of a TOML file. Comments and parts of words never count.

use toml::Spanned;
use toml::de::DeValue;

use super::toml_tree;
use crate::text::Fault;

/// A key, or a string value.
struct Spot<'a> {
    /// The keys and indices that lead to it, in lower case.
    path: Vec<String>,
    /// The last key on the way, in lower case.
    key: String,
    /// `None` for the key itself.
    text: Option<&'a str>,
    offset: usize,
}

/// The values of these are for people, and any word may be one.
const PROSE: [&str; 8] = ["title", "task", "hints", "about", "isolates", "message", "comment", "reason"];

pub(super) fn offset(source: &str, fault: &Fault) -> Option<usize> {
    let document = toml_tree::parse(source).ok()?;
    let mut spots: Vec<Spot<'_>> = Vec::new();
    collect(&document, &[], "", &mut spots);

    let table: Vec<String> = fault.table.iter().map(|step| step.to_lowercase()).collect();
    let inside = || spots.iter().filter(|spot| spot.path.starts_with(&table));
    // A case may fail by a name that is written elsewhere, such as the node that a uniform follows.
    let elsewhere = || spots.iter().filter(|spot| fault.key.as_ref() == Some(&spot.key));
    best(inside(), fault)
        .or_else(|| best(elsewhere(), fault))
        .or_else(|| if table.is_empty() { None } else { inside().map(|spot| spot.offset).min() })
}

fn best<'a>(spots: impl Iterator<Item = &'a Spot<'a>>, fault: &Fault) -> Option<usize> {
    // A table's own keys come before those of the tables inside it.
    let ranked: Vec<((u8, usize), usize)> =
        spots.filter_map(|spot| Some(((spot.rank(fault)?, spot.path.len()), spot.offset))).collect();
    let top = ranked.iter().map(|(rank, _)| *rank).min()?;
    let offsets = ranked.iter().filter(|(rank, _)| *rank == top).map(|(_, offset)| *offset);
    if fault.repeated { offsets.max() } else { offsets.min() }
}

fn collect<'a>(value: &'a Spanned<DeValue<'_>>, path: &[String], key: &str, spots: &mut Vec<Spot<'a>>) {
    match value.get_ref() {
        DeValue::Table(table) => {
            for (name, inner) in table {
                let key = name.get_ref().to_lowercase();
                let path: Vec<String> = [path, std::slice::from_ref(&key)].concat();
                spots.push(Spot { path: path.clone(), key: key.clone(), text: None, offset: name.span().start });
                collect(inner, &path, &key, spots);
            }
        }
        DeValue::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                collect(item, &[path, &[index.to_string()]].concat(), key, spots);
            }
        }
        DeValue::String(text) => {
            spots.push(Spot { path: path.to_vec(), key: key.to_owned(), text: Some(text), offset: value.span().start });
        }
        _ => {}
    }
}

impl Spot<'_> {
    /// The lower, the likelier it is that the fault means this spot.
    fn rank(&self, fault: &Fault) -> Option<u8> {
        let Some(text) = self.text else {
            // `Fog.color` may be written as nested keys, and `Lights[1]` as `Lights[]`.
            let written = fault.written.split(" = ").next().unwrap_or_default();
            let plain = |name: &str| format!(".{}", without_indices(name).to_lowercase());
            let is_meant = plain(&self.path.join(".")).ends_with(&plain(written));
            return is_meant.then_some(if fault.key.is_some() { 3 } else { 1 });
        };
        if !without_indices(text).eq_ignore_ascii_case(&without_indices(&fault.written)) {
            return None;
        }
        let is_a_name = matches!(self.key.as_str(), "id" | "name");
        Some(match &fault.key {
            _ if PROSE.contains(&self.key.as_str()) => return None,
            Some(key) if *key == self.key => 0,
            // An unknown name is not at the place where something is given that name.
            Some(_) if is_a_name => 4,
            None if !is_a_name => 3,
            _ => 2,
        })
    }
}

fn without_indices(name: &str) -> String {
    let mut parts = name.split('[');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |plain, part| plain + "[" + part.trim_start_matches(|c: char| c.is_ascii_digit()))
}
