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

/// "a", "a and b", "a, b and c".
pub fn list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_editors_line_ends_and_marks_give_the_same_text() {
        let utf16: Vec<u8> = "\u{feff}a\r\né".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in ["a\né".as_bytes(), "a\ré".as_bytes(), "\u{feff}a\r\né".as_bytes(), &utf16] {
            assert_eq!(decode(bytes), "a\né");
        }
    }

    #[test]
    fn escapes_and_reordering_marks_are_not_printed() {
        assert_eq!(one_line("a\u{1b}[2J\u{202e}\tb\nc"), "a\u{fffd}[2J\u{fffd} b c");
    }

    #[test]
    fn text_is_cut_between_characters() {
        assert_eq!([shorten("äöü", 2), shorten("äöü", 3)], ["äö…", "äöü"]);
    }

    #[test]
    fn points_have_no_needless_digits_and_no_minus_zero() {
        assert_eq!([7.0, 4.899_999, 3.434, -0.001].map(number), ["7", "4.9", "3.43", "0"]);
    }
}
