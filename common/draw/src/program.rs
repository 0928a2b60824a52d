//! Compiles a shader, and checks by reflection that it asks only for what the course supplies.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Index;
use std::rc::Rc;
use std::sync::Arc;

use base::text;
use exercise::{ATTRIBUTES, ActiveUniform, Draw, Frame, Pass, Value, ValueKind};
use glsl::{CompileError, Diagnostic, Rewriting, Shader, Sources, Stage, Stages};

use crate::{Device, Reflection, UniformKind};

/// An exercise's, by name.
pub struct Programs<Linked>(BTreeMap<String, Rc<Program<Linked>>>);

pub struct Program<Linked> {
    pub linked: Linked,
    pub shader: Arc<Shader>,
    /// By name.
    pub uniforms: Vec<ActiveUniform>,
    /// Each one's name for the driver, and how many floats it takes. That is `None` if it takes something else.
    attributes: BTreeMap<String, Option<usize>>,
    other_readings: Vec<Rewriting>,
}

impl<Linked> Programs<Linked> {
    pub fn gather(
        sources: &Sources,
        mut compile: impl FnMut(&Stages) -> Result<Rc<Program<Linked>>, CompileError>,
    ) -> Result<Self, CompileError> {
        let mut programs = Self(BTreeMap::new());
        for (name, stages) in sources.programs() {
            let program =
                compile(stages).map_err(|compile_error| CompileError { program: name.to_owned(), ..compile_error })?;
            programs.0.insert(name.to_owned(), program);
        }
        Ok(programs)
    }

    /// Those of all the programs, by name. One that any reads counts as read.
    pub fn uniforms(&self) -> Vec<ActiveUniform> {
        let mut all: Vec<ActiveUniform> = self.0.values().flat_map(|program| program.uniforms.clone()).collect();
        all.sort_by(|a, b| (&a.name, !a.is_read).cmp(&(&b.name, !b.is_read)));
        all.dedup_by(|a, b| a.name == b.name);
        all
    }

    /// For the first program that asks for something that `frame` does not give it.
    pub fn unmet_needs(&self, frame: &Frame) -> Option<CompileError> {
        frame.passes.iter().find_map(|pass| {
            let program: &Program<Linked> = &self[&pass.program];
            let mut faults: Vec<Diagnostic> = program.attribute_faults(pass);
            if faults.is_empty() {
                faults = program.type_faults(pass);
            }
            if faults.is_empty() { None } else { Some(CompileError { program: pass.program.clone(), ..faults.into() }) }
        })
    }

    /// The lesser rewritings under which any of them could draw another picture.
    pub fn other_readings(&self) -> Vec<Rewriting> {
        let all: Vec<Rewriting> = self.0.values().flat_map(|program| program.other_readings.clone()).collect();
        Rewriting::Full.and_less().filter(|reading| all.contains(reading)).collect()
    }

    pub fn unwritten_outputs(&self) -> Option<CompileError> {
        self.0.iter().find_map(|(name, program)| {
            Some(CompileError { program: name.clone(), ..program.shader.unwritten_outputs()? })
        })
    }
}

impl<Linked> Index<&str> for Programs<Linked> {
    type Output = Program<Linked>;

    fn index(&self, name: &str) -> &Program<Linked> {
        &self.0[name]
    }
}

impl<Linked> Program<Linked> {
    /// A shader that the driver refuses is tried with less rewriting. If that fails too, the first refusal stands.
    pub(crate) fn compile<D: Device<Linked = Linked>>(
        device: &D,
        sources: &Stages,
        rewriting: Rewriting,
    ) -> Result<Self, CompileError> {
        let mut shader = parse_untrusted::<D>(sources).map_err(|fault| vec![fault])?;
        if rewriting != Rewriting::Full {
            shader.discard_parse();
        }
        let linked = match device.link(&shader, rewriting) {
            Ok(linked) => linked,
            Err(compile_error) if shader.uses_fixed_function() => return Err(compile_error),
            Err(compile_error) => {
                shader.discard_parse();
                rewriting.and_less().skip(1).find_map(|less| device.link(&shader, less).ok()).ok_or(compile_error)?
            }
        };

        let reflection: Reflection = device.reflect(&linked);
        let mut faults: Vec<Diagnostic> = unsettable(&reflection, &shader).collect();
        faults.sort_by_key(|fault| (fault.stage, fault.line));
        if !faults.is_empty() {
            return Err(faults.into());
        }
        let mut uniforms: Vec<ActiveUniform> = Vec::new();
        for (linked_name, kind) in reflection.uniforms {
            let name = glsl::uniform_name(&linked_name);
            let is_read = shader.reads_uniform(&name);
            let initialiser = shader.initial_numbers(&name);
            uniforms.push(ActiveUniform {
                name,
                linked_name,
                kind: if let UniformKind::Settable(kind) = kind { Some(kind) } else { None },
                is_read,
                initialiser,
            });
        }
        uniforms.sort_by(|a, b| a.name.cmp(&b.name));
        let attributes = reflection.attributes.into_iter().filter(|(name, _)| !name.starts_with("gl_")).collect();
        Ok(Self { linked, other_readings: shader.other_readings(), shader: Arc::new(shader), uniforms, attributes })
    }

