//! Users' text on its way in and out.

/// Bytes as text with `\n` line ends, whatever the editor saved.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Text that cannot steer a terminal or reorder what stands around it. Line ends are kept.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\n' => c,
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// [`printable`], on one line.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

/// At most `most` characters, with an ellipsis where some were cut.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A number as people write points: two decimals at most, no trailing zeros.
pub fn number(value: f64) -> String {
    format!("{}", hundredths(value))
}

/// "1 case", "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn hundredths(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 100.0).round() / 100.0 + 0.0
}

/// The known name that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let scored = known.into_iter().map(|candidate| (strsim::jaro_winkler(&name, &candidate.to_lowercase()), candidate));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}

/// One of the kit's own regular expressions.
pub fn pattern(text: &str) -> regex::Regex {
    regex::Regex::new(text).expect("the pattern is valid")
}

/// A fault in a name or value that a user wrote. [`crate::files::TomlFile`] finds its line.
#[derive(Debug)]
pub struct Fault {
    /// The user's own words, by which the place is found.
    pub written: String,
    pub cause: String,
    /// The keys and indices that lead to the table in which the words stand.
    pub table: Vec<String>,
    /// The key whose value they are, where the same words may stand under others.
    pub key: Option<String>,
    /// The fault is in writing them again, so the last place is meant.
    pub repeated: bool,
}

impl Fault {
    pub fn new(written: &str, cause: impl Into<String>) -> Self {
        Self { written: written.to_owned(), cause: cause.into(), table: Vec::new(), key: None, repeated: false }
    }

    pub fn repeat(written: &str, cause: impl Into<String>) -> Self {
        Self { repeated: true, ..Self::new(written, cause) }
    }

    /// Where `error` is a fault, says that it lies in this entry of the array or table `key`.
    pub fn within(error: impl Into<anyhow::Error>, key: &str, entry: impl ToString) -> anyhow::Error {
        let mut error: anyhow::Error = error.into();
        if let Some(fault) = error.downcast_mut::<Self>() {
            fault.table.splice(0..0, [key.to_owned(), entry.to_string()]);
        }
        error
    }

    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let advice = match nearest(name, known) {
            Some(near) => format!("The nearest is `{near}`."),
            None => "None is defined.".to_owned(),
        };
        Self { key: Some(what.to_owned()), ..Self::new(name, format!("there is no {what} `{name}`. {advice}")) }
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Fault {}
