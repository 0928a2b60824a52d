//! The uniforms that an exercise declares, beyond those that every shader has.

use std::collections::BTreeMap;
use std::path::Path;

use base::text::Fault;
use scene::texture::{Filter, Sampling, Storage, TextureSource, Wrap};
use serde::Deserialize;

use crate::frame::Holds;
use crate::frame::value::{Kind, Value};

#[derive(Clone, Debug)]
pub struct Uniform {
    /// As GLSL spells it: `levels`, `Fog.color`, `Lights[2].position`.
    pub name: String,
    pub default: Value,
    pub supply: Supply,
    /// Values for the objects of these names.
    pub per_object: BTreeMap<String, Value>,
    pub about: String,
    pub range: Option<[f32; 2]>,
    pub whole: bool,
    pub color: bool,
}

/// How the value that a case or a control gives becomes the value that the shader sees.
#[derive(Clone, Debug, PartialEq)]
pub enum Supply {
    AsGiven,
    /// The given vector, made unit.
    Unit,
    /// The unit eye-space direction from the light to the given world point.
    Aim,
    /// The light's position in eye space.
    Light,
    /// Each object's diffuse colour.
    Material,
    /// A node's model-view (mat4) or normal matrix (mat3), or a given point on it, in eye space (vec3).
    Node(String),
    /// Each object's matrix into the world.
    Model,
    View,
    CameraWorld,
    LightWorld,
    /// Each object's matrix into the light's clip space.
    LightMatrix,
    /// From the world to the light's clip space.
    LightViewProjection,
    Time,
    /// The size of what the pass draws to.
    Resolution,
    /// A texture that passes draw to: a square of this side, or else as large as the picture.
    Pass {
        holds: Holds,
        side: Option<u32>,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct UniformEntry {
    name: String,
    #[serde(rename = "type")]
    kind: Kind,
    default: Option<toml::Value>,
    from: Option<Source>,
    node: Option<String>,
    #[serde(default)]
    per_object: toml::Table,
    #[serde(default)]
    about: String,
    range: Option<[f32; 2]>,
    #[serde(default)]
    whole: bool,
    #[serde(default)]
    color: bool,
    filter: Option<Filter>,
    wrap: Option<Wrap>,
    mipmaps: Option<bool>,
    holds: Option<Holds>,
    size: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Source {
    Unit,
    Aim,
    Light,
    Material,
    Node,
    Model,
    View,
    CameraWorld,
    LightWorld,
    LightMatrix,
    LightViewProjection,
    Time,
    Resolution,
    Pass,
}

impl Uniform {
    /// Whether its given value matters, so that a control can set it.
    pub fn is_adjustable(&self) -> bool {
        match self.supply {
            Supply::Node(_) => self.default.kind() == Kind::Vec3,
            Supply::AsGiven | Supply::Unit | Supply::Aim => {
                !matches!(self.default, Value::Texture(_)) && self.per_object.is_empty()
            }
            _ => false,
        }
    }
}

/// `taken` are the names that every exercise has.
pub(crate) fn expand_all(
    entries: &[UniformEntry],
    taken: &[&str],
    folder: &Path,
    storage: Storage,
) -> anyhow::Result<Vec<Uniform>> {
    let mut uniforms: Vec<Uniform> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        for uniform in entry.expand(folder, storage).map_err(|fault| Fault::within(fault, "uniforms", index))? {
            if taken.contains(&uniform.name.as_str()) || uniforms.iter().any(|other| other.name == uniform.name) {
                let fault = Fault::new(&uniform.name, format!("the uniform `{}` is already on offer", uniform.name));
                return Err(Fault::within(fault, "uniforms", index));
            }
            uniforms.push(uniform);
        }
    }
    Ok(uniforms)
}

impl UniformEntry {
    /// One uniform or, for a name with `[]`, one for each element of the default.
    fn expand(&self, folder: &Path, storage: Storage) -> Result<Vec<Uniform>, Fault> {
        let (supply, blank) = (self.supply()?, self.blank(storage)?);
        let read = |written: &toml::Value| blank.read_like(&self.name, written, folder);
        let per_object = self.per_object.iter().map(|(node, written)| Ok((node.clone(), read(written)?)));
        let template = Uniform {
            name: self.name.clone(),
            default: blank.clone(),
            supply,
            per_object: per_object.collect::<Result<_, Fault>>()?,
            about: self.about.clone(),
            range: self.range,
            whole: self.whole,
            color: self.color,
        };
        if self.range.is_some_and(|[low, high]| low >= high) {
            return Err(self.fault("has a `range` that does not run from low to high"));
        }
        let Some(default) = &self.default else {
            let needed = template.is_adjustable() || template.supply == Supply::AsGiven;
            return if needed { Err(self.fault("needs a `default`")) } else { Ok(vec![template]) };
        };
        let elements = elements(&self.name, default)?.into_iter();
        elements.map(|(name, written)| Ok(Uniform { name, default: read(written)?, ..template.clone() })).collect()
    }

    fn supply(&self) -> Result<Supply, Fault> {
        const SIDES: std::ops::RangeInclusive<u32> = 32..=4096;
        if self.from != Some(Source::Pass) && (self.holds.is_some() || self.size.is_some()) {
            return Err(self.fault("takes `holds` and `size` only with `from = \"pass\"`"));
        }
        if self.size.is_some_and(|side| !SIDES.contains(&side)) {
            return Err(self.fault(&format!("needs a `size` from {} to {}", SIDES.start(), SIDES.end())));
        }
        let (supply, kind): (Supply, Kind) = match (self.from, &self.node) {
            (None, None) => (Supply::AsGiven, self.kind),
            (Some(Source::Node), Some(node)) if matches!(self.kind, Kind::Vec3 | Kind::Mat3 | Kind::Mat4) => {
                (Supply::Node(node.clone()), self.kind)
            }
            (Some(Source::Node), _) | (_, Some(_)) => {
                let cause = "follows a node only with both `from = \"node\"` and `node`, and as a vec3, mat3 or mat4";
                return Err(self.fault(cause));
            }
            (Some(Source::Unit), _) => (Supply::Unit, Kind::Vec3),
            (Some(Source::Aim), _) => (Supply::Aim, Kind::Vec3),
            (Some(Source::Light), _) => (Supply::Light, Kind::Vec3),
            (Some(Source::Material), _) => (Supply::Material, Kind::Vec3),
            (Some(Source::Model), _) => (Supply::Model, Kind::Mat4),
            (Some(Source::View), _) => (Supply::View, Kind::Mat4),
            (Some(Source::CameraWorld), _) => (Supply::CameraWorld, Kind::Vec3),
            (Some(Source::LightWorld), _) => (Supply::LightWorld, Kind::Vec3),
            (Some(Source::LightMatrix), _) => (Supply::LightMatrix, Kind::Mat4),
            (Some(Source::LightViewProjection), _) => (Supply::LightViewProjection, Kind::Mat4),
            (Some(Source::Time), _) => (Supply::Time, Kind::Float),
            (Some(Source::Resolution), _) => (Supply::Resolution, Kind::Vec2),
            (Some(Source::Pass), _) => {
                (Supply::Pass { holds: self.holds.unwrap_or_default(), side: self.size }, Kind::Sampler2D)
            }
        };
        if kind != self.kind {
            return Err(self.fault(&format!("must be a {} for this `from`", kind.glsl_name())));
        }
        Ok(supply)
    }

    /// Its value before one is given. A texture's has the way in which it is sampled.
    fn blank(&self, storage: Storage) -> Result<Value, Fault> {
        let Value::Texture(mut texture) = self.kind.zero() else {
            if self.filter.is_some() || self.wrap.is_some() || self.mipmaps.is_some() {
                return Err(self.fault("is no texture, so it takes no `filter`, `wrap` or `mipmaps`"));
            }
            return Ok(self.kind.zero());
        };
        let (is_drawn, mipmaps) = (self.from == Some(Source::Pass), self.mipmaps == Some(true));
        if texture.is_cube && self.wrap.is_some() {
            return Err(self.fault("is a cube, which has no outside, so it takes no `wrap`"));
        }
        if mipmaps && self.holds == Some(Holds::Depth) {
            return Err(self.fault("holds depths, which cannot be averaged into `mipmaps`"));
        }
        let usual_wrap = if is_drawn || texture.is_cube { Wrap::Clamp } else { Wrap::Repeat };
        texture.sampling =
            Sampling { filter: self.filter.unwrap_or_default(), wrap: self.wrap.unwrap_or(usual_wrap), mipmaps };
        texture.storage = storage;
        if is_drawn {
            texture.source = TextureSource::Drawn(self.name.clone());
        }
        Ok(Value::Texture(texture))
    }

    fn fault(&self, cause: &str) -> Fault {
        Fault::new(&self.name, format!("the uniform `{}` {cause}", self.name))
    }
}

/// Reads a case's or a node's `uniforms` table.
pub(crate) fn read_table(
    table: &toml::Table,
    declared: &[Uniform],
    folder: &Path,
) -> Result<Vec<(String, Value)>, Fault> {
    let mut values: Vec<(String, Value)> = Vec::new();
    for (key, written) in undotted(table) {
        for (name, written) in elements(&key, written)? {
            let Some(uniform) = declared.iter().find(|uniform| uniform.name == name) else {
                return Err(Fault::unknown("uniform", &name, declared.iter().map(|uniform| uniform.name.as_str())));
            };
            let value = uniform.default.read_like(&name, written, folder)?;
            values.push((name, value));
        }
    }
    Ok(values)
}

/// TOML reads an unquoted `Fog.color` as a table in a table.
pub(crate) fn undotted(table: &toml::Table) -> Vec<(String, &toml::Value)> {
    let entries = table.iter().flat_map(|(key, written)| match written {
        toml::Value::Table(inner) => {
            undotted(inner).into_iter().map(|(rest, v)| (format!("{key}.{rest}"), v)).collect()
        }
        _ => vec![(key.clone(), written)],
    });
    entries.collect()
}

fn elements<'a>(name: &str, written: &'a toml::Value) -> Result<Vec<(String, &'a toml::Value)>, Fault> {
    if !name.contains("[]") {
        return Ok(vec![(name.to_owned(), written)]);
    }
    let list =
        written.as_array().ok_or_else(|| Fault::new(name, format!("`{name}` takes a list, one value an element")))?;
    Ok(list.iter().enumerate().map(|(index, item)| (name.replacen("[]", &format!("[{index}]"), 1), item)).collect())
}
