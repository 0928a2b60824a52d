//! Shader files as people save and write them.

use glsl::Stage;

use crate::support::*;

fn webgl1(text: &str) -> String {
    let text = edit(text, "#version 330 core", "precision mediump float;").replace("\nin ", "\nvarying ");
    edit(&text, "out vec4 fragColor;", "").replace("fragColor", "gl_FragColor")
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_saved_form_and_dialect_grades_as_the_clean_file_does() {
    for (clean, expected) in [(toon(), "pass"), (floored_toon(), "fail")] {
        let (old, before_main) =
            (webgl1(&clean), |code: &str, text: &str| edit(text, "void main", &format!("{code}\nvoid main")));
        let own_names = before_main(
            "uniform sampler2D texture;\nvec3 transpose(vec3 flat) { return flat + 0.0 * texture2D(texture, flat.xy).rgb; }",
            &old,
        );
        let mut forms: Vec<Vec<u8>> = vec![
            format!("\u{feff}{clean}").into(),
            utf16(&clean.replace('\n', "\r\n"), u16::to_le_bytes),
            utf16(&clean, u16::to_be_bytes),
            clean.replace('\n', "\r").into(),
            clean.trim_end().into(),
            [b"// Iluminaci\xf3n \x95\x5c\n", clean.as_bytes(), b"/* \xe9 */"].concat(),
            format!("\n\n/* 光 // */\n// #version 100\n{clean}").into(),
            clean.replace("    ", "\u{a0}\u{a0}").replace("float ", "float\u{202f}\u{200b}").into(),
            edit(&clean, "330 core", "300 es\nprecision lowp float;").into(),
            edit(&clean, "330 core", "450").into(),
            edit(&clean, "out vec4", "layout(location = 0) out highp vec4").into(),
            format!("#version 100\n#extension GL_OES_standard_derivatives : enable\n{old}").into(),
            edit(&old, "precision mediump float;", "#ifdef GL_ES\nprecision mediump float;\n#endif").into(),
            edit(&old, "gl_FragColor", "gl_FragData[0]").into(),
            edit(&own_names, "vec4(color,", "vec4(transpose(color),").into(),
            edit(&before_main("uniform float k[1], m[4];", &clean), "vec4(color,", "vec4(color + k[0] + m[0],").into(),
            old.clone().into(),
        ];
        forms.extend(["130", "140", "150"].map(|version| edit(&clean, "330 core", version).into()));
        forms.extend(
            ["110", "120"].map(|version| edit(&old, "precision mediump float;", &format!("#version {version}")).into()),
        );

        let lab = Lab::new();
        lab.write("class/clean/toon.frag", &clean);
        for (index, form) in forms.iter().enumerate() {
            lab.write(&format!("class/form-{index}/toon.frag"), form);
        }
        let graded = lab.grade_toon(&[]);
        assert_eq!((graded.cells().count(), &graded.result("clean")["status"]), (forms.len() + 1, &expected.into()));
        for (student, result) in graded.cells() {
            for key in ["status", "points", "mistake", "cases"] {
                assert_eq!(result[key], graded.result("clean")[key], "{student}: {}", result["message"]);
            }
        }
    }
}

#[test]
fn a_fault_is_shown_with_its_file_line_source_and_cause() {
    use Stage::{Fragment, Vertex};
    // The stage, the edit, and what the message must hold besides the edited line and its number.
    let faults = [
        (Fragment, "float band =", "float band = missing +", "`missing' undeclared"),
        (Fragment, "Light.Position - ec", "Light.Position − ec", "typographic minus"),
        (Fragment, "float band", "“float band", "typographic quote"),
        (Fragment, "float band", "float\0 band", "NUL"),
        (Fragment, "uniform float levels;", "uniform int levels;", "supplied as float, and declared as int"),
        (Fragment, "in vec3 N; ", "in vec3 M;\n#define N M\n", "never writes it"),
        (Vertex, "in vec3 VertexNormal;", "in vec3 Normal;\n#define VertexNormal Normal\n", "no attribute `Normal`"),
        (
            Vertex,
            "in vec3 VertexPosition;",
            "in ivec2 VertexPosition;\n#define VertexPosition vec3(VertexPosition, 1)\n",
            "declare it as vec3",
        ),
        (Vertex, "* VertexNormal", "* gl_Normal", "Use the attribute `VertexNormal`"),
        (
            Vertex,
            "projectionMatrix * eyePosition",
            "gl_ModelViewProjectionMatrix * eyePosition",
            "`projectionMatrix * modelViewMatrix`",
        ),
        (Vertex, "ec = eyePosition.xyz;", "vec3 ec = eyePosition.xyz;", "never writes it"),
    ];
    let (lab, mut expected) = (Lab::new(), Vec::new());
    for (index, (stage, find, replace, cause)) in faults.into_iter().enumerate() {
        let mut sources = solution("toon");
        let line = sources.main()[stage].lines().position(|line| line.contains(find)).unwrap();
        sources.main_mut()[stage] = edit(&sources.main()[stage], find, replace);
        sources.write(&lab.path(&format!("class/{index}")), "toon").unwrap();
        let source = base::text::one_line(sources.main()[stage].lines().nth(line).unwrap().trim());
        expected.push([
            format!("{}:{}: ", glsl::ShaderFile::new("", stage).name("toon"), line + 1),
            source,
            cause.to_owned(),
        ]);
    }
    let graded = lab.grade_toon(&[]);
    for (index, parts) in expected.iter().enumerate() {
        assert_has(graded.message(&index.to_string()), &parts.each_ref().map(String::as_str));
        assert_eq!(graded.result(&index.to_string())["status"], "compile-error");
    }
}

#[test]
fn what_is_no_shader_or_trips_the_renderer_gets_a_message() {
    let adding = |declaration: &str, term: &str| {
        edit(
            &edit(&toon(), "void main", &format!("{declaration}\nvoid main")),
            "vec4(color,",
            &format!("vec4(color + {term},"),
        )
    };
    let files: [(&str, Vec<u8>, &str); 8] = [
        ("pdf", b"%PDF-1.7\n\xe2\xe3\0".into(), "a PDF"),
        ("rtf", b"{\\rtf1 void main() {}}".into(), "an RTF"),
        ("docx", zipped(&[("word/document.xml", b"void")]), "a Word"),
        ("empty", Vec::new(), "no code"),
        ("open-comment", format!("{}/*", toon()).into(), "never closed"),
        ("no-main", edit(&toon(), "main", "mian").into(), "main"),
        ("block", adding("uniform Block { vec3 tint; };", "tint").into(), "uniform block"),
        ("volume", adding("uniform sampler3D smoke;", "texture(smoke, n).rgb").into(), "only sampler2D"),
    ];
    let lab = Lab::new();
    files.iter().for_each(|(name, bytes, _)| _ = lab.write(&format!("class/{name}/toon.frag"), bytes));
    let graded = lab.grade_toon(&[]);
    for (name, _, cause) in files {
        assert_has(graded.message(name), &["toon.frag", cause]);
        assert_eq!(graded.result(name)["status"], "compile-error");
    }
}
