//! DSSIM, by dssim-core.

use dssim_core::{Downsample, Dssim, DssimImage, RGBLU, ToLABBitmap, ToRGBAPLU};
use imgref::ImgVec;
use rgb::FromSlice;
use scene::Picture;

/// A picture prepared for DSSIM, which is most of the work of a comparison.
pub struct DssimReference {
    image: DssimImage<f32>,
    prepare: fn(ImgVec<RGBLU>) -> Option<DssimImage<f32>>,
}

impl DssimReference {
    pub fn new(picture: &Picture) -> Self {
        Self::prepared(picture, |linear| Dssim::new().create_image(&FewColours(linear)))
    }

    /// The same figures by the library's usual, slower way.
    pub fn plain(picture: &Picture) -> Self {
        Self::prepared(picture, |linear| Dssim::new().create_image(&linear))
    }

    /// Rounded, so that the figure does not depend on the order in which threads summed it.
    pub fn dssim(&self, picture: &Picture) -> f64 {
        let (dssim, _) = Dssim::new().compare(&self.image, Self::prepared(picture, self.prepare).image);
        (f64::from(dssim) * 1e7).round() / 1e7 + 0.0
    }

    fn prepared(picture: &Picture, prepare: fn(ImgVec<RGBLU>) -> Option<DssimImage<f32>>) -> Self {
        let [width, height] = picture.size().map(|length| length as usize);
        let linear = ImgVec::new(picture.rgb().as_rgb().to_rgblu(), width, height);
        Self { image: prepare(linear).expect("a picture is not empty"), prepare }
    }
}

/// Two thirds of DSSIM's time go into converting colours, and a rendered picture has few.
/// This has the library convert each of them once.
struct FewColours(ImgVec<RGBLU>);

impl ToLABBitmap for FewColours {
    fn to_lab(&self) -> Vec<ImgVec<f32>> {
        const SLOT_BITS: u32 = 13;
        let mut palette: Vec<RGBLU> = vec![RGBLU::default()];
        // By a colour's hash: where in the palette it may be. A collision only lists a colour twice.
        let mut slots: Vec<u32> = vec![0; 1 << SLOT_BITS];
        let index_of = |colour: &RGBLU| {
            let mixed = colour.r.to_bits() ^ colour.g.to_bits().rotate_left(11) ^ colour.b.to_bits().rotate_left(22);
            let slot = &mut slots[(mixed.wrapping_mul(0x9e37_79b9) >> (32 - SLOT_BITS)) as usize];
            if palette[*slot as usize] != *colour {
                *slot = palette.len() as u32;
                palette.push(*colour);
            }
            *slot
        };
        let indices: Vec<u32> = self.0.buf().iter().map(index_of).collect();
        let count = palette.len();
        let spread = |plane: &ImgVec<f32>| indices.iter().map(|&index| plane.buf()[index as usize]).collect();
        let planes = ImgVec::new(palette, count, 1).to_lab();
        planes.iter().map(|plane| ImgVec::new(spread(plane), self.0.width(), self.0.height())).collect()
    }
}

impl Downsample for FewColours {
    type Output = Self;

    fn downsample(&self) -> Option<Self> {
        self.0.downsample().map(Self)
    }
}
