//! `rubric.toml` and `mistakes.toml`: mistakes and equivalent answers, written as edits of the solution.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::case::{self, CaseEntry};
use super::{
    Accepted, Answer, Case, Key, Marked, Mistake, Origin, RUBRIC, SHARED_MISTAKES, Solution, Starters, Uniform,
};
use crate::files::{self, TomlFile, Version1};
use crate::glsl::{self, Sources, Stage};
use crate::text::Fault;

pub(super) struct Rubric {
    file: TomlFile,
    own: RubricFile,
    shared: Option<(TomlFile, SharedFile)>,
    marked: [Marked; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RubricFile {
    #[serde(rename = "version")]
    _version: Version1,
    /// Ids and groups of `mistakes.toml`.
    #[serde(default)]
    shared: Vec<String>,
    #[serde(default)]
    except: Vec<String>,
    /// The least that a shared mistake keeps here, since an earlier exercise has charged for it.
    #[serde(default)]
    carried_credit: f64,
    #[serde(default)]
    cases: Vec<CaseEntry>,
    #[serde(default)]
    mistakes: Vec<EditEntry>,
    #[serde(default)]
    equivalents: Vec<EditEntry>,
    #[serde(default)]
    accepted: Vec<Accepted>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SharedFile {
    #[serde(rename = "version")]
    _version: Version1,
    #[serde(default)]
    mistakes: Vec<EditEntry>,
    #[serde(default)]
    equivalents: Vec<EditEntry>,
}

/// A mistake or, without a message and credit, an equivalent answer.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EditEntry {
    id: String,
    group: Option<String>,
    message: Option<String>,
    credit: Option<f64>,
    #[serde(default)]
    undefined: bool,
    find: String,
    replace: Replacements,
    #[serde(default)]
    with: Vec<Edit>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a text, or a list of texts")]
enum Replacements {
    One(String),
    Several(Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    find: String,
    replace: String,
}

impl Rubric {
    pub(super) fn load(folder: &Path, stem: &str, course_root: &Path, hasher: &mut blake3::Hasher) -> Result<Self> {
        let mut read_stage = |stage: Stage| {
            let path = folder.join("solution").join(stage.file_name(stem));
            let text = files::read_text(&path)?;
            hasher.update(text.as_bytes());
            Marked::parse(&text, stage, &path)
        };
        let marked = [read_stage(Stage::Vertex)?, read_stage(Stage::Fragment)?];
        let file = TomlFile::open(&folder.join(RUBRIC))?;
        hasher.update(file.text.as_bytes());
        let own: RubricFile = file.parse()?;
        let mut shared = None;
        if !own.shared.is_empty() {
            let file = TomlFile::open(&course_root.join(SHARED_MISTAKES))?;
            hasher.update(file.text.as_bytes());
            let parsed: SharedFile = file.parse()?;
            shared = Some((file, parsed));
        }
        Ok(Self { file, own, shared, marked })
    }

    pub(super) fn hidden_cases(&self, uniforms: &[Uniform], folder: &Path) -> Result<Vec<Case>> {
        case::resolve_all(&self.own.cases, true, uniforms, folder, &self.file)
    }

    pub(super) fn into_key_and_starter(self, starters: Starters) -> Result<(Key, Sources)> {
        self.check_own_values().map_err(|error| self.file.place(error))?;
        let sources = Sources::from_fn(|stage| self.marked[stage as usize].solution.clone());
        let starter = Sources::from_fn(|stage| self.marked[stage as usize].starter.clone());

        let mut mistakes: Vec<Mistake> = Vec::new();
        for (entry, shared_in) in self.entries(&self.own.mistakes, |shared| &shared.mistakes) {
            let least_credit = if shared_in.is_some() { self.own.carried_credit } else { 0.0 };
            let mistake = entry.mistake(&sources, least_credit).map_err(|fault| self.place(fault, shared_in))?;
            if mistakes.iter().any(|other| other.id == entry.id) {
                return Err(self
                    .file
                    .place(Fault::repeat(&entry.id, format!("two mistakes have the id `{}`", entry.id))));
            }
            mistakes.push(mistake);
        }
        let mut equivalents: Vec<Answer> = Vec::new();
        for (entry, shared_in) in self.entries(&self.own.equivalents, |shared| &shared.equivalents) {
            let forms = entry.forms(&sources).map_err(|fault| self.place(fault, shared_in))?;
            equivalents.extend(forms.into_iter().map(|sources| Answer { id: entry.id.clone(), sources }));
        }
        let goal = Origin::Shader(sources.clone());
        let solution = Solution { sources, marked: self.marked, equivalents, accepted: self.own.accepted };
        Ok((
            Key {
                goal,
                mistakes,
                solution: Some(solution),
                starters,
                baked_reads: Vec::new(),
                baked_formula: None,
                sharp_goal: Vec::new(),
                withheld_cases: 0,
            },
            starter,
        ))
    }

    /// The rubric's own entries, then those that it takes, each with the shared file that it stands in.
    fn entries<'a>(
        &'a self,
        own: &'a [EditEntry],
        section: fn(&SharedFile) -> &Vec<EditEntry>,
    ) -> impl Iterator<Item = (&'a EditEntry, Option<&'a TomlFile>)> {
        let listed = |names: &[String], entry: &EditEntry| entry.names().any(|name| names.iter().any(|n| n == name));
        let shared = self
            .shared
            .iter()
            .flat_map(move |(file, shared)| section(shared).iter().map(move |entry| (entry, Some(file))));
        let taken =
            shared.filter(move |(entry, _)| listed(&self.own.shared, entry) && !listed(&self.own.except, entry));
        own.iter().map(|entry| (entry, None)).chain(taken)
    }

    fn place(&self, fault: Fault, shared_in: Option<&TomlFile>) -> anyhow::Error {
        match shared_in {
            Some(file) => file
                .place(fault)
                .context(format!("{} takes a shared entry that does not fit", self.file.path.display())),
            None => self.file.place(fault),
        }
    }

    fn check_own_values(&self) -> Result<()> {
        let in_range = (0.0..1.0).contains(&self.own.carried_credit);
        ensure!(in_range, Fault::new("carried_credit", "`carried_credit` must be at least 0 and less than 1"));
        let entries = self.shared.iter().flat_map(|(_, shared)| shared.mistakes.iter().chain(&shared.equivalents));
        let known: Vec<&str> = entries.flat_map(EditEntry::names).collect();
        for name in self.own.shared.iter().chain(&self.own.except) {
            ensure!(known.contains(&name.as_str()), Fault::unknown("shared mistake or group", name, known));
        }
        for accepted in &self.own.accepted {
            ensure!(
                !accepted.reason.trim().is_empty(),
                Fault::new(&accepted.line, "an accepted mutant needs a `reason`")
            );
        }
        Ok(())
    }
}

impl EditEntry {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.group.as_deref().into_iter().chain([self.id.as_str()])
    }

    fn mistake(&self, solution: &Sources, least_credit: f64) -> Result<Mistake, Fault> {
        let (Some(message), Some(credit)) = (&self.message, self.credit) else {
            return Err(self.fault("a mistake needs a `message` and a `credit`"));
        };
        if !(0.0..1.0).contains(&credit) {
            return Err(self.fault("`credit` must be at least 0 and less than 1: only a pass earns full marks"));
        }
        Ok(Mistake {
            id: self.id.clone(),
            message: message.split_whitespace().collect::<Vec<&str>>().join(" "),
            credit: credit.max(least_credit),
            undefined: self.undefined,
            forms: self.forms(solution)?.into_iter().map(Origin::Shader).collect(),
        })
    }

    fn forms(&self, solution: &Sources) -> Result<Vec<Sources>, Fault> {
        let replacements: &[String] = match &self.replace {
            Replacements::One(text) => std::slice::from_ref(text),
            Replacements::Several(texts) => texts,
        };
        let form = |replacement: &String| {
            let mut sources = solution.clone();
            self.apply(&self.find, replacement, &mut sources)?;
            self.with.iter().try_for_each(|edit| self.apply(&edit.find, &edit.replace, &mut sources))?;
            Ok(sources)
        };
        replacements.iter().map(form).collect()
    }

    /// Comments are not searched, so that rewording one breaks no rubric.
    fn apply(&self, find: &str, replace: &str, sources: &mut Sources) -> Result<(), Fault> {
        let mut matches: Vec<(Stage, usize)> = Vec::new();
        for stage in Stage::BOTH {
            matches.extend(glsl::without_comments(&sources[stage]).match_indices(find).map(|(at, _)| (stage, at)));
        }
        let [(stage, at)] = matches[..] else {
            let advice =
                if matches.is_empty() { "Copy the text from the solution." } else { "Quote more of the line." };
            return Err(self.fault(&format!(
                "`{find}` stands {} times in the solution, and must stand once. {advice}",
                matches.len()
            )));
        };
        sources[stage].replace_range(at..at + find.len(), replace);
        Ok(())
    }

    fn fault(&self, cause: &str) -> Fault {
        Fault { key: Some("id".to_owned()), ..Fault::new(&self.id, format!("`{}`: {cause}", self.id)) }
    }
}
