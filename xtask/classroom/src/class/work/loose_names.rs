//! Shader files that have their exercise's name among other words, such as `toon copy.frag`.

use std::ops::Range;
use std::sync::LazyLock;

use base::text::pattern;
use exercise::{Listing, ShaderName};
use glsl::Stage;
use regex::Regex;

use crate::class::names::plain_words;

/// A file of an exercise, and the words of the student's name for it that say so.
struct Mention<'a> {
    listing: &'a Listing,
    file_stem: &'a str,
    words: Range<usize>,
}

/// The exercise that such a file is for, and its proper name. `None` unless the name points at exactly one file.
pub(crate) fn proper_name<'a>(name: &str, text: &str, listings: &'a [Listing]) -> Option<(&'a Listing, String)> {
    let words: Vec<String> = words_of(name);
    let stage: Stage = stage_of(name, text);
    let mut mentions: Vec<Mention<'a>> = Vec::new();
    for listing in listings {
        for file_stem in &listing.file_stems {
            mentions.extend(place_of(file_stem, &words).map(|words| Mention { listing, file_stem, words }));
        }
    }
    if mentions.is_empty() {
        // `ex08.frag` names no pass, so it will do only where there is one program.
        for listing in listings.iter().filter(|listing| listing.file_stems.len() == 1) {
            let number: &str = listing.name.split('-').next()?;
            mentions.extend(place_of(number, &words).map(|words| Mention {
                listing,
                file_stem: listing.stem(),
                words,
            }));
        }
    }
    // `blinn-phong` holds `phong`, but `toon-outline` names two exercises.
    let longest: &Mention<'a> = mentions.iter().max_by_key(|mention| mention.words.len())?;
    let is_inside =
        |other: &Mention<'_>| longest.words.start <= other.words.start && other.words.end <= longest.words.end;
    if !mentions.iter().all(is_inside) {
        return None;
    }
    Some((longest.listing, format!("{}.{}", longest.file_stem, stage.extension())))
}

/// Also parts `myToon2` into its three words.
fn words_of(name: &str) -> Vec<String> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Lu}?\p{Ll}+|\d+"));
    plain_words(&WORD.replace_all(name, " $0 "))
}

fn place_of(wanted: &str, words: &[String]) -> Option<Range<usize>> {
    let wanted: Vec<String> = words_of(wanted);
    let start: usize = words.windows(wanted.len().max(1)).position(|run| run == wanted)?;
    Some(start..start + wanted.len())
}

/// By its extension, by a word for `toon_fragment.glsl`, and by its code for `toon.glsl`.
pub(crate) fn stage_of(name: &str, text: &str) -> Stage {
    if let Some(name) = ShaderName::parse(name) {
        return name.stage;
    }
    let words: Vec<String> = words_of(name);
    let has_any = |names: [&str; 3]| words.iter().any(|word| names.contains(&word.as_str()));
    match (has_any(["vert", "vertex", "vs"]), has_any(["frag", "fragment", "fs"])) {
        (true, false) => Stage::Vertex,
        (false, true) => Stage::Fragment,
        _ if glsl::code(text).contains("gl_Position") => Stage::Vertex,
        _ => Stage::Fragment,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proper(name: &str) -> Option<String> {
        let listing = |name: &str, stems: &[&str]| Listing {
            name: name.to_owned(),
            folder: name.into(),
            extra: false,
            file_stems: stems.iter().map(|stem| (*stem).to_owned()).collect(),
        };
        let listings = [
            listing("ex04-phong", &["phong"]),
            listing("ex08-toon", &["toon"]),
            listing("ex12-blinn-phong", &["blinn-phong"]),
            listing("ex25-shadow", &["shadow.depth", "shadow"]),
        ];
        proper_name(name, "// Not gl_Position.", &listings).map(|(_, proper)| proper)
    }

    #[test]
    fn a_name_among_other_words_is_found() {
        for name in
            ["toon copy.frag", "Copy of Toon.frag", "JaneDoeToon2.fs", "ex08.frag", "toon_fragment.glsl", "toon.glsl"]
        {
            assert_eq!(proper(name).as_deref(), Some("toon.frag"), "{name}");
        }
        assert_eq!(proper("blinn_phong final.vert").as_deref(), Some("blinn-phong.vert"));
        assert_eq!(proper("shadow.depth - Kopie.vert").as_deref(), Some("shadow.depth.vert"));
    }

    #[test]
    fn a_name_that_fits_no_file_or_several_is_not_guessed_at() {
        for name in ["cartoon.frag", "toon-phong.frag", "ex25.frag", "shader.frag"] {
            assert_eq!(proper(name), None, "{name}");
        }
    }
}
