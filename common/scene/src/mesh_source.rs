//! Where a mesh comes from.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex};

use anyhow::Result;
use base::files::Asset;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Mesh, Shape, obj};

/// A recipe for a mesh, small enough to send to a worker with every frame.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MeshSource {
    Primitive {
        shape: Shape,
        detail: u32,
    },
    Obj(Asset),
    /// A square from −1 to 1 in x and y, which covers the picture.
    Screen,
}

/// How many meshes stay built. Dragging the tessellation slider would otherwise keep them all.
const KEPT_MESHES: usize = 64;

impl MeshSource {
    /// Reads the model at once, so that a bad file is reported where it was named.
    pub fn obj(path: &Path) -> Result<Self> {
        let source = Self::Obj(Asset::open(path)?);
        source.mesh()?;
        Ok(source)
    }

    pub fn mesh(&self) -> Result<Arc<Mesh>> {
        static BUILT: LazyLock<Mutex<HashMap<MeshSource, Arc<Mesh>>>> = LazyLock::new(Mutex::default);
        let mut built = BUILT.lock().expect("building a mesh does not panic");
        if let Some(mesh) = built.get(self) {
            return Ok(mesh.clone());
        }
        let mesh = Arc::new(match self {
            Self::Primitive { shape, detail } => shape.mesh(*detail),
            Self::Obj(asset) => obj::load(&asset.path)?,
            Self::Screen => {
                let mut square = Mesh::default();
                square.add_sheet(1, 1, |u, v| (Vec3::new(2.0 * u - 1.0, 2.0 * v - 1.0, 0.0), Vec3::Z));
                square
            }
        });
        if built.len() >= KEPT_MESHES {
            built.clear();
        }
        built.insert(self.clone(), mesh.clone());
        Ok(mesh)
    }

    pub fn detail(&self) -> Option<u32> {
        match self {
            Self::Primitive { detail, .. } => Some(*detail),
            Self::Obj(_) | Self::Screen => None,
        }
    }
}
