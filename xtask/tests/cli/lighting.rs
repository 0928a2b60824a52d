//! The course's lighting terms, computed without GLSL.

use exercise::{Draw, Pass, Value};
use glam::{Mat3, Mat4, Vec3};
use scene::{Hit, Vertex};

/// One pixel, and the uniforms that it is drawn with.
pub struct Point<'a> {
    pub hit: Hit,
    pub pass: &'a Pass,
    pub draw: &'a Draw,
}

macro_rules! getter {
    ($name:ident, $variant:ident, $type:ty) => {
        pub fn $name(&self, name: &str) -> $type {
            match self.pass.value(self.draw, name) {
                Some(Value::$variant(value)) => *value,
                other => panic!("{name} is {other:?}"),
            }
        }
    };
}

impl Point<'_> {
    getter!(float, Float, f32);
    getter!(int, Int, i32);
    getter!(flag, Bool, bool);
    getter!(vec3, Vec3, Vec3);
    getter!(mat4, Mat4, Mat4);

    pub fn n(&self) -> Vec3 {
        self.hit.normal()
    }

    pub fn ec(&self) -> Vec3 {
        self.hit.position()
    }

    pub fn to_eye(&self, normal: Vec3) -> Vec3 {
        (Mat3::from_mat4(self.hit.model_view).inverse().transpose() * normal).normalize()
    }

    /// Lights each corner by its normal and position, and interpolates.
    pub fn per_vertex(&self, colour: impl Fn(Vec3, Vec3) -> Vec3) -> Vec3 {
        self.hit.interpolate(|corner: &Vertex| {
            colour(self.to_eye(corner.normal), self.hit.model_view.transform_point3(corner.position))
        })
    }

    pub fn ambient(&self) -> Vec3 {
        self.vec3("Light.La") * self.vec3("Material.Ka")
    }

    pub fn direct(&self, n: Vec3, ec: Vec3, light: Vec3) -> Vec3 {
        let (diffuse, specular) =
            (self.vec3("Light.Ld") * self.vec3("Material.Kd"), self.vec3("Light.Ls") * self.vec3("Material.Ks"));
        direct(n, ec, light, diffuse, specular, self.float("Material.alpha"))
    }

    pub fn phong(&self, n: Vec3, ec: Vec3) -> Vec3 {
        self.ambient() + self.direct(n, ec, self.vec3("Light.Position"))
    }

    pub fn facing(&self, towards: Vec3) -> f32 {
        self.n().dot(towards.normalize()).max(0.0)
    }
}

pub fn direct(n: Vec3, ec: Vec3, light: Vec3, diffuse: Vec3, specular: Vec3, alpha: f32) -> Vec3 {
    let (l, v) = ((light - ec).normalize(), -ec.normalize());
    let r = 2.0 * n.dot(l) * n - l;
    if n.dot(l) > 0.0 { n.dot(l) * diffuse + r.dot(v).max(0.0).powf(alpha) * specular } else { Vec3::ZERO }
}
