//! Compiles a shader, and checks by reflection that it asks only for what the course supplies.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;

use glium::ProgramCreationError;
use glium::backend::Context;
use glium::program::ShaderType;
use glium::uniforms::UniformType;
use glium::vertex::AttributeType;
use serde::{Deserialize, Serialize};

use crate::exercise::{ATTRIBUTES, Frame, Kind, Value};
use crate::glsl::{self, Diagnostic, Refusal, Shader, Sources, Stage};
use crate::text;

/// By width, from 1.
pub(super) const FLOAT_ATTRIBUTES: [AttributeType; 4] =
    [AttributeType::F32, AttributeType::F32F32, AttributeType::F32F32F32, AttributeType::F32F32F32F32];

pub struct Program {
    pub(super) linked: glium::Program,
    pub shader: Arc<Shader>,
    /// By name.
    pub uniforms: Vec<ActiveUniform>,
    /// How many components it takes of each of [`ATTRIBUTES`].
    pub(super) attribute_widths: [usize; 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActiveUniform {
    /// As the student spelt it.
    pub name: String,
    /// As the driver knows it, which differs where a name had to give way.
    pub(super) linked_name: String,
    /// `None` for a type that the course never sets.
    pub kind: Option<Kind>,
    /// A struct's members are all active as soon as one is read.
    pub is_read: bool,
    initialiser: Option<Vec<f32>>,
}

impl ActiveUniform {
    pub fn has_initialiser(&self) -> bool {
        self.initialiser.is_some()
    }

    /// What it holds while nothing sets it.
    pub fn initial_value(&self) -> Option<Value> {
        Some(self.kind?.with_numbers(self.initialiser.as_deref().unwrap_or_default()))
    }
}

impl Program {
    pub(super) fn compile(context: &Rc<Context>, sources: &Sources) -> Result<Self, Refusal> {
        let glium::Version(_, major, minor) = context.get_supported_glsl_version();
        let shader = Shader::new(sources).map_err(|fault| vec![fault])?;
        let [vertex, fragment] =
            Stage::BOTH.map(|stage| shader.for_driver(stage, u32::from(major) * 100 + u32::from(minor) * 10));
        // glium's reflection panics on a few types that GLSL allows and no adaptation takes away.
        let linked = catch_unwind(AssertUnwindSafe(|| glium::Program::from_source(context, &vertex, &fragment, None)));
        let linked = linked.map_err(|_| vec![unreflectable(&shader)])?.map_err(|error| match error {
            ProgramCreationError::CompilationError(log, ShaderType::Vertex) => {
                shader.explain_compile_log(Stage::Vertex, &log)
            }
            ProgramCreationError::CompilationError(log, _) => shader.explain_compile_log(Stage::Fragment, &log),
            ProgramCreationError::LinkingError(log) => shader.explain_link_log(&log),
            other => shader.explain_link_log(&other.to_string()),
        })?;

        let mut faults: Vec<Diagnostic> =
            attribute_faults(&linked, &shader).chain(unsettable(&linked, &shader)).collect();
        faults.sort_by_key(|fault| (fault.stage, fault.line));
        if !faults.is_empty() {
            return Err(faults.into());
        }
        let mut uniforms: Vec<ActiveUniform> = Vec::new();
        for (linked_name, uniform) in linked.uniforms() {
            let name = glsl::uniform_name(linked_name);
            let (is_read, initialiser) = (shader.reads_uniform(&name), shader.initial_numbers(&name));
            uniforms.push(ActiveUniform {
                name,
                linked_name: linked_name.clone(),
                kind: kind_of(uniform.ty),
                is_read,
                initialiser,
            });
        }
        uniforms.sort_by(|a, b| a.name.cmp(&b.name));
        let attribute_widths = ATTRIBUTES.map(|(name, _)| linked.get_attribute(name).and_then(width_of).unwrap_or(4));
        Ok(Self { linked, shader: Arc::new(shader), uniforms, attribute_widths })
    }

    /// The uniforms that the shader reads with another type than the one that `frame` gives them.
    pub fn type_faults(&self, frame: &Frame) -> Vec<Diagnostic> {
        let offered = frame.offered();
        let mut faults: Vec<Diagnostic> = Vec::new();
        for ActiveUniform { name, kind, .. } in self.uniforms.iter().filter(|uniform| uniform.is_read) {
            if let Some(supplied) =
                offered.get(name.as_str()).map(|value| value.kind()).filter(|own| Some(*own) != *kind)
            {
                let declared = kind.map_or("another type".to_owned(), Kind::glsl_name);
                let cause = format!(
                    "the uniform `{name}` has the wrong type: it is supplied as {}, and declared as {declared}.",
                    supplied.glsl_name()
                );
                faults.push(self.shader.fault_about(name, Stage::Fragment, cause));
            }
        }
        faults
    }
}

/// `None` unless OpenGL can feed it floats.
fn width_of(attribute: &glium::program::Attribute) -> Option<usize> {
    FLOAT_ATTRIBUTES.iter().position(|ty| *ty == attribute.ty && attribute.size == 1).map(|index| index + 1)
}

fn attribute_faults<'a>(linked: &'a glium::Program, shader: &'a Shader) -> impl Iterator<Item = Diagnostic> + 'a {
    linked.attributes().filter(|(name, _)| !name.starts_with("gl_")).filter_map(|(name, attribute)| {
        let name = glsl::original_name(name);
        let cause = match ATTRIBUTES.iter().find(|(known, _)| *known == name) {
            Some(_) if width_of(attribute).is_some() => return None,
            Some((_, glsl_type)) => format!("the attribute `{name}` has the wrong type: declare it as {glsl_type}."),
            None => format!(
                "the course has no attribute `{name}` (did you mean `{}`?). On offer: vec3 VertexPosition, vec3 VertexNormal, vec2 VertexTexcoords.",
                text::nearest(&name, ATTRIBUTES.map(|(known, _)| known))?
            ),
        };
        Some(shader.fault_about(&name, Stage::Vertex, cause))
    })
}

/// Blocks and other kinds of sampler would read whatever an earlier shader left bound.
fn unsettable<'a>(linked: &'a glium::Program, shader: &'a Shader) -> impl Iterator<Item = Diagnostic> + 'a {
    let blocks = linked.get_uniform_blocks().keys().chain(linked.get_shader_storage_blocks().keys()).map(|name| {
        (name, format!("`{name}` is a uniform block, and the course sets only plain uniforms. Declare a struct and a uniform of that type."))
    });
    let is_opaque = |ty: UniformType| ["Sampler", "Image"].iter().any(|word| format!("{ty:?}").contains(word));
    let samplers = linked.uniforms().filter(move |(_, uniform)| kind_of(uniform.ty).is_none() && is_opaque(uniform.ty));
    let samplers = samplers.map(|(name, _)| {
        (name, format!("`{name}` is a kind of texture that the course lacks: it has only sampler2D."))
    });
    blocks.chain(samplers).map(|(name, cause)| {
        shader.fault_about(&glsl::original_name(name), Stage::Fragment, glsl::original_name(&cause))
    })
}

fn unreflectable(shader: &Shader) -> Diagnostic {
    let is_uniform_array = |line: &str| line.contains("uniform") && line.contains('[');
    let line_in = |stage: Stage| {
        shader.translation(stage).code.lines().position(is_uniform_array).map(|index| (stage, index + 1))
    };
    let place = line_in(Stage::Fragment).or_else(|| line_in(Stage::Vertex));
    let cause = "a uniform is declared in a way that the renderer cannot set. Declare a plain uniform.";
    Diagnostic::new(place.map_or(Stage::Fragment, |(stage, _)| stage), place.map(|(_, line)| line), cause)
}

fn kind_of(ty: UniformType) -> Option<Kind> {
    Some(match ty {
        UniformType::Float => Kind::Float,
        UniformType::Int => Kind::Int,
        UniformType::Bool => Kind::Bool,
        UniformType::FloatVec2 => Kind::Vec2,
        UniformType::FloatVec3 => Kind::Vec3,
        UniformType::FloatVec4 => Kind::Vec4,
        UniformType::FloatMat2 => Kind::Mat2,
        UniformType::FloatMat3 => Kind::Mat3,
        UniformType::FloatMat4 => Kind::Mat4,
        UniformType::Sampler2d => Kind::Sampler2D,
        _ => return None,
    })
}
