//! What an exercise's files are called.

pub const MANIFEST: &str = "exercise.toml";
pub const RUBRIC: &str = "solution/rubric.toml";
pub const SHARED_MISTAKES: &str = "mistakes.toml";
pub const LESSON: &str = "README.md";
pub const LESSON_PICTURE: &str = "goal.png";

/// `toon` for `ex08-toon`.
pub fn stem_of(name: &str) -> &str {
    name.split_once('-').map_or(name, |(_, stem)| stem)
}
