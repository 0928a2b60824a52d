//! Compiles a shader, and checks by reflection that it asks only for what the course supplies.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use glium::ProgramCreationError;
use glium::backend::Context;
use glium::program::ShaderType;
use glium::uniforms::UniformType;
use glium::vertex::AttributeType;
use serde::{Deserialize, Serialize};

use crate::exercise::{Frame, Kind};
use crate::glsl::{self, Diagnostic, Sources, Stage, Translation};
use crate::text;

const ATTRIBUTES: [(&str, AttributeType, &str); 3] = [
    ("VertexPosition", AttributeType::F32F32F32, "vec3"),
    ("VertexNormal", AttributeType::F32F32F32, "vec3"),
    ("VertexTexcoords", AttributeType::F32F32, "vec2"),
];

pub struct Program {
    pub(super) linked: glium::Program,
    /// By name.
    pub uniforms: Vec<ActiveUniform>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActiveUniform {
    /// As the student spelt it.
    pub name: String,
    /// As the driver knows it, which differs where a WebGL 1 name had to give way.
    pub(super) linked_name: String,
    /// `None` for a type that the course never sets.
    pub kind: Option<Kind>,
}

impl Program {
    pub(super) fn compile(context: &Rc<Context>, sources: &Sources) -> Result<Self, Vec<Diagnostic>> {
        let glium::Version(_, major, minor) = context.get_supported_glsl_version();
        let newest = u32::from(major) * 100 + u32::from(minor) * 10;
        let translate = |stage: Stage| glsl::translate(stage, &sources[stage], newest).map_err(|fault| vec![fault]);
        let (vertex, fragment) = (translate(Stage::Vertex)?, translate(Stage::Fragment)?);
        // glium's reflection panics on some arrays and types that GLSL allows.
        let link = |vertex: &str, fragment: &str| {
            catch_unwind(AssertUnwindSafe(|| glium::Program::from_source(context, vertex, fragment, None))).ok()
        };
        let linked = link(&vertex.code, &fragment.code).or_else(|| {
            let vertex = glsl::with_wider_uniform_arrays(Stage::Vertex, &vertex.code);
            link(&vertex, &glsl::with_wider_uniform_arrays(Stage::Fragment, &fragment.code)).filter(Result::is_ok)
        });
        let linked = linked.ok_or_else(|| vec![unreflectable(sources)])?.map_err(|error| match error {
            ProgramCreationError::CompilationError(log, ShaderType::Vertex) => {
                compile_faults(Stage::Vertex, &log, vertex)
            }
            ProgramCreationError::CompilationError(log, _) => compile_faults(Stage::Fragment, &log, fragment),
            ProgramCreationError::LinkingError(log) => Diagnostic::from_link_log(&log, sources),
            other => Diagnostic::from_link_log(&other.to_string(), sources),
        })?;

        let mut faults: Vec<Diagnostic> =
            attribute_faults(&linked, sources).chain(unsettable(&linked, sources)).collect();
        faults.sort_by_key(|fault| (fault.stage, fault.line));
        if !faults.is_empty() {
            return Err(faults);
        }
        let uniforms = linked.uniforms().map(|(name, uniform)| ActiveUniform {
            name: glsl::original_name(name),
            linked_name: name.clone(),
            kind: kind_of(uniform.ty),
        });
        let mut uniforms: Vec<ActiveUniform> = uniforms.collect();
        uniforms.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { linked, uniforms })
    }

    /// The uniforms that the shader reads with another type than the one that `frame` gives them.
    pub fn type_faults(&self, frame: &Frame, sources: &Sources) -> Vec<Diagnostic> {
        let offered = frame.offered();
        let mismatched = self.uniforms.iter().filter_map(|ActiveUniform { name, kind, .. }| {
            let supplied = offered.get(name.as_str())?.kind();
            let is_read = || !glsl::mentions(sources, [name.as_str()].into_iter()).is_empty();
            let declared = kind.map_or("another type".to_owned(), Kind::glsl_name);
            let cause = format!(
                "the uniform `{name}` has the wrong type: it is supplied as {}, and declared as {declared}.",
                supplied.glsl_name()
            );
            (*kind != Some(supplied) && is_read()).then(|| Diagnostic::about(name, Stage::Fragment, sources, cause))
        });
        mismatched.collect()
    }
}

fn compile_faults(stage: Stage, log: &str, translation: Translation) -> Vec<Diagnostic> {
    let mut faults = translation.likely_faults;
    faults.extend(Diagnostic::from_compile_log(stage, log));
    // The sort is stable, so on each line our own words come first and are kept.
    faults.sort_by_key(|fault| fault.line);
    faults.dedup_by_key(|fault| fault.line);
    faults
}

fn attribute_faults<'a>(linked: &'a glium::Program, sources: &'a Sources) -> impl Iterator<Item = Diagnostic> + 'a {
    linked.attributes().filter(|(name, _)| !name.starts_with("gl_")).filter_map(|(name, attribute)| {
        let name = glsl::original_name(name);
        let cause = match ATTRIBUTES.iter().find(|(known, ..)| *known == name) {
            Some((_, supplied, _)) if *supplied == attribute.ty && attribute.size == 1 => return None,
            Some((.., glsl_type)) => format!("the attribute `{name}` has the wrong type: declare it as {glsl_type}."),
            None => format!(
                "the course has no attribute `{name}` (did you mean `{}`?). On offer: vec3 VertexPosition, vec3 VertexNormal, vec2 VertexTexcoords.",
                text::nearest(&name, ATTRIBUTES.map(|(known, ..)| known))?
            ),
        };
        Some(Diagnostic::about(&name, Stage::Vertex, sources, cause))
    })
}

/// Blocks and other kinds of sampler would read whatever an earlier shader left bound.
fn unsettable<'a>(linked: &'a glium::Program, sources: &'a Sources) -> impl Iterator<Item = Diagnostic> + 'a {
    let blocks = linked.get_uniform_blocks().keys().chain(linked.get_shader_storage_blocks().keys()).map(|name| {
        (name, format!("`{name}` is a uniform block, and the course sets only plain uniforms. Declare a struct and a uniform of that type."))
    });
    let is_opaque = |ty: UniformType| ["Sampler", "Image"].iter().any(|word| format!("{ty:?}").contains(word));
    let samplers = linked.uniforms().filter(move |(_, uniform)| kind_of(uniform.ty).is_none() && is_opaque(uniform.ty));
    let samplers = samplers.map(|(name, _)| {
        (name, format!("`{name}` is a kind of texture that the course lacks: it has only sampler2D."))
    });
    blocks.chain(samplers).map(|(name, cause)| {
        Diagnostic::about(&glsl::original_name(name), Stage::Fragment, sources, glsl::original_name(&cause))
    })
}

fn unreflectable(sources: &Sources) -> Diagnostic {
    let is_uniform_array = |line: &str| line.contains("uniform") && line.contains('[');
    let line_in =
        |stage: Stage| glsl::code(&sources[stage]).lines().position(is_uniform_array).map(|index| (stage, index + 1));
    let place = line_in(Stage::Fragment).or_else(|| line_in(Stage::Vertex));
    Diagnostic {
        stage: place.map_or(Stage::Fragment, |(stage, _)| stage),
        line: place.map(|(_, line)| line),
        cause: "a uniform is declared in a way that the renderer cannot set, such as an array of one element with an initialiser. \
                Declare a plain uniform."
            .to_owned(),
    }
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
