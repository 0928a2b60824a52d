//! File names as students, browsers and learning platforms leave them.

use std::sync::LazyLock;

use engine::glsl::ShaderName;
use engine::text::pattern;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

/// macOS stores `é` as `e` and an accent.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

pub(super) fn zip_stem(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("zip")).map(|(stem, _)| stem)
}

/// Also true of shaders under names that the course does not use, which are worth listing.
pub(super) fn looks_like_shader(name: &str) -> bool {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)\.(?:(?:vert|frag)(?:\.(?:txt|pdf|rtf|docx?))?|glsl|[vf]sh?)$"));
    NAME.is_match(name) || ShaderName::parse(name).is_some()
}
