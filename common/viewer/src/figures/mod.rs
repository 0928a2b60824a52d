//! The pictures in a lesson, as textures that the panel can draw.

mod png;
mod svg;

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context as _, Result, bail, ensure};
use base::{files, text};
use glam::Vec2;
use glium::Texture2d;
use glium::backend::Context;
use glium::texture::RawImage2d;
use glium::uniforms::{MagnifySamplerFilter, MinifySamplerFilter, SamplerBehavior, SamplerWrapFunction};
use imgui::{TextureId, Textures};
use imgui_glium_renderer::Texture;

use crate::state::lesson::{Lesson, is_web_address};

/// In pixels. A larger picture is scaled down, since a driver may refuse it as a texture.
const LONGEST_SIDE: u32 = 2048;

/// A picture on white, as on a page.
struct Bitmap {
    size: [u32; 2],
    /// Rows run from the top.
    rgba: Vec<u8>,
    /// Its own size on the screen.
    points: Vec2,
}

pub(crate) struct Figure {
    pub texture: TextureId,
    /// In points.
    pub size: Vec2,
}

/// Those of the lesson that is open.
pub(crate) struct Figures {
    context: Rc<Context>,
    /// The lesson's file, and the pixels to a point for which they were drawn.
    loaded_for: Option<(PathBuf, f32)>,
    by_link: HashMap<String, Result<Figure, String>>,
}

impl Figures {
    pub(crate) fn new(context: &Rc<Context>) -> Self {
        Self { context: context.clone(), loaded_for: None, by_link: HashMap::new() }
    }

    /// The error is a line for the student. `None` until the next [`Self::update`] after a lesson opens.
    pub(crate) fn get(&self, link: &str) -> Option<&Result<Figure, String>> {
        self.by_link.get(link)
    }

    /// Loads the pictures of a lesson that has just been opened, and frees those of the one before.
    pub(crate) fn update(&mut self, lesson: Option<&Lesson>, scale: f32, textures: &mut Textures<Texture>) {
        let wanted: Option<(PathBuf, f32)> = lesson.map(|lesson| (lesson.path.clone(), scale));
        if wanted == self.loaded_for {
            return;
        }
        self.loaded_for = wanted;
        for figure in self.by_link.drain().filter_map(|(_, figure)| figure.ok()) {
            textures.remove(figure.texture);
        }
        let Some(lesson) = lesson else { return };
        for link in lesson.picture_links() {
            if !self.by_link.contains_key(link) {
                let figure = read(lesson, link, scale).and_then(|bitmap| self.upload(bitmap, textures));
                let line = |error| text::one_line(&format!("The picture {link} cannot be shown: {error:#}"));
                self.by_link.insert(link.to_owned(), figure.map_err(line));
            }
        }
    }

    fn upload(&self, bitmap: Bitmap, textures: &mut Textures<Texture>) -> Result<Figure> {
        let texture = Texture2d::new(&self.context, RawImage2d::from_raw_rgba(bitmap.rgba, bitmap.size.into()))?;
        let sampler = SamplerBehavior {
            minify_filter: MinifySamplerFilter::LinearMipmapLinear,
            magnify_filter: MagnifySamplerFilter::Linear,
            wrap_function: [SamplerWrapFunction::Clamp; 3].into(),
            ..SamplerBehavior::default()
        };
        Ok(Figure { texture: textures.insert(Texture { texture: Rc::new(texture), sampler }), size: bitmap.points })
    }
}

fn read(lesson: &Lesson, link: &str, scale: f32) -> Result<Bitmap> {
    ensure!(!is_web_address(link), "it is on the web, and the window shows only the course's own files");
    let path: PathBuf = lesson.path_of(link);
    ensure!(files::is_file(&path), "there is no such file in this copy of the course");
    let extension: String = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "svg" => svg::draw(&files::read_text(&path)?, scale),
        "png" => png::decode(&files::read(&path)?).context("it cannot be read as PNG"),
        _ => bail!("the window draws only PNG and SVG files"),
    }
}
