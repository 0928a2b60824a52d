//! Shader files' names as students, browsers and learning platforms leave them.

use std::sync::LazyLock;

use regex::Regex;

use super::Stage;
use crate::text::pattern;

/// What a browser or Canvas adds to a repeated name: ` (1)`, `-1` or `-<uuid>`.
const REPEAT: &str = r"(?: ?\(\d+\)|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d+)*";

/// A shader file's name, taken apart.
pub struct ShaderName {
    /// In lower case, with any repeat suffix.
    stem: String,
    pub stage: Stage,
}

impl ShaderName {
    pub fn parse(name: &str) -> Option<Self> {
        static NAME: LazyLock<Regex> = LazyLock::new(|| {
            pattern(&format!(r"(?s)^(.*?)\.(vert|frag|[vf]sh?)(?:{REPEAT}\.(?:txt|glsl|vert|frag))*$"))
        });
        let name = name.to_lowercase();
        let parts = NAME.captures(&name)?;
        Some(Self {
            stem: parts[1].to_owned(),
            stage: if parts[2].starts_with('v') { Stage::Vertex } else { Stage::Fragment },
        })
    }

    /// The stem that this name is a copy of. The longest wins, since an exercise may itself be called `toon-2`.
    pub fn owner<'a>(&self, stems: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        static SUFFIX: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("^{REPEAT}$")));
        stems
            .filter(|stem| self.stem.strip_prefix(stem).is_some_and(|rest| SUFFIX.is_match(rest)))
            .max_by_key(|stem| stem.len())
    }
}
