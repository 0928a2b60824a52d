//! The uniforms that an exercise declares, beyond those that every shader has.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::{Kind, Value};
use crate::text::Fault;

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
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UniformEntry {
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
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Source {
    Unit,
    Aim,
    Light,
    Material,
    Node,
}

impl Uniform {
    /// Whether its given value matters, so that a control can set it.
    pub fn is_adjustable(&self) -> bool {
        match self.supply {
            Supply::Light | Supply::Material => false,
            Supply::Node(_) => self.default.kind() == Kind::Vec3,
            _ => self.default.kind() != Kind::Sampler2D && self.per_object.is_empty(),
        }
    }
}

impl UniformEntry {
    /// One uniform or, for a name with `[]`, one for each element of the default.
    pub(super) fn expand(&self, folder: &Path) -> Result<Vec<Uniform>, Fault> {
        let supply = self.supply()?;
        let read = |written: &toml::Value| self.kind.read(&self.name, written, folder);
        let per_object = self.per_object.iter().map(|(node, written)| Ok((node.clone(), read(written)?)));
        let template = Uniform {
            name: self.name.clone(),
            default: self.kind.zero(),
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
        match (self.from, &self.node, self.kind) {
            (None, None, _) => Ok(Supply::AsGiven),
            (Some(Source::Node), Some(node), Kind::Vec3 | Kind::Mat3 | Kind::Mat4) => Ok(Supply::Node(node.clone())),
            (Some(Source::Node), ..) | (_, Some(_), _) => {
                Err(self
                    .fault("follows a node only with both `from = \"node\"` and `node`, and as a vec3, mat3 or mat4"))
            }
            (Some(Source::Unit), _, Kind::Vec3) => Ok(Supply::Unit),
            (Some(Source::Aim), _, Kind::Vec3) => Ok(Supply::Aim),
            (Some(Source::Light), _, Kind::Vec3) => Ok(Supply::Light),
            (Some(Source::Material), _, Kind::Vec3) => Ok(Supply::Material),
            (Some(_), ..) => Err(self.fault("must be a vec3 for this `from`")),
        }
    }

    fn fault(&self, cause: &str) -> Fault {
        Fault::new(&self.name, format!("the uniform `{}` {cause}", self.name))
    }
}

/// Reads a case's or a node's `uniforms` table.
pub(super) fn read_table(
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
            let value = uniform.default.kind().read(&name, written, folder)?;
            values.push((name, value));
        }
    }
    Ok(values)
}

/// TOML reads an unquoted `Fog.color` as a table in a table.
fn undotted(table: &toml::Table) -> Vec<(String, &toml::Value)> {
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
