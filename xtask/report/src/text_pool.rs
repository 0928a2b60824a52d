//! Stores once each piece of text that a class repeats: a line of the starter, or the verdict on a common mistake.

use std::collections::HashMap;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct TextPool {
    pieces: Vec<Arc<str>>,
    places: HashMap<Arc<str>, usize>,
}

/// The first and last index of each stretch of pieces that lie side by side in the pool.
pub(super) type Ranges = Vec<(usize, usize)>;

impl TextPool {
    pub(super) fn add(&mut self, piece: &str) -> usize {
        if let Some(&index) = self.places.get(piece) {
            return index;
        }
        let piece: Arc<str> = piece.into();
        self.places.insert(piece.clone(), self.pieces.len());
        self.pieces.push(piece);
        self.pieces.len() - 1
    }

    pub(super) fn into_pieces(self) -> Vec<Arc<str>> {
        self.pieces
    }

    pub(super) fn add_split(&mut self, text: &str, separator: char) -> Ranges {
        let mut stretches: Ranges = Vec::new();
        for piece in text.split(separator) {
            let index: usize = self.add(piece);
            match stretches.last_mut() {
                Some((_, last)) if *last + 1 == index => *last = index,
                _ => stretches.push((index, index)),
            }
        }
        stretches
    }
}
