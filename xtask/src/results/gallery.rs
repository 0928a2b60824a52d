//! The pictures that the reports show, each encoded once and named by its contents.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use engine::Hash;
use engine::grade::heat_map;
use engine::render::Picture;

/// The file names of the student's picture, the goal and their difference.
pub type PictureNames = [String; 3];

#[derive(Default)]
pub struct Gallery(Mutex<Shelves>);

#[derive(Default)]
struct Shelves {
    pngs: HashMap<String, Arc<[u8]>>,
    /// By the hashes of the pictures that each was made from.
    names: HashMap<Vec<Hash>, String>,
}

impl Gallery {
    pub fn add(&self, [mine, goal]: &[Arc<Picture>; 2]) -> PictureNames {
        [
            self.encoded(vec![mine.hash()], || mine.png()),
            self.encoded(vec![goal.hash()], || goal.png()),
            self.encoded(vec![mine.hash(), goal.hash()], || heat_map(mine, goal).png()),
        ]
    }

    /// Returns its name.
    pub fn add_png(&self, png: Vec<u8>) -> String {
        let name = Self::name_of(&png);
        self.shelves().pngs.insert(name.clone(), png.into());
        name
    }

    pub fn png(&self, name: &str) -> Option<Arc<[u8]>> {
        self.shelves().pngs.get(name).cloned()
    }

    /// The name that a PNG's bytes give it.
    pub fn name_of(png: &[u8]) -> String {
        format!("{}.png", &engine::Hasher::new().update(png).finalize().to_hex()[..24])
    }

    fn encoded(&self, made_from: Vec<Hash>, encode: impl FnOnce() -> Vec<u8>) -> String {
        let known = self.shelves().names.get(&made_from).cloned();
        let name = known.unwrap_or_else(|| self.add_png(encode()));
        self.shelves().names.insert(made_from, name.clone());
        name
    }

    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        self.0.lock().expect("nothing panics under this lock")
    }
}
