//! Draws a lesson's SVG diagram. It gets the window's own fonts, and no other file.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use glam::Vec2;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver, ImageHrefResolver, Options, Resolvers, Tree};

use super::{Bitmap, LONGEST_SIDE};

const REGULAR: FontKey = FontKey(0);
const BOLD: FontKey = FontKey(1);
const MONO: FontKey = FontKey(2);
/// From this weight on, CSS prefers a bold face.
const SEMIBOLD_WEIGHT: u16 = 600;

/// With `scale` pixels to a point.
pub(super) fn draw(svg: &str, scale: f32) -> Result<Bitmap> {
    let tree: Tree = parse(svg)?;
    let own_size = Vec2::new(tree.size().width(), tree.size().height());
    let zoom: f32 = scale.min(LONGEST_SIDE as f32 / own_size.max_element());
    let pixels: Vec2 = (own_size * zoom).round().max(Vec2::ONE);
    let size: [u32; 2] = pixels.as_uvec2().to_array();
    let mut page = Pixmap::new(size[0], size[1]).context("it has no size")?;
    page.fill(Color::WHITE);
    resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut page.as_mut());
    Ok(Bitmap { size, rgba: page.take(), points: pixels / scale })
}

fn parse(svg: &str) -> Result<Tree> {
    // An `<image>` is the only way in which the library reaches outside the text. By default it reads any path.
    let has_image = AtomicBool::new(false);
    let refuse = || {
        has_image.store(true, Ordering::Relaxed);
        None
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| refuse()),
        resolve_string: Box::new(|_, _, _| refuse()),
    };
    let tree = Tree::from_str(svg, &Options::default(), &Resolvers { image_href, font: &WindowFonts })
        .context("it cannot be read as SVG")?;
    ensure!(!has_image.load(Ordering::Relaxed), "it includes another picture, which the window does not load");
    Ok(tree)
}

/// Whatever font a label asks for, it gets the nearest of these, so that it looks the same on every machine.
struct WindowFonts;

impl FontResolver for WindowFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        if font.families().contains(&FontFamily::Monospace) {
            Some(MONO)
        } else if font.weight() >= SEMIBOLD_WEIGHT {
            Some(BOLD)
        } else {
            Some(REGULAR)
        }
    }

    /// The regular face has the most characters.
    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        Some(REGULAR)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let face: &'static [u8] = match key {
            BOLD => dejavu::sans::bold(),
            MONO => dejavu::sans_mono::regular(),
            _ => dejavu::sans::regular(),
        };
        Some(FontData::new(face, 0))
    }
}
