//! OpenGL 3.3 contexts, with a window and without. The Windows path has run only under Wine, and macOS's never.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{CString, c_void};
use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Context as _, Result};
use glium::backend::{Backend, Context};
use glium::debug::DebugCallbackBehavior;
use glutin::config::Config;
use glutin::context::{
    ContextApi, ContextAttributes, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version,
};
use glutin::display::{Display, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::RawWindowHandle;

const NO_DRIVER: &str = if cfg!(target_os = "macos") {
    "cannot start OpenGL 3.3, which is part of macOS"
} else if cfg!(windows) {
    "cannot start OpenGL 3.3. Install your graphics card's driver"
} else {
    "cannot start OpenGL 3.3. Install Mesa: `sudo apt install libegl1 libegl-mesa0 libgl1-mesa-dri` (Debian, Ubuntu), \
     `sudo dnf install mesa-libEGL mesa-dri-drivers` (Fedora) or `sudo pacman -S mesa` (Arch)"
};

/// Needs no display and no GPU. On macOS, call it on the main thread.
pub fn headless_context() -> Result<Rc<Context>> {
    headless().context(NO_DRIVER)
}

/// A context that draws into `window`, and a function to call when its size changes.
/// The context keeps the window alive.
pub fn window_context<W: raw_window_handle::HasWindowHandle + 'static>(
    config: &Config,
    window: Rc<W>,
    size: [u32; 2],
) -> Result<(Rc<Context>, impl Fn([u32; 2]) + use<W>)> {
    let handle = window.window_handle()?.as_raw();
    let [width, height] = size.map(non_zero);
    let surface = SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, width, height);
    // SAFETY: `handle` is that of `window`, which the backend keeps for as long as the surface and the context.
    let (surface, context) = unsafe {
        let display = config.display();
        (display.create_window_surface(config, &surface)?, display.create_context(config, &attributes(Some(handle)))?)
    };
    let context = context.make_current(&surface)?;
    let backend = Rc::new(Glutin { context, surface: Some(surface), size: Cell::new(size), _window: Some(window) });
    Ok((into_glium(backend.clone()).context(NO_DRIVER)?, move |[width, height]: [u32; 2]| {
        backend.resize((width, height))
    }))
}

/// Mesa's software rasteriser comes first: verdicts then do not depend on the graphics card, and an endless loop
/// cannot freeze the desktop. `LIGHTKIT_GPU=1` puts the graphics cards first.
#[cfg(not(any(target_os = "macos", windows)))]
fn headless() -> Result<Rc<Context>> {
    use glutin::api::egl::device::Device;
    use glutin::api::egl::display::Display;

    let prefer_gpu = std::env::var_os("LIGHTKIT_GPU").is_some_and(|value| value == "1");
    let mut devices: Vec<Device> = Device::query_devices()?.collect();
    devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software") == prefer_gpu);
    let open = |device: &Device| -> Result<Rc<Context>> {
        // SAFETY: the device comes from EGL itself, and no native display or window is passed.
        let context = unsafe {
            let display = Display::with_device(device, None)?;
            let config =
                display.find_configs(surfaceless_config())?.next().context("the driver offers no configuration")?;
            display.create_context(&config, &attributes(None))?
        };
        surfaceless(PossiblyCurrentContext::Egl(context.make_current_surfaceless()?))
    };
    let (first, others) = devices.split_first().context("EGL lists no device")?;
    open(first).or_else(|error| others.iter().find_map(|device| open(device).ok()).ok_or(error))
}

#[cfg(target_os = "macos")]
fn headless() -> Result<Rc<Context>> {
    use glutin::api::cgl::display::Display;

    // SAFETY: AppKit's display handle is empty, and no window is passed.
    let context = unsafe {
        let display = Display::new(raw_window_handle::AppKitDisplayHandle::new().into())?;
        let config =
            display.find_configs(surfaceless_config())?.next().context("the driver offers no configuration")?;
        display.create_context(&config, &attributes(None))?
    };
    surfaceless(PossiblyCurrentContext::Cgl(context.make_current_surfaceless()?))
}

/// WGL needs a window, so this makes a hidden one.
#[cfg(windows)]
fn headless() -> Result<Rc<Context>> {
    let event_loop = Box::leak(Box::new(winit::event_loop::EventLoop::new()?));
    let hidden = winit::window::Window::default_attributes().with_visible(false);
    let builder = glutin_winit::DisplayBuilder::new().with_window_attributes(Some(hidden));
    let (window, config) = builder
        .build(&*event_loop, Default::default(), |mut configs| configs.next().expect("glutin offers at least one"))
        .map_err(|error| anyhow::anyhow!("{error}"))?;
    Ok(window_context(&config, Rc::new(window.context("no window was made")?), [1, 1])?.0)
}

#[cfg(not(windows))]
fn surfaceless_config() -> glutin::config::ConfigTemplate {
    use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
    ConfigTemplateBuilder::new().with_api(Api::OPENGL).with_surface_type(ConfigSurfaceTypes::empty()).build()
}

#[cfg(not(windows))]
fn surfaceless(context: PossiblyCurrentContext) -> Result<Rc<Context>> {
    into_glium(Rc::new(Glutin { context, surface: None, size: Cell::new([1, 1]), _window: None }))
}

fn attributes(window: Option<RawWindowHandle>) -> ContextAttributes {
    let api = ContextApi::OpenGl(Some(Version::new(3, 3)));
    ContextAttributesBuilder::new().with_context_api(api).with_profile(GlProfile::Core).build(window)
}

fn into_glium(backend: Rc<Glutin>) -> Result<Rc<Context>> {
    super::raw_gl::load(&backend);
    super::reflection::load(&backend);
    // SAFETY: the context is current on this thread, and the kit never draws with two on one thread.
    Ok(unsafe { Context::new(backend, false, DebugCallbackBehavior::Ignore) }?)
}

fn non_zero(length: u32) -> NonZeroU32 {
    NonZeroU32::new(length).unwrap_or(NonZeroU32::MIN)
}

/// Fields drop in order, so the window goes last.
struct Glutin {
    context: PossiblyCurrentContext,
    surface: Option<Surface<WindowSurface>>,
    size: Cell<[u32; 2]>,
    _window: Option<Rc<dyn std::any::Any>>,
}

// SAFETY: every method reports on the one context, which is made current when it is created and stays so.
unsafe impl Backend for Glutin {
    fn swap_buffers(&self) -> Result<(), glium::SwapBuffersError> {
        let swapped = self.surface.as_ref().map_or(Ok(()), |surface| surface.swap_buffers(&self.context));
        swapped.map_err(|_| glium::SwapBuffersError::ContextLost)
    }

    unsafe fn get_proc_address(&self, symbol: &str) -> *const c_void {
        let display: Display = self.context.display();
        CString::new(symbol).map_or(std::ptr::null(), |symbol| display.get_proc_address(&symbol))
    }

    fn get_framebuffer_dimensions(&self) -> (u32, u32) {
        self.size.get().into()
    }

    fn resize(&self, (width, height): (u32, u32)) {
        self.size.set([width, height]);
        if let Some(surface) = &self.surface {
            surface.resize(&self.context, non_zero(width), non_zero(height));
        }
    }

    fn is_current(&self) -> bool {
        self.context.is_current()
    }

    unsafe fn make_current(&self) {}
}
