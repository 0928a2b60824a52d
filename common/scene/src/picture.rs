//! Pictures as they are compared (clamped 8-bit RGB) and as a shader wrote them (floats).

use std::io::Cursor;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use base::files;
use glam::Vec3;
use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{ExtendedColorType, ImageDecoder, ImageEncoder};
use serde::{Deserialize, Serialize};

type Packing = (CompressionType, FilterType);

const QUICK: Packing = (CompressionType::Fast, FilterType::Paeth);
/// On smooth shading, `Sub` packs a fifth smaller than the other filters do.
const SMALL: Packing = (CompressionType::Level(8), FilterType::Sub);
const SMALL_FLOATS: Packing = (CompressionType::Default, FilterType::Paeth);

/// Rows run from the top.
#[derive(Debug, Serialize, Deserialize)]
pub struct Picture {
    size: [u32; 2],
    #[serde(with = "serde_bytes")]
    rgb: Vec<u8>,
    /// The pixels, by index, that had a NaN or infinite channel. NaN counts as 0 in `rgb`, as on a screen.
    pub non_finite: Vec<u32>,
    #[serde(skip)]
    hash: OnceLock<blake3::Hash>,
}

/// Rows run from the top.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FloatPicture {
    pub size: [u32; 2],
    pub pixels: Vec<Vec3>,
}

/// A picture in about a tenth of the memory.
pub struct PackedPicture {
    pub hash: blake3::Hash,
    png: Vec<u8>,
    non_finite: Vec<u32>,
}

impl PackedPicture {
    pub fn new(picture: &Picture) -> Self {
        let mut png: Vec<u8> = picture.png();
        png.shrink_to_fit();
        Self { hash: picture.hash(), png, non_finite: picture.non_finite.clone() }
    }

    pub fn unpacked(&self) -> Picture {
        // Named here, the decoder is compiled with this crate's optimisation. `image`'s own copy takes three times as long.
        let decoder = PngDecoder::new(Cursor::new(&self.png[..])).expect("it was encoded here");
        let size: [u32; 2] = decoder.dimensions().into();
        let mut rgb: Vec<u8> = vec![0; decoder.total_bytes() as usize];
        decoder.read_image(&mut rgb).expect("it was encoded here");
        Picture { size, rgb, non_finite: self.non_finite.clone(), hash: self.hash.into() }
    }
}

impl Picture {
    pub fn new(size: [u32; 2], rgb: Vec<u8>) -> Self {
        assert_eq!(rgb.len(), (size[0] * size[1] * 3) as usize);
        Self { size, rgb, non_finite: Vec::new(), hash: OnceLock::new() }
    }

    /// From OpenGL's read-back, whose rows run from the bottom.
    pub fn from_read_back(size: [u32; 2], pixels: &[(f32, f32, f32, f32)]) -> Self {
        let width = size[0] as usize;
        let mut picture = Self::new(size, vec![0; pixels.len() * 3]);
        let rows = picture.rgb.chunks_exact_mut(3 * width).zip(pixels.chunks_exact(width).rev());
        for (y, (bytes, row)) in rows.enumerate() {
            let mut finite = true;
            for (bytes, &(r, g, b, _)) in bytes.chunks_exact_mut(3).zip(row) {
                bytes.copy_from_slice(&[r, g, b].map(to_byte));
                finite &= (r + g + b).is_finite();
            }
            if !finite {
                let broken = row.iter().enumerate().filter(|(_, (r, g, b, _))| !Vec3::new(*r, *g, *b).is_finite());
                picture.non_finite.extend(broken.map(|(x, _)| (y * width + x) as u32));
            }
        }
        picture
    }

    pub fn open(path: &Path) -> Result<Self> {
        Self::decode(&files::read(path)?).with_context(|| format!("{} is no PNG picture", path.display()))
    }

