//! Draws frames off screen and reads them back.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context as _, Result, ensure};
use glam::Vec3;
use glium::backend::Context;
use glium::buffer::{Buffer, BufferMode, BufferType};
use glium::framebuffer::{DepthRenderBuffer, SimpleFrameBuffer};
use glium::index::PrimitiveType;
use glium::texture::{DepthFormat, MipmapsOption, RawImage2d, Texture2dDataSink, UncompressedFloatFormat};
use glium::uniforms::{MagnifySamplerFilter, MinifySamplerFilter, SamplerBehavior, SamplerWrapFunction, UniformValue};
use glium::vertex::VerticesSource;
use glium::{CapabilitiesSource, IndexBuffer, Rect, Surface, Texture2d, VertexFormat};

use super::program::FLOAT_ATTRIBUTES;
use super::{FloatPicture, Picture, Program};
use crate::exercise::{ATTRIBUTES, Draw, Frame, Kind, Value};
use crate::files::Asset;
use crate::glsl::{Refusal, Sources};
use crate::scene::MeshSource;

/// How many meshes stay on the device; dragging the tessellation slider would otherwise keep them all.
const KEPT_MESHES: usize = 64;

pub struct Renderer {
    context: Rc<Context>,
    /// Always floats: they keep NaN, and a second format would cost every program a second JIT.
    target: Option<(Texture2d, DepthRenderBuffer)>,
    meshes: HashMap<MeshSource, (Buffer<[GpuVertex]>, IndexBuffer<u32>)>,
    /// By the attributes' widths. glium wants them static, and there are only 64.
    formats: HashMap<[usize; 3], VertexFormat>,
    textures: HashMap<Option<Asset>, Texture2d>,
}

/// Each attribute has all four components, of which a program takes as many as it declares.
type GpuVertex = [[f32; 4]; ATTRIBUTES.len()];

impl Renderer {
    pub fn new(context: Rc<Context>) -> Self {
        Self { context, target: None, meshes: HashMap::new(), formats: HashMap::new(), textures: HashMap::new() }
    }

    pub fn name(&self) -> String {
        format!("{}, OpenGL {}", self.context.get_opengl_renderer_string(), self.context.get_opengl_version_string())
    }

    pub fn compile(&self, sources: &Sources) -> Result<Program, Refusal> {
        Program::compile(&self.context, sources)
    }

    pub fn picture(&mut self, program: &Program, frame: &Frame) -> Result<Picture> {
        Ok(Picture::from_read_back(frame.size, &self.read_back(program, frame, None)?))
    }

    /// The whole frame, or one pixel of it. Rows count from the top.
    pub fn floats(&mut self, program: &Program, frame: &Frame, pixel: Option<[u32; 2]>) -> Result<FloatPicture> {
        let size = if pixel.is_some() { [1, 1] } else { frame.size };
        let read = self.read_back(program, frame, pixel)?;
        let pixels = read.chunks(size[0] as usize).rev().flatten().map(|&(r, g, b, _)| Vec3::new(r, g, b));
        Ok(FloatPicture { size, pixels: pixels.collect() })
    }

    /// Draws the frame's objects onto any surface, without clearing it.
    pub fn draw(
        &mut self,
        surface: &mut impl Surface,
        program: &Program,
        frame: &Frame,
        parameters: &glium::DrawParameters<'_>,
    ) -> Result<()> {
        self.upload(frame)?;
        let format = *self.formats.entry(program.attribute_widths).or_insert_with_key(vertex_format);
        for draw in &frame.draws {
            let (vertices, indices) = &self.meshes[&draw.mesh];
            let vertices = VerticesSource::VertexBuffer(vertices.as_slice_any(), format, false);
            let uniforms = Bound { program, frame, draw, textures: &self.textures };
            surface.draw(vertices, indices, &program.linked, &uniforms, parameters)?;
        }
        Ok(())
    }

    fn read_back(
        &mut self,
        program: &Program,
        frame: &Frame,
        pixel: Option<[u32; 2]>,
    ) -> Result<Vec<(f32, f32, f32, f32)>> {
        let [width, height] = frame.size;
        let (colour, depth) = match self.target.take().filter(|(colour, _)| colour.dimensions() == (width, height)) {
            Some(target) => target,
            None => {
                let format = UncompressedFloatFormat::F32F32F32F32;
                let colour =
                    Texture2d::empty_with_format(&self.context, format, MipmapsOption::NoMipmap, width, height)?;
                (colour, DepthRenderBuffer::new(&self.context, DepthFormat::I24, width, height)?)
            }
        };
        let scissor = pixel.map(|[x, y]| Rect { left: x, bottom: height - 1 - y, width: 1, height: 1 });
        let mut surface = SimpleFrameBuffer::with_depth_buffer(&self.context, &colour, &depth)?;
        // With the sRGB flag, glium writes the colour as it is, as it does a shader's.
        surface.clear(scissor.as_ref(), Some(frame.background.extend(1.0).into()), true, Some(1.0), None);
        let depth_test = glium::Depth { test: glium::DepthTest::IfLess, write: true, ..Default::default() };
        let parameters = glium::DrawParameters { depth: depth_test, scissor, dithering: false, ..Default::default() };
        self.draw(&mut surface, program, frame, &parameters)?;
        let image = colour.main_level().first_layer().into_image(None).expect("a 2D texture has an image");
        let Flat(pixels) = image.raw_read(&scissor.unwrap_or(Rect { left: 0, bottom: 0, width, height }));
        self.target = Some((colour, depth));
        Ok(pixels)
    }

