//! Reads a lesson's PNG picture.

use anyhow::Result;
use glam::Vec2;
use image::{ImageFormat, Rgba, RgbaImage, imageops};

use super::{Bitmap, LONGEST_SIDE};

pub(super) fn decode(bytes: &[u8]) -> Result<Bitmap> {
    let mut picture = image::load_from_memory_with_format(bytes, ImageFormat::Png)?;
    if picture.width().max(picture.height()) > LONGEST_SIDE {
        picture = picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    let size: [u32; 2] = [picture.width(), picture.height()];
    // Dark lines on a transparent ground would not show in the dark window.
    let mut page = RgbaImage::from_pixel(size[0], size[1], Rgba([255; 4]));
    imageops::overlay(&mut page, &picture.into_rgba8(), 0, 0);
    Ok(Bitmap { size, rgba: page.into_raw(), points: Vec2::new(size[0] as f32, size[1] as f32) })
}