    pub fn decode(png: &[u8]) -> Result<Self> {
        let image = image::load_from_memory(png)?.into_rgb8();
        Ok(Self::new([image.width(), image.height()], image.into_raw()))
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn rgb(&self) -> &[u8] {
        &self.rgb
    }

    pub fn pixel(&self, [x, y]: [u32; 2]) -> [u8; 3] {
        self.rgb.as_chunks::<3>().0[(y * self.size[0] + x) as usize]
    }

    /// Opaque RGBA, with `non_finite` pixels in the given colour if there is one.
    pub fn rgba(&self, marked: Option<[u8; 3]>) -> Vec<u8> {
        let opaque = |&[r, g, b]: &[u8; 3]| [r, g, b, 255];
        let mut pixels: Vec<[u8; 4]> = self.rgb.as_chunks::<3>().0.iter().map(opaque).collect();
        if let Some(colour) = marked {
            for &index in &self.non_finite {
                pixels[index as usize] = opaque(&colour);
            }
        }
        pixels.into_flattened()
    }

    pub fn hash(&self) -> blake3::Hash {
        *self.hash.get_or_init(|| blake3::hash(&self.rgb))
    }

    /// Quick to make, for reports.
    pub fn png(&self) -> Vec<u8> {
        encode(&self.rgb, self.size, ExtendedColorType::Rgb8, QUICK)
    }

    /// Slow to make and small, for files that are kept.
    pub fn small_png(&self) -> Vec<u8> {
        encode(&self.rgb, self.size, ExtendedColorType::Rgb8, SMALL)
    }

    /// Half as wide and high, each pixel the mean of four: smooth edges for pictures that people look at.
    pub fn halved(&self) -> Self {
        let size = self.size.map(|length| length / 2);
        let mean = |x: u32, y: u32, channel: usize| {
            let four =
                [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[dx, dy]| self.pixel([2 * x + dx, 2 * y + dy])[channel] as u32);
            ((four.iter().sum::<u32>() + 2) / 4) as u8
        };
        let pixels =
            (0..size[1]).flat_map(|y| (0..size[0]).flat_map(move |x| [0, 1, 2].map(|channel| mean(x, y, channel))));
        Self::new(size, pixels.collect())
    }
}

/// Rounds by adding 2²³, which leaves the whole part in the low bits. Unlike a cast, this vectorises.
fn to_byte(value: f32) -> u8 {
    let above_zero = if value > 0.0 { value } else { 0.0 };
    let clamped = if above_zero < 1.0 { above_zero } else { 1.0 };
    (clamped * 255.0 + 8_388_608.0).to_bits() as u8
}

impl FloatPicture {
    /// A 16-bit PNG holds −4 to 12 in steps of 1/4096.
    const LOWEST: f32 = -4.0;
    const STEPS: f32 = 4096.0;

    pub fn pixel(&self, [x, y]: [u32; 2]) -> Vec3 {
        self.pixels[(y * self.size[0] + x) as usize]
    }

    pub fn png(&self) -> Vec<u8> {
        let channels = self.pixels.iter().flat_map(|pixel| pixel.to_array());
        let bytes = channels.flat_map(|value| (((value - Self::LOWEST) * Self::STEPS).round() as u16).to_ne_bytes());
        encode(&bytes.collect::<Vec<u8>>(), self.size, ExtendedColorType::Rgb16, SMALL_FLOATS)
    }

    pub fn open(path: &Path) -> Result<Self> {
        let image = image::load_from_memory(&files::read(path)?)
            .with_context(|| format!("{} is no PNG picture", path.display()))?;
        let image = image.into_rgb16();
        let pixels = image.pixels().map(|pixel| Vec3::from(pixel.0.map(f32::from)) / Self::STEPS + Self::LOWEST);
        Ok(Self { size: [image.width(), image.height()], pixels: pixels.collect() })
    }
}

fn encode(
    bytes: &[u8],
    [width, height]: [u32; 2],
    colour: ExtendedColorType,
    (compression, filter): Packing,
) -> Vec<u8> {
    let mut png: Vec<u8> = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, compression, filter);
    encoder.write_image(bytes, width, height, colour).expect("the size fits the bytes, and memory takes every write");
    png
}