    /// Puts the frame's meshes and textures on the device. No shader has a part in an error here.
    pub fn upload(&mut self, frame: &Frame) -> Result<()> {
        if self.meshes.len() > KEPT_MESHES {
            self.meshes.clear();
        }
        for Draw { mesh: source, .. } in &frame.draws {
            if !self.meshes.contains_key(source) {
                let mesh = source.mesh()?;
                let vertices: Vec<GpuVertex> = mesh.vertices.iter().map(|vertex| vertex.attributes()).collect();
                let vertices = Buffer::new(&self.context, &vertices[..], BufferType::ArrayBuffer, BufferMode::Default)?;
                let indices =
                    IndexBuffer::new(&self.context, PrimitiveType::TrianglesList, mesh.triangles.as_flattened())?;
                self.meshes.insert(source.clone(), (vertices, indices));
            }
        }
        for asset in frame.textures().cloned().map(Some).chain([None]) {
            if !self.textures.contains_key(&asset) {
                let texture = match &asset {
                    Some(Asset { path, .. }) => self
                        .texture(&Picture::open(path)?)
                        .with_context(|| format!("the driver cannot take the texture {}", path.display()))?,
                    None => self.texture(&Picture::new([1, 1], vec![0; 3]))?,
                };
                self.textures.insert(asset, texture);
            }
        }
        Ok(())
    }

    fn texture(&self, picture: &Picture) -> Result<Texture2d> {
        let ([width, height], limit) = (picture.size(), self.context.get_capabilities().max_texture_size);
        ensure!(
            i64::from(width.max(height)) <= i64::from(limit),
            "it is {width}×{height} pixels, and a side may have at most {limit}"
        );
        let image = RawImage2d::from_raw_rgb_reversed(picture.rgb(), (width, height));
        Ok(Texture2d::with_format(&self.context, image, UncompressedFloatFormat::U8U8U8U8, MipmapsOption::NoMipmap)?)
    }
}

fn vertex_format(widths: &[usize; 3]) -> VertexFormat {
    let attributes = ATTRIBUTES.iter().zip(widths).enumerate();
    let format = attributes.map(|(index, ((name, _), width))| {
        (Cow::Borrowed(*name), index * size_of::<[f32; 4]>(), -1, FLOAT_ATTRIBUTES[width - 1], false)
    });
    format.collect::<Vec<_>>().leak()
}

/// Takes glium's read-back as it is; its own sinks copy it.
struct Flat<P>(Vec<P>);

impl<P: Clone> Texture2dDataSink<P> for Flat<P> {
    fn from_raw(data: Cow<'_, [P]>, _width: u32, _height: u32) -> Self {
        Self(data.into_owned())
    }
}

/// One object's uniforms, bound by name.
struct Bound<'a> {
    program: &'a Program,
    frame: &'a Frame,
    draw: &'a Draw,
    textures: &'a HashMap<Option<Asset>, Texture2d>,
}

impl glium::uniforms::Uniforms for Bound<'_> {
    fn visit_values<'a, F: FnMut(&str, UniformValue<'a>)>(&'a self, mut bind: F) {
        for uniform in &self.program.uniforms {
            let value =
                match self.frame.value(self.draw, &uniform.name).filter(|value| Some(value.kind()) == uniform.kind) {
                    Some(value) => value,
                    // An unset sampler would read whatever is bound, the render target included.
                    None if uniform.kind == Some(Kind::Sampler2D) => &Value::Texture(None),
                    None => continue,
                };
            bind(&uniform.linked_name, self.to_glium(value));
        }
    }
}

impl Bound<'_> {
    fn to_glium(&self, value: &Value) -> UniformValue<'_> {
        match value {
            Value::Float(number) => UniformValue::Float(*number),
            Value::Int(whole) => UniformValue::SignedInt(*whole),
            Value::Bool(flag) => UniformValue::Bool(*flag),
            Value::Vec2(vector) => UniformValue::Vec2(vector.to_array()),
            Value::Vec3(vector) => UniformValue::Vec3(vector.to_array()),
            Value::Vec4(vector) => UniformValue::Vec4(vector.to_array()),
            Value::Mat2(matrix) => UniformValue::Mat2(matrix.to_cols_array_2d()),
            Value::Mat3(matrix) => UniformValue::Mat3(matrix.to_cols_array_2d()),
            Value::Mat4(matrix) => UniformValue::Mat4(matrix.to_cols_array_2d()),
            Value::Texture(asset) => {
                let sampler = SamplerBehavior {
                    wrap_function: [SamplerWrapFunction::Repeat; 3].into(),
                    minify_filter: MinifySamplerFilter::Linear,
                    magnify_filter: MagnifySamplerFilter::Linear,
                    ..SamplerBehavior::default()
                };
                UniformValue::Texture2d(&self.textures[asset], Some(sampler))
            }
        }
    }
}
