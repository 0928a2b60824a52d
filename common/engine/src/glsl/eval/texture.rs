//! Textures as the renderer binds them: repeating, with a linear filter and no mipmaps.

use glam::{Vec2, Vec3};

use super::{LANES, Lanes};
use crate::glsl::tree::Op;

pub struct Texture {
    pub size: [u32; 2],
    /// Rows run from the top.
    pub rgb: Vec<u8>,
}

pub(super) fn apply(op: Op, samplers: Lanes, at: &[Lanes], textures: &[Texture], out: &mut [Lanes]) {
    let black = Texture { size: [1, 1], rgb: vec![0; 3] };
    for lane in 0..LANES {
        let texture = (samplers[lane] as usize).checked_sub(1).and_then(|index| textures.get(index)).unwrap_or(&black);
        let at = Vec2::new(at[0][lane], at[at.len() - 1][lane]);
        let value = match op {
            Op::TextureSize => texture.extent().extend(0.0),
            Op::TexelFetch => texture.texel(at),
            _ => texture.sample(at),
        };
        out.iter_mut().zip(value.extend(1.0).to_array()).for_each(|(part, number)| part[lane] = number);
    }
}

impl Texture {
    fn sample(&self, at: Vec2) -> Vec3 {
        let between = at * self.extent() - 0.5;
        let (corner, share) = (between.floor(), between - between.floor());
        let row = |start: Vec2| self.texel(start).lerp(self.texel(start + Vec2::X), share.x);
        row(corner).lerp(row(corner + Vec2::Y), share.y)
    }

    /// Rows count from the bottom.
    fn texel(&self, at: Vec2) -> Vec3 {
        let [width, height] = self.size.map(i64::from);
        let (x, y) = ((at.x as i64).rem_euclid(width), height - 1 - (at.y as i64).rem_euclid(height));
        Vec3::from(self.rgb.as_chunks::<3>().0[(y * width + x) as usize].map(f32::from)) / 255.0
    }

    fn extent(&self) -> Vec2 {
        Vec2::from(self.size.map(|length| length as f32))
    }
}
