use base::text;
use fastrand::Rng;
use glsl::{Diagnostic, Rewriting, Shader, Sources, Stage};

use crate::for_seeds;

fn jumble(random: &mut Rng, pieces: &[&str]) -> String {
    (0..random.usize(..60)).map(|_| *random.choice(pieces).unwrap()).collect()
}

#[test]
fn every_encoding_and_line_end_reads_alike() {
    for_seeds(300, |random| {
        let clean = jumble(random, &["a", " ", "\n", "é", "光", "😀", "/"]);
        let saved = clean.replace('\n', random.choice(["\n", "\r\n", "\r"]).unwrap());
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{saved}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in
            [saved.clone().into(), format!("\u{feff}{saved}").into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        {
            assert_eq!(text::decode(&bytes), clean);
        }
    });
}

#[test]
fn comments_and_spaces_change_no_code() {
    for_seeds(300, |random| {
        let words = ["float", "x", "=", "1.5e-3", "/", "y", "*", "(", ")", ";"];
        let gaps = [" ", "\n", "\u{a0}", " \u{200b}", " /* é // */ ", " // 光 /* \\\n", " /*\n*/ "];
        let padded: String = words.iter().map(|word| format!("{word} {}", jumble(random, &gaps))).collect();
        assert!(glsl::same_code(&padded, &words.join(" ")) && !glsl::same_code(&padded, &words[1..].join(" ")));
    });
}

#[test]
fn any_text_is_translated_line_for_line_to_ascii_or_refused() {
    let pieces = [
        "#version ",
        "330",
        "100",
        "#define ",
        "#if ",
        "#endif",
        "#line 7",
        "#",
        "\n",
        "\n",
        " ",
        " ",
        "varying ",
        "in ",
        "out ",
        "vec4 ",
        "uniform ",
        "texture",
        "gl_FragColor",
        "x",
        "1e",
        "-",
        "−",
        "光",
        "/*",
        "*/",
        "//",
        "\\",
        "(",
        ")",
        "{",
        "}",
        "[",
        ";",
        "=",
        ".",
        ",",
    ];
    for_seeds(5000, |random| {
        let sources = glsl::Stages::from_fn(|_| jumble(random, &pieces));
        match Shader::new(&sources) {
            Ok(shader) => {
                for stage in Stage::BOTH {
                    let lines = glsl::tokens(&glsl::code(&sources[stage])).last().unwrap().line;
                    let code = shader.for_driver(stage, 330, Rewriting::Full);
                    assert!(code.is_ascii() && code.matches('\n').count() == lines + 2);
                }
                shader.explain_link_log("").describe("a", &Sources::from(sources.clone()));
            }
            Err(fault) => {
                assert!(fault.describe("a", &sources[fault.stage]).starts_with("a:"))
            }
        }
    });
}

#[test]
fn printed_text_holds_no_control_character() {
    for_seeds(300, |random| {
        let bytes: Vec<u8> = (0..100).map(|_| random.u8(..)).collect();
        assert!(!text::one_line(&text::decode(&bytes)).contains(char::is_control));
    });
}

#[test]
fn each_vendors_log_gives_the_students_line() {
    for log in ["0:9(3): error: bad name", "0(9) : error C1008: bad name", "WARNING: 0:4: odd\nERROR: 0:9: bad name\n"]
    {
        assert_eq!(glsl::compile_log_faults(Stage::Vertex, log), [Diagnostic::at(Stage::Vertex, 7, "bad name")]);
    }
}
