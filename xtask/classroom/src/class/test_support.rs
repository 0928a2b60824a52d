//! Reads made-up downloads for a made-up course. Nothing is drawn: a shader's one word says whether it is right.

use std::io::{Cursor, Write};
use std::path::Path;

use base::files::{self, MemoryFolder};
use exercise::Course;
use glsl::Stage;

use super::{Attempt, Class, Download, HandIn, ReadAs, Work};

pub const RIGHT: &[u8] = b"RIGHT;";
pub const WRONG: &[u8] = b"WRONG;";
/// Of both stages.
pub const STARTER: &[u8] = b"STARTER;";

pub type Entries<'a> = [(&'a str, &'a [u8])];

pub fn zipped(entries: &Entries) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn tarred_and_gzipped(entries: &Entries) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (name, contents) in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(contents.len() as u64);
        tar.append_data(&mut header, name, *contents).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

/// It has ex08-toon and ex09-fog, and lasts as long as its folder. Both stages of fog are to be filled in.
pub fn made_up_course() -> (Course, MemoryFolder) {
    const TO_FILL_IN: &str = concat!("// BEGIN SOLUTION", "\n//> STARTER;\nRIGHT;\n// END SOLUTION");
    let root = MemoryFolder::with::<&str>([]);
    for (name, stem) in [("ex08-toon", "toon"), ("ex09-fog", "fog")] {
        for (file, text) in [
            ("exercise.toml", "version = 2\ntitle = 'T'\ntask = 'T'\npoints = 10\n[[cases]]\nname = 'only'"),
            ("solution/rubric.toml", "version = 2"),
            ("solution/STEM.vert", if stem == "fog" { TO_FILL_IN } else { "STARTER;" }),
            ("solution/STEM.frag", TO_FILL_IN),
        ] {
            files::write(&root.path().join(name).join(file.replace("STEM", stem)), text).unwrap();
        }
    }
    (Course::open(root.path()).unwrap(), root)
}

/// For ex08-toon alone.
pub fn read_path(path: &Path, read_as: Option<ReadAs>) -> Class {
    let (course, _folder) = made_up_course();
    let exercises = course.load_selected(&["toon".to_owned()], false).unwrap();
    Class::read(&[Download { path, late: false }], read_as, &course, &exercises, &[]).unwrap()
}

/// Writes the entries into an empty folder, and reads the one called `name`, or the folder of that name.
pub fn read_among(entries: &Entries, name: &str, read_as: Option<ReadAs>) -> Class {
    let folder = tempfile::tempdir().unwrap();
    for (path, contents) in entries {
        files::write(&folder.path().join(path), contents).unwrap();
    }
    read_path(&folder.path().join(name), read_as)
}

pub fn read_archive(name: &str, contents: &[u8]) -> Class {
    read_among(&[(name, contents)], name, None)
}

pub fn read_zip(entries: &Entries) -> Class {
    read_archive("class.zip", &zipped(entries))
}

pub fn read_zip_as(entries: &Entries, read_as: ReadAs) -> Class {
    read_among(&[("class.zip", &zipped(entries))], "class.zip", Some(read_as))
}

/// Reads the same entries as a folder, and as a zip with a folder around them.
#[track_caller]
pub fn check(entries: &Entries, expected: &[&str]) -> Class {
    let within = |folder: &str, read: &dyn Fn(&Entries) -> Class| {
        let paths: Vec<String> = entries.iter().map(|(path, _)| format!("{folder}/{path}")).collect();
        read(&paths.iter().zip(entries).map(|(path, entry)| (path.as_str(), entry.1)).collect::<Vec<_>>())
    };
    assert_eq!(within("Lab 3", &read_zip).statuses(), expected, "as a zip");
    let class = within("class", &|entries| read_among(entries, "class", None));
    assert_eq!(class.statuses(), expected, "as a folder");
    class
}

#[track_caller]
pub fn assert_has(text: impl AsRef<str>, parts: &[&str]) {
    for part in parts {
        assert!(text.as_ref().contains(part), "no `{part}` in:\n{}", text.as_ref());
    }
}

impl Class {
    /// `name#id:status` for each student.
    pub fn statuses(&self) -> Vec<String> {
        let line = |hand_in: &HandIn| {
            let id = hand_in.student.id.as_ref().map(|id| format!("#{id}")).unwrap_or_default();
            format!("{}{id}:{}", hand_in.student.name, status(hand_in.best()))
        };
        self.hand_ins.iter().map(line).collect()
    }

    pub fn of(&self, name: &str) -> &HandIn {
        self.hand_ins.iter().find(|hand_in| hand_in.student.name == name).unwrap()
    }

    /// All that is said about the download and its students.
    pub fn told(&self) -> String {
        let unclaimed = self.unclaimed.iter().map(|file| format!("unclaimed: {file}"));
        self.readings
            .iter()
            .cloned()
            .chain(unclaimed)
            .chain(self.hand_ins.iter().map(HandIn::told))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl HandIn {
    pub fn best(&self) -> &Attempt {
        let rank =
            |attempt: &&Attempt| ["pass", "fail", "rejected"].iter().rev().position(|one| *one == status(attempt));
        self.work[0].all().iter().rev().max_by_key(rank).unwrap()
    }

    pub fn told(&self) -> String {
        let mut lines = [&self.notes[..], &self.remarks, &self.doubts, &self.best().doubts].concat();
        lines.extend(self.unmatched_files.iter().map(|file| file.remark()));
        if let Work::Rejected { message, .. } = &self.best().work {
            lines.push(message.clone());
        }
        lines.join("\n")
    }
}

fn status(attempt: &Attempt) -> &'static str {
    match &attempt.work {
        Work::Missing => "missing",
        Work::Rejected { .. } => "rejected",
        Work::Shaders { sources, .. } => match Stage::BOTH.map(|stage| sources.main()[stage].trim().as_bytes()) {
            [STARTER, RIGHT] => "pass",
            [STARTER, STARTER] => "not-started",
            _ => "fail",
        },
    }
}
