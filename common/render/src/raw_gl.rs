//! The part of the context that glium does not wrap, or not safely.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_void;

use glium::GlObject;
use glium::backend::Backend;
use glium::texture::TextureAny;
use scene::texture::{Filter, Sampling};

const TEXTURE_2D: u32 = 0x0DE1;
const TEXTURE_BINDING_2D: u32 = 0x8069;
const TEXTURE_BORDER_COLOR: u32 = 0x1004;
const TEXTURE_MAG_FILTER: u32 = 0x2800;
const TEXTURE_MIN_FILTER: u32 = 0x2801;
const TEXTURE_WRAP_S: u32 = 0x2802;
const TEXTURE_WRAP_T: u32 = 0x2803;
const CLAMP_TO_BORDER: i32 = 0x812D;
const NEAREST: i32 = 0x2600;
const LINEAR: i32 = 0x2601;
const NEAREST_MIPMAP_NEAREST: i32 = 0x2700;
const LINEAR_MIPMAP_LINEAR: i32 = 0x2703;

type GetInteger = unsafe extern "system" fn(u32, *mut i32);
type BindTexture = unsafe extern "system" fn(u32, u32);
type SetInteger = unsafe extern "system" fn(u32, u32, i32);
type SetFloats = unsafe extern "system" fn(u32, u32, *const f32);

thread_local! {
    static FUNCTIONS: Cell<Option<(GetInteger, BindTexture, SetInteger, SetFloats)>> = const { Cell::new(None) };
}

/// For the context that has just been made current on this thread.
pub(super) fn load(backend: &impl Backend) {
    use std::mem::transmute;
    // SAFETY: the context is current. These are OpenGL's own signatures, and a null address becomes `None`.
    let load = || unsafe {
        Some((
            transmute::<*const c_void, Option<GetInteger>>(backend.get_proc_address("glGetIntegerv"))?,
            transmute::<*const c_void, Option<BindTexture>>(backend.get_proc_address("glBindTexture"))?,
            transmute::<*const c_void, Option<SetInteger>>(backend.get_proc_address("glTexParameteri"))?,
            transmute::<*const c_void, Option<SetFloats>>(backend.get_proc_address("glTexParameterfv"))?,
        ))
    };
    FUNCTIONS.set(load());
}

/// Has a 2D texture that is bound with no sampler read 1 outside. glium's samplers have no border colour.
pub(super) fn set_white_border(texture: &TextureAny, sampling: Sampling) {
    let (get_integer, bind, set_integer, set_floats) = FUNCTIONS.get().expect("OpenGL has had these since 1.1");
    let (magnify, minify) = match (sampling.filter, sampling.mipmaps) {
        (Filter::Linear, false) => (LINEAR, LINEAR),
        (Filter::Linear, true) => (LINEAR, LINEAR_MIPMAP_LINEAR),
        (Filter::Nearest, false) => (NEAREST, NEAREST),
        (Filter::Nearest, true) => (NEAREST, NEAREST_MIPMAP_NEAREST),
    };
    let mut bound: i32 = 0;
    // SAFETY: the texture's context is current, both pointers outlive their calls, and glium's binding is put back.
    unsafe {
        get_integer(TEXTURE_BINDING_2D, &mut bound);
        bind(TEXTURE_2D, texture.get_id());
        set_floats(TEXTURE_2D, TEXTURE_BORDER_COLOR, [1.0; 4].as_ptr());
        set_integer(TEXTURE_2D, TEXTURE_WRAP_S, CLAMP_TO_BORDER);
        set_integer(TEXTURE_2D, TEXTURE_WRAP_T, CLAMP_TO_BORDER);
        set_integer(TEXTURE_2D, TEXTURE_MAG_FILTER, magnify);
        set_integer(TEXTURE_2D, TEXTURE_MIN_FILTER, minify);
        bind(TEXTURE_2D, bound as u32);
    }
}

pub(super) fn fill_mipmaps(texture: &TextureAny) {
    if texture.get_mipmap_levels() > 1 {
        // SAFETY: glium asks only that the levels have been allocated, which the test above shows.
        unsafe { texture.generate_mipmaps() }
    }
}
