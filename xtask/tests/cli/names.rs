//! `course.toml`: aliases, and uniforms for every exercise.

use std::process::Command;

use crate::support::*;

const WORLD_VERTEX: &str = "#version 330 core
layout (location = 0) in vec3 aPos;
layout (location = 1) in vec3 aNormal;
uniform mat4 model, view, projection;
out vec3 place, facing;
void main() {
    place = (model * vec4(aPos, 1.0)).xyz;
    facing = normalize(transpose(inverse(mat3(model))) * aNormal);
    gl_Position = projection * view * vec4(place, 1.0);
}";

const WORLD_FRAGMENT: &str = "#version 330 core
struct Material { vec3 ambient, diffuse, specular; float shininess; };
struct Light { vec3 position, ambient, diffuse, specular; };
uniform Material material;
uniform Light light;
uniform vec3 viewPos;
in vec3 place, facing;
out vec4 FragColor;
void main() {
    vec3 n = normalize(facing), toLamp = normalize(light.position - place);
    vec3 toViewer = normalize(viewPos - place);
    vec3 sum = light.ambient * material.ambient;
    if (dot(n, toLamp) > 0.0) {
        float gleam = pow(max(dot(reflect(-toLamp, n), toViewer), 0.0), material.shininess);
        sum += dot(n, toLamp) * light.diffuse * material.diffuse;
        sum += gleam * light.specular * material.specular;
    }
    FragColor = vec4(sum, 1.0);
}";

fn with_names(example: usize) -> Lab {
    let lab = Lab::with_course(&["phong"]);
    lab.write("course/course.toml", &examples_in("names.md")[example]);
    lab
}

#[test]
fn world_space_phong_passes_with_learnopengls_names_and_is_told_of_its_slips_in_them() {
    let mut lab = with_names(0);
    let answers = [
        ("right", "", ""),
        ("fixed", "material.shininess);", "20.0);"),
        ("halved", "sum += gleam", "sum += 0.5 * gleam"),
        ("misspelt", "viewPos", "viewpos"),
    ];
    for (name, find, replace) in answers {
        lab.write(&format!("class/{name}/phong.vert"), WORLD_VERTEX);
        lab.write(&format!("class/{name}/phong.frag"), edit(WORLD_FRAGMENT, find, replace));
    }
    lab.write("class/typo/phong.vert", edit(WORLD_VERTEX, "aNormal", "aNorm"));
    lab.write("class/typo/phong.frag", WORLD_FRAGMENT);
    solution("phong").write(&lab.path("class/usual"), "phong").unwrap();
    assert_has(lab.run(&["check"]).expect(0), &["Faults: 0. Warnings: 0."]);
    lab.run(&["handout", "--out", "week1"]).expect(0);
    for course in ["course", "week1"] {
        lab.course = lab.path(course);
        let graded = lab.grade(&["--submissions", "class"]);
        let statuses = ["fixed:fail", "halved:fail", "misspelt:fail", "right:pass", "typo:compile-error", "usual:pass"];
        assert_eq!(graded.statuses(), statuses);
        assert_eq!(graded.slips("halved"), ["phong.frag:16"]);
        assert_has(graded.result("fixed").to_string(), &["`material.shininess`"]);
        assert_has(graded.message("misspelt"), &["`viewPos`: letter case counts"]);
        assert_has(graded.message("typo"), &["did you mean `aNormal`"]);
        for name in ["right", "fixed", "halved", "misspelt"] {
            let said = graded.result(name).to_string();
            assert!(!["`Material.", "`Light.", "modelViewMatrix"].iter().any(|kits| said.contains(kits)), "{said}");
        }
    }
}

#[test]
fn three_js_names_pass() {
    let lab = with_names(1);
    let vertex = "attribute vec3 position, normal;
uniform mat4 modelMatrix, viewMatrix, projectionMatrix;
uniform mat3 normalMatrix;
uniform vec3 cameraPosition;
varying vec3 N, ec;
void main() {
    ec = mat3(viewMatrix) * ((modelMatrix * vec4(position, 1.0)).xyz - cameraPosition);
    N = normalize(normalMatrix * normal);
    gl_Position = projectionMatrix * vec4(ec, 1.0);
}";
    solution("phong").write(&lab.path("class/ada"), "phong").unwrap();
    assert_eq!(lab.write("class/ada/phong.vert", vertex).grade(&["--submissions", "class"]).statuses(), ["ada:pass"]);
}

#[test]
fn nothing_is_offered_unasked() {
    let lab = Lab::new();
    let own = edit(&toon(), "void main", "uniform float time; uniform mat4 model; uniform vec2 resolution;\nvoid main");
    lab.write("class/ada/toon.frag", edit(&own, "vec4(color,", "vec4(color + time + model[0][0] + resolution.x,"));
    assert_eq!(lab.grade_toon(&[]).statuses(), ["ada:pass"]);
}

#[test]
fn a_faulty_alias_is_reported() {
    let lab = Lab::with_course(&["normals"]);
    let with = |line: &str| lab.write("course/course.toml", format!("\u{feff}version = 1\r\n[Aliases]\r\n{line}\r\n"));
    assert_has(with("VertexPosition = \"aPos\"").run(&["grade"]).expect(2), &["course.toml:3", "your name first"]);
    assert_has(with("aPos = 3").run(&["grade"]).expect(2), &["course.toml:3", "an alias reads"]);
    let stray = with("aPos = \"VertexPositon\"").run(&["check"]).expect(1);
    assert_has(stray, &["course.toml: `aPos` stands for `VertexPositon`", "The nearest is `VertexPosition`"]);
    with("material.shininess = \"Material.alpha\"").run(&["check"]).expect(0);
}

#[test]
fn an_alias_of_nothing_stops_grading_and_handing_out() {
    let lab = Lab::with_course(&["normals", "toon"]);
    let with = |line: &str| lab.write("course/course.toml", format!("version = 1\n[aliases]\n{line}\n"));
    for (target, nearest) in [("vertexposition", "VertexPosition"), ("Materail.Kd", "Material.Kd")] {
        with(&format!("mine = \"{target}\""));
        for command in [
            &["grade", "normals"][..],
            &["list"],
            &["pack", "--out", "own.zip"],
            &["handout", "--out", "week1"],
            &["bundle", "--out", "bundle.zip"],
        ] {
            assert_has(lab.run(command).expect(2), &["course.toml", target, &format!("The nearest is `{nearest}`")]);
        }
    }

    // Only toon has this uniform.
    with("bands = \"levels\"").run(&["grade", "normals"]).expect(0);
    lab.run(&["handout", "--out", "week1", "normals"]).expect(0);
    let in_hand_out = |command: &str| Run::of(Command::new(XTASK).arg(command).current_dir(lab.path("week1")));
    in_hand_out("grade").expect(0);
    lab.edit("week1/course.toml", "\"levels\"", "\"stairs\"");
    assert_has(in_hand_out("list").expect(2), &["course.toml: `bands` stands for `stairs`"]);

    // An exercise that does not load makes no alias of its own a fault in the others.
    lab.edit("course/ex08-toon/exercise.toml", "[[cases]]", "[[cases");
    lab.run(&["grade", "normals"]).expect(0);
}
