//! File names as students, browsers and learning platforms leave them.

use std::sync::LazyLock;

use engine::glsl::Stage;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

/// macOS stores `é` as `e` and an accent.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

pub(super) fn zip_stem(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("zip")).map(|(stem, _)| stem)
}

/// What a browser or Canvas adds to a repeated name: ` (1)`, `-1` or `-<uuid>`.
const REPEAT: &str = r"(?: ?\(\d+\)|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d+)*";

/// A shader file's name, taken apart.
pub(super) struct ShaderName {
    /// In lower case, with any repeat suffix.
    stem: String,
    pub stage: Stage,
}

impl ShaderName {
    pub(super) fn parse(name: &str) -> Option<Self> {
        static NAME: LazyLock<Regex> =
            LazyLock::new(|| pattern(&format!(r"(?s)^(.*?)\.(vert|frag)(?:{REPEAT}\.(?:txt|glsl|vert|frag))*$")));
        let name = name.to_lowercase();
        let parts = NAME.captures(&name)?;
        Some(Self {
            stem: parts[1].to_owned(),
            stage: if &parts[2] == "vert" { Stage::Vertex } else { Stage::Fragment },
        })
    }

    /// The stem that this name is a copy of. The longest wins, since an exercise may itself be called `toon-2`.
    pub(super) fn owner<'a>(&self, stems: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        static SUFFIX: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("^{REPEAT}$")));
        stems
            .filter(|stem| self.stem.strip_prefix(stem).is_some_and(|rest| SUFFIX.is_match(rest)))
            .max_by_key(|stem| stem.len())
    }
}

/// Also true of shaders under names that the course does not use, which are worth listing.
pub(super) fn looks_like_shader(name: &str) -> bool {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)\.(?:(?:vert|frag)(?:\.(?:txt|pdf|rtf|docx?))?|glsl|[vf]sh?)$"));
    NAME.is_match(name) || ShaderName::parse(name).is_some()
}

pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}
