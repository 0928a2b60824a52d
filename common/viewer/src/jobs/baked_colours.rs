//! The goal's unclamped colours in a hand-out, which stores them in 16 bits for each channel.

use anyhow::{Result, ensure};
use exercise::{CASE_SIZE, Exercise, baked};
use glam::Vec3;
use scene::FloatPicture;

/// The distance between two numbers that [`FloatPicture::png`] can store.
const STEP: f32 = 1.0 / 4096.0;
/// It stores any number beyond these limits as the limit.
pub(crate) const LOWEST: f32 = -4.0;
pub(crate) const HIGHEST: f32 = 12.0 - STEP;

#[derive(Default)]
pub(super) struct BakedColours {
    /// The case that was read last.
    kept: Option<(usize, FloatPicture)>,
}

impl BakedColours {
    /// A channel that differs from `mine` only by the rounding of the file is given as `mine`.
    /// Otherwise a right shader's last digit would often differ from the goal's.
    pub(super) fn at(&mut self, exercise: &Exercise, case: usize, pixel: [u32; 2], mine: Option<Vec3>) -> Result<Vec3> {
        let stored: Vec3 = self.picture(exercise, case)?.pixel(pixel);
        let Some(mine) = mine else { return Ok(stored) };
        Ok(Vec3::select((stored - mine).abs().cmple(Vec3::splat(STEP)), mine, stored))
    }

    fn picture(&mut self, exercise: &Exercise, case: usize) -> Result<&FloatPicture> {
        let picture: FloatPicture = match self.kept.take() {
            Some((kept_case, picture)) if kept_case == case => picture,
            _ => {
                let path = baked::floats_path(&exercise.folder, case);
                let picture = FloatPicture::open(&path)?;
                ensure!(picture.size == CASE_SIZE, "{} is not the picture that was baked", path.display());
                picture
            }
        };
        Ok(&self.kept.insert((case, picture)).1)
    }
}
