//! An exercise's shaders in one folder on disk.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::Exercise;
use crate::files;
use crate::glsl::{MAX_SHADER_BYTES, ShaderName, Sources, Stage};

impl Exercise {
    pub fn shaders_folder(&self) -> PathBuf {
        self.folder.join("shaders")
    }

    /// The shaders in a folder. The starter stands in for a missing stage; `None` if both are missing.
    pub fn read_shaders(&self, folder: &Path) -> Result<Option<Sources>> {
        let found = self.shader_files(folder)?;
        let mut sources = self.starter.clone();
        for (stage, path) in &found {
            let is_small = path.metadata().is_ok_and(|metadata| metadata.len() <= MAX_SHADER_BYTES);
            ensure!(is_small, "{} is over the limit of 256 KiB for a shader", path.display());
            sources[*stage] = files::read_text(path)?;
        }
        Ok((!found.is_empty()).then_some(sources))
    }

    /// A stage's file as a terminal should name it: from the working folder, where it lies below that.
    pub fn shown_path(&self, folder: &Path, stage: Stage) -> String {
        let found = self.shader_files(folder).unwrap_or_default().into_iter().find(|(own, _)| *own == stage);
        let path = found.map_or_else(|| folder.join(stage.file_name(self.stem())), |(_, path)| path);
        path.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(&path).display().to_string()
    }

    /// Each stage's file: the one with the exact name, or else the only one like `Toon.frag.txt`.
    pub fn shader_files(&self, folder: &Path) -> Result<Vec<(Stage, PathBuf)>> {
        let mut found: Vec<(Stage, PathBuf)> = Vec::new();
        for stage in Stage::BOTH {
            let exact = folder.join(stage.file_name(self.stem()));
            let is_own = |path: &PathBuf| {
                let name = path.file_name().and_then(|name| ShaderName::parse(name.to_str()?));
                name.is_some_and(|name| name.stage == stage && name.owner([self.stem()].into_iter()).is_some())
            };
            let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            let mut paths: Vec<PathBuf> = paths.filter(|path| is_own(path) && path.is_file()).collect();
            paths.sort();
            match &paths[..] {
                [] => {}
                _ if paths.contains(&exact) => found.push((stage, exact)),
                [only] => found.push((stage, only.clone())),
                [a, b, ..] => {
                    bail!("both {} and {} could be {}: rename one", a.display(), b.display(), exact.display())
                }
            }
        }
        Ok(found)
    }
}