    /// Each attribute's name for the driver, its index in [`ATTRIBUTES`], and its width.
    pub fn fed_attributes(&self, pass: &Pass) -> Vec<(String, usize, usize)> {
        let fed = |(name, width): (&String, &Option<usize>)| {
            Some((name.clone(), pass.attribute(&glsl::original_name(name))?, (*width)?))
        };
        self.attributes.iter().filter_map(fed).collect()
    }

    /// The uniforms to set for one object, by the names that the driver knows.
    pub fn values<'a>(&'a self, pass: &'a Pass, draw: &'a Draw) -> impl Iterator<Item = (&'a str, Cow<'a, Value>)> {
        self.uniforms.iter().filter_map(|uniform| {
            let given = pass.value(draw, &uniform.name).filter(|value| Some(value.kind()) == uniform.kind);
            let value: Cow<'a, Value> = match (given, uniform.kind?) {
                (Some(value), _) => Cow::Borrowed(value),
                // An unset sampler would read whatever is bound, the render target included.
                (None, kind @ (ValueKind::Sampler2D | ValueKind::SamplerCube)) => Cow::Owned(kind.zero()),
                (None, _) => return None,
            };
            Some((uniform.linked_name.as_str(), value))
        })
    }

    fn attribute_faults(&self, pass: &Pass) -> Vec<Diagnostic> {
        let mut faults: Vec<Diagnostic> = Vec::new();
        for (name, width) in &self.attributes {
            let name: String = glsl::original_name(name);
            let cause: String = match (pass.attribute(&name), width) {
                (Some(_), Some(_)) => continue,
                (Some(index), None) => {
                    format!("the attribute `{name}` has the wrong type: declare it as {}.", ATTRIBUTES[index].1)
                }
                (None, _) => no_such_attribute(&name, pass),
            };
            faults.push(self.shader.fault_about(&name, Stage::Vertex, cause));
        }
        faults.sort_by_key(|fault| (fault.stage, fault.line));
        faults
    }

    /// The uniforms that the shader reads with another type than the one that `pass` gives them.
    fn type_faults(&self, pass: &Pass) -> Vec<Diagnostic> {
        let offered = pass.offered();
        let mut faults: Vec<Diagnostic> = Vec::new();
        for ActiveUniform { name, kind, .. } in self.uniforms.iter().filter(|uniform| uniform.is_read) {
            if let Some(supplied) =
                offered.get(name.as_str()).map(|value| value.kind()).filter(|own| Some(*own) != *kind)
            {
                let declared = kind.map_or("another type".to_owned(), ValueKind::glsl_name);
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

/// A panic in the parser costs the student only the explanations.
pub fn parse_untrusted<D: Device>(sources: &Stages) -> Result<Shader, Diagnostic> {
    D::on_large_stack(|| Shader::new(sources)).unwrap_or_else(|| Shader::unparsed(sources))
}

fn no_such_attribute(name: &str, pass: &Pass) -> String {
    let aliases = pass.aliases.pairs().filter_map(|(alias, _)| Some((alias, ATTRIBUTES[pass.attribute(alias)?].1)));
    let known: Vec<(&str, &str)> = ATTRIBUTES.into_iter().chain(aliases).collect();
    let nearest: &str = text::nearest(name, known.iter().map(|(known, _)| *known)).unwrap_or_default();
    let on_offer: Vec<String> = known.iter().map(|(known, ty)| format!("{ty} {known}")).collect();
    format!("the course has no attribute `{name}` (did you mean `{nearest}`?). It has {}.", on_offer.join(", "))
}

/// Blocks and other kinds of sampler would read whatever an earlier shader left bound.
fn unsettable<'a>(reflection: &'a Reflection, shader: &'a Shader) -> impl Iterator<Item = Diagnostic> + 'a {
    let blocks = reflection.blocks.iter().map(|name| {
        (name, format!("`{name}` is a uniform block, and the course sets only plain uniforms. Declare a struct and a uniform of that type."))
    });
    let samplers = reflection.uniforms.iter().filter(|(_, kind)| *kind == UniformKind::OtherTexture);
    let samplers = samplers.map(|(name, _)| {
        (name, format!("`{name}` is a kind of texture that the course lacks: it has only sampler2D and samplerCube."))
    });
    blocks.chain(samplers).map(|(name, cause)| {
        shader.fault_about(&glsl::original_name(name), Stage::Fragment, glsl::original_name(&cause))
    })
}
