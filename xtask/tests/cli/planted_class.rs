//! A Canvas class whose faults are known, with up to three in one shader.

use glsl::Stage;

use crate::support::*;

pub const CLASS_SIZE: usize = 58;

pub struct Planted {
    /// A part of its row's title, or of its example line.
    pub shown_by: &'static str,
    find: &'static str,
    /// Students take these in turn.
    spellings: &'static [&'static str],
    /// One student in so many has it, from the `first` on.
    every: usize,
    first: usize,
}

const fn planted(
    shown_by: &'static str,
    find: &'static str,
    spellings: &'static [&'static str],
    every: usize,
    first: usize,
) -> Planted {
    Planted { shown_by, find, spellings, every, first }
}

pub const FLOOR: Planted = planted("Floor instead of ceil", "ceil(", &["floor(", "trunc("], 4, 0);
pub const NO_AMBIENT: Planted = planted("No ambient", "Light.La * Material.Ka + ", &[""], 6, 2);
pub const SEMICOLON: Planted = planted("Compile error", "dot(n, l), 0.0);", &["dot(n, l), 0.0)"], 11, 4);
/// The rubric lists none of the last three, and two of them are "the wrong value is used".
pub const TOON_FAULTS: [Planted; 8] = [
    FLOOR,
    NO_AMBIENT,
    SEMICOLON,
    planted("Normal not renormalised", "normalize(N)", &["N"], 5, 1),
    planted("Light vector reversed", "Light.Position - ec", &["ec - Light.Position", "-(Light.Position - ec)"], 14, 3),
    planted("extra operation", "vec4(color,", &["vec4(color * 0.5,", "vec4(color / 2.0,", "vec4(0.5 * color,"], 10, 5),
    planted("/ Material.alpha", "/ levels", &["/ Material.alpha"], 16, 7),
    planted("nDotL * Material.alpha", "nDotL * levels", &["nDotL * Material.alpha"], 16, 10),
];

impl Planted {
    pub fn students(&self) -> Vec<usize> {
        (self.first..CLASS_SIZE).step_by(self.every).collect()
    }
}

/// As the gradebook has it. `Placeholder, Echo` is a part of `Placeholder, Echo B`.
pub fn name(student: usize) -> String {
    const WORDS: [&str; 10] = ["Alfa", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Zoë"];
    format!("Placeholder, {}{}", WORDS[student % 10], ["", " B", " C", " D", " E", " F"][student / 10])
}

pub fn names(students: &[usize]) -> Vec<String> {
    let mut names: Vec<String> = students.iter().map(|&student| name(student)).collect();
    names.sort();
    names
}

/// Students 0 to 39 hand in a right fog too, and student 40's is misnamed. Student 15 is late. Two more are enrolled.
pub fn planted_class() -> (Lab, Graded) {
    let lab = Lab::new();
    let (toon, fog) = (glsl::without_comments(&toon()), solution("fog").main()[Stage::Fragment].clone());
    let mut gradebook = String::from("Student,ID,Section,Lab (900)\nPoints Possible,,,20\n");
    for student in 0..CLASS_SIZE + 2 {
        gradebook += &format!("\"{}\",{},A,\n", name(student), 1000 + student);
    }
    for student in 0..CLASS_SIZE {
        let mut source: String = toon.clone();
        for fault in TOON_FAULTS.iter().filter(|fault| fault.students().contains(&student)) {
            source = edit(&source, fault.find, fault.spellings[student / fault.every % fault.spellings.len()]);
        }
        if student % 3 == 0 {
            source = source.replace("band", "level").replace("color", "shade");
        }
        let letters: String = name(student).to_lowercase().replace([',', ' '], "");
        let prefix = format!("class/{letters}_{}{}", if student == 15 { "LATE_" } else { "" }, 1000 + student);
        lab.write(&format!("{prefix}_1_toon.frag"), source);
        if student <= 40 {
            lab.write(&format!("{prefix}_2_{}.frag", if student == 40 { "shader" } else { "fog" }), &fog);
        }
    }
    let graded = lab.write("canvas.csv", gradebook).grade_toon(&[
        "fog",
        "phong",
        "--gradebook",
        "canvas.csv",
        "--late-penalty",
        "20",
    ]);
    (lab, graded)
}
