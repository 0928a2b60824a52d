//! Whether a student's files are still a starter's.

use anyhow::Result;
use glsl::{ShaderFile, Sources};

use crate::Exercise;

impl Exercise {
    /// Whether a file is this starter's or an earlier one's, comments and spacing apart.
    pub fn is_starter(&self, file: &ShaderFile, text: &str) -> bool {
        glsl::same_code(text, &self.starter[file]) || self.key.starters.has(file, text)
    }

    pub fn is_untouched(&self, sources: &Sources) -> bool {
        sources.files().all(|(file, text)| self.is_starter(&file, text))
    }

    /// The sources with the starter's files in the place of an earlier starter's. `None` if they have none such.
    pub fn with_current_starter(&self, sources: &Sources) -> Option<Sources> {
        let mut current: Option<Sources> = None;
        for (file, text) in sources.files() {
            if self.key.starters.has(&file, text) && !glsl::same_code(text, &self.starter[&file]) {
                current.get_or_insert_with(|| sources.clone())[&file].clone_from(&self.starter[&file]);
            }
        }
        current
    }

    pub fn is_starter_recorded(&self) -> bool {
        self.starter.files().all(|(file, text)| self.key.starters.has(&file, text))
    }

    /// Adds the starter to `solution/starters.json`.
    pub fn record_starter(&self) -> Result<()> {
        self.key.starters.write_with(&self.starter, &self.folder)
    }
}
