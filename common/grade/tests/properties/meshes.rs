use glam::Vec3;
use scene::{DETAILS, Mesh, MeshSource, Scene, Shape, materials};

use crate::for_seeds;

/// Each triangle's own normal, twice as long as its area, with its corners' mean normal and position.
fn faces(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> {
    mesh.triangles.iter().map(|&triangle| {
        let [a, b, c] = mesh.corners(triangle);
        [
            (b.position - a.position).cross(c.position - a.position),
            a.normal + b.normal + c.normal,
            (a.position + b.position + c.position) / 3.0,
        ]
    })
}

#[test]
fn normals_are_unit_and_fronts_wind_counter_clockwise_and_face_out() {
    for_seeds(12, |random| {
        for detail in [*DETAILS.start(), random.u32(DETAILS)] {
            for (name, shape) in Shape::ALL {
                let mesh = shape.mesh(detail);
                for vertex in &mesh.vertices {
                    assert!((vertex.normal.length() - 1.0).abs() < 1e-5, "{name} {detail}: {vertex:?}");
                    assert!(vertex.texcoords.min_element() >= 0.0 && vertex.texcoords.max_element() <= 1.0);
                }
                assert!(faces(&mesh).all(|[face, normal, _]| face.dot(normal) > 0.0), "{name} {detail}");
                let volume: f32 = faces(&mesh).map(|[face, _, centre]| face.dot(centre)).sum();
                assert!(volume > 0.0 || matches!(shape, Shape::Plane | Shape::Grid | Shape::Disc), "{name} {detail}");
            }
        }
    });
}

#[test]
fn a_model_is_fitted_to_the_view_and_given_normals() {
    for_seeds(20, |random| {
        let (size, offset) = (10_f32.powf(random.f32() * 5.0 - 2.0), random.f32() * 20.0);
        let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|corner| (corner + offset) * size);
        let vertices: String =
            corners.iter().map(|corner| format!("v {} {} {}\r\n", corner.x, corner.y, corner.z)).collect();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model.obj");
        std::fs::write(
            &path,
            format!("\u{feff}mtllib none.mtl\r\n{vertices}f 1 3 2\r\nf 1 2 4\r\nf 1 4 3\r\nf -3 -2 -1"),
        )
        .unwrap();
        let mesh = MeshSource::obj(&path).unwrap().mesh().unwrap();
        assert!((mesh.vertices.iter().map(|vertex| vertex.position.length()).fold(0.0, f32::max) - 1.25).abs() < 1e-3);
        assert!(mesh.vertices.iter().all(|vertex| vertex.normal.is_normalized()));
        assert_eq!(faces(&mesh).filter(|[face, normal, _]| face.dot(*normal) > 0.0).count(), 4);
    });
}

#[test]
fn comments_continued_lines_and_short_texture_coordinates_change_no_model() {
    let load = |source: &str| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model.obj");
        std::fs::write(&path, source).unwrap();
        let mesh = MeshSource::obj(&path).and_then(|source| source.mesh()).map_err(|error| format!("{error:#}"))?;
        Ok::<String, String>(format!("{:?} {:?}", mesh.vertices, mesh.triangles))
    };
    let plain = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n";
    for (find, written) in [
        ("v 1 0 0", "v 1 0 0 # a corner, in C:\\"),
        ("3/1/1", "3/1/1#last"),
        ("v 1 0 0", "v 1 \\\r\n 0\\\n0"),
        (" 3/1/1", " \\ \n3/1/1"),
        ("vt 0.5 0", "vt 0.5"),
        ("f 1/", "usemtl\nf 1/"),
        ("v 0 0 0", "mtllib\no\ng\nusemtl \r\nv 0 0 0"),
        ("vt 0.5 0", "usemtl #1\nvt\t0.5 # u alone"),
    ] {
        assert_eq!(load(&plain.replace(find, written)).unwrap(), load(plain).unwrap(), "{written}");
    }
    let error = load("v 0 \\\n0 0\nv 1 oops 0 # here\n").unwrap_err();
    assert!(error.contains("model.obj:3:") && error.contains("oops 0 # here"), "{error}");
}

#[test]
fn the_cloud_only_grows_with_its_count() {
    let whole = Scene::built_in("cloud", 100).unwrap().nodes;
    for count in [1, 17, 99] {
        assert_eq!(Scene::built_in("cloud", count).unwrap().nodes, whole[..count as usize]);
    }
}

#[test]
fn the_chart_has_all_29_materials() {
    let chart = Scene::built_in("chart", 0).unwrap();
    assert_eq!(materials().len(), 29);
    assert!(chart.nodes.iter().map(|node| node.material).eq(materials().iter().map(|(_, material)| *material)));
}

#[test]
fn the_gyroscopes_light_rides_its_outer_ring() {
    for_seeds(20, |random| {
        let scene = Scene { time: random.f32() * 60.0, ..Scene::built_in("gyroscope", 0).unwrap() };
        let in_world = scene.camera.view().inverse().transform_point3(scene.light_position());
        let angle = (30.0 * scene.time).to_radians();
        assert!(in_world.abs_diff_eq(1.3 * Vec3::new(0.0, angle.cos(), angle.sin()), 1e-4));
    });
}

#[test]
fn tangents_are_unit_lie_in_the_surface_and_follow_the_texture_coordinates() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mirrored.obj");
    let model = "v -1 0 0\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 0\nvt 0 0\nvt 0 1\nvn 0 0 1\nf 1/1/1 2/2/1 4/3/1\nf 2/2/1 3/1/1 4/3/1";
    std::fs::write(&path, model).unwrap();
    let mirrored = MeshSource::obj(&path).unwrap().mesh().unwrap();
    assert!([1.0, -1.0].iter().all(|w| mirrored.vertices.iter().any(|vertex| vertex.tangent.w == *w)));
    for (name, mesh) in
        Shape::ALL.map(|(name, shape)| (name, shape.mesh(48))).into_iter().chain([("model", (*mirrored).clone())])
    {
        let mut astray = 0;
        for &triangle in &mesh.triangles {
            let [a, b, c] = mesh.corners(triangle);
            let (sides, steps) =
                ([b, c].map(|end| end.position - a.position), [b, c].map(|end| end.texcoords - a.texcoords));
            let sign = steps[0].perp_dot(steps[1]).signum();
            let (along_u, along_v) =
                (sides[0] * steps[1].y - sides[1] * steps[0].y, sides[1] * steps[0].x - sides[0] * steps[1].x);
            for vertex in [a, b, c] {
                let tangent = vertex.tangent.truncate();
                assert!(tangent.is_normalized() && tangent.dot(vertex.normal).abs() < 1e-4, "{name}: {vertex:?}");
                let bitangent = vertex.tangent.w * vertex.normal.cross(tangent);
                astray +=
                    usize::from(tangent.dot(sign * along_u.normalize()) < 0.8 || bitangent.dot(sign * along_v) <= 0.0);
            }
        }
        assert_eq!(astray, 0, "{name}");
    }
}
