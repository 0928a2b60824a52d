//! Brings every GLSL dialect to desktop GLSL 3.30, line for line.
//!
//! Mesa does not link an ES stage with a desktop one, and under ES it lowers `mediump` to
//! 16 bits. On the desktop, precision qualifiers are allowed and mean nothing.

use std::collections::HashSet;

use super::{Diagnostic, Stage, Token, clean, tokens};

/// The lines that a translation has above the student's first.
pub(super) const PRELUDE_LINES: usize = 2;
/// Marks the names that a translation makes up.
pub(super) const MARK: &str = "kit_own_";

/// Names that were free in WebGL 1, and that GLSL 3.30 defines or reserves.
const LATER_NAMES: &str = "texture textureProj textureLod textureProjLod textureGrad textureOffset textureSize \
    texelFetch transpose inverse determinant outerProduct round roundEven trunc modf isnan isinf sinh cosh tanh \
    asinh acosh atanh floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat noise1 noise2 noise3 noise4 \
    dFdx dFdy fwidth flat smooth noperspective centroid layout case uint uvec2 uvec3 uvec4 common partition \
    active filter sample patch buffer shared precise subroutine resource coherent restrict readonly writeonly \
    row_major image1D image2D image3D imageCube mat2x2 mat3x3 mat4x4";

const RENAMED: [(&str, &str); 10] = [
    ("texture2D", "texture"),
    ("textureCube", "texture"),
    ("texture2DProj", "textureProj"),
    ("texture2DLod", "textureLod"),
    ("textureCubeLod", "textureLod"),
    ("texture2DProjLod", "textureProjLod"),
    ("texture2DLodEXT", "textureLod"),
    ("texture2DGradEXT", "textureGrad"),
    ("gl_FragDepthEXT", "gl_FragDepth"),
    ("GL_ES", "kit_own_GL_ES"),
];

/// WebGL 1 extensions whose features GLSL 3.30 has built in.
const BUILT_IN_EXTENSIONS: [&str; 4] =
    ["GL_OES_standard_derivatives", "GL_EXT_frag_depth", "GL_EXT_shader_texture_lod", "GL_EXT_draw_buffers"];

const FIXED_FUNCTION: [(&str, &str); 18] = [
    ("gl_Vertex", "`vec4(VertexPosition, 1.0)`"),
    ("gl_Normal", "the attribute `VertexNormal`"),
    ("gl_MultiTexCoord0", "the attribute `VertexTexcoords`"),
    ("gl_ModelViewMatrix", "the uniform `modelViewMatrix`"),
    ("gl_ProjectionMatrix", "the uniform `projectionMatrix`"),
    ("gl_ModelViewProjectionMatrix", "`projectionMatrix * modelViewMatrix`"),
    ("gl_NormalMatrix", "the uniform `normalMatrix`"),
    ("ftransform", "`projectionMatrix * modelViewMatrix` on `VertexPosition`"),
    ("gl_LightSource", "the uniform `Light`"),
    ("gl_LightModel", "`Light.La`"),
    ("gl_FrontMaterial", "the uniform `Material`"),
    ("gl_BackMaterial", "the uniform `Material`"),
    ("gl_FrontLightProduct", "the uniforms `Light` and `Material`"),
    ("gl_Fog", "the exercise's own fog uniforms"),
    ("gl_FrontColor", "a varying of your own"),
    ("gl_BackColor", "a varying of your own"),
    ("gl_Color", "a varying of your own"),
    ("gl_TexCoord", "a varying of your own"),
];

pub struct Translation {
    pub code: String,
    /// Better words for errors that the driver will find, unless the preprocessor skips their lines.
    pub likely_faults: Vec<Diagnostic>,
}

/// A name, or a driver's message, as it would read without the translation.
pub fn original_name(text: &str) -> String {
    text.replace(MARK, "")
}

/// `newest` is the highest GLSL version that the driver has.
pub fn translate(stage: Stage, text: &str, newest: u32) -> Result<Translation, Diagnostic> {
    if let Some(fault) = clean::not_a_shader(stage, text) {
        return Err(fault);
    }
    let code = clean::code(text);
    let tokens = tokens(&code);
    if tokens.is_empty() {
        return Err(Diagnostic::at(stage, 1, "the file holds no code."));
    }
    if let Some(at) = code.find("/*") {
        return Err(Diagnostic::at(
            stage,
            code[..at].matches('\n').count() + 1,
            "this comment is never closed with `*/`.",
        ));
    }
    let dialect = Dialect::of(stage, &tokens)?;
    let rewriter = Rewriter::new(stage, dialect, &tokens);

    let target = dialect.version.clamp(330, newest.max(330));
    let es_macro = if dialect.es { format!("#define {MARK}GL_ES 1") } else { String::new() };
    let body = rewriter.rewrite(&code, &tokens).replace(clean::is_foreign, "@");
    let mut likely_faults: Vec<Diagnostic> = clean::foreign_characters(stage, &code).collect();
    likely_faults.extend(fixed_function_uses(stage, &tokens));
    Ok(Translation { code: format!("#version {target} core\n{es_macro}\n{body}\n"), likely_faults })
}

#[derive(Clone, Copy)]
struct Dialect {
    version: u32,
    es: bool,
}

impl Dialect {
    fn of(stage: Stage, tokens: &[Token<'_>]) -> Result<Self, Diagnostic> {
        let Some(line) = tokens.iter().find(|token| token.directive == Some("version")).map(|token| token.line) else {
            return Ok(Self { version: 100, es: true });
        };
        let number = tokens.iter().filter(|token| token.line == line).nth(2);
        match number.and_then(|token| token.text.parse::<u32>().ok()) {
            Some(version @ (100 | 300 | 310 | 320)) => Ok(Self { version, es: true }),
            Some(version @ (110..=150 | 330 | 400..=460)) if version % 10 == 0 => Ok(Self { version, es: false }),
            _ => Err(Diagnostic::at(stage, line, "this is no GLSL version. The starters use `#version 330 core`.")),
        }
    }
}

struct Rewriter<'a> {
    stage: Stage,
    dialect: Dialect,
    /// Names that the shader declares and that GLSL 3.30 has taken.
    clashing: HashSet<&'a str>,
    /// Names that the shader gives a meaning itself, and that must stay as they are.
    own: HashSet<&'a str>,
    /// `gl_FragColor` or `gl_FragData`, where an output must be declared in its place.
    old_output: Option<&'a str>,
}

impl<'a> Rewriter<'a> {
    fn new(stage: Stage, dialect: Dialect, tokens: &[Token<'a>]) -> Self {
        let is_later = |name: &str| LATER_NAMES.split_whitespace().any(|later| later == name);
        let declared: HashSet<&str> = tokens.windows(3).filter(|w| declares(w)).map(|w| w[1].text).collect();
        let macros: HashSet<&str> =
            tokens.windows(3).filter(|w| w[0].text == "#" && w[1].text == "define").map(|w| w[2].text).collect();
        let own: HashSet<&str> = declared
            .union(&macros)
            .copied()
            .filter(|name| macros.contains(name) || name.starts_with("texture"))
            .collect();
        let clashing =
            declared.union(&macros).copied().filter(|name| dialect.version < 130 && is_later(name)).collect();
        // With two outputs, the linker may give the picture to the one that is never written.
        let declares_output = tokens.windows(4).any(|w| w[0].text == "out" && w[1].text == "vec4" && w[3].text == ";");
        let old_output = ["gl_FragColor", "gl_FragData"].into_iter().find(|name| {
            let used = tokens.iter().any(|token| token.text == *name);
            used && stage == Stage::Fragment && !own.contains(name) && (dialect.version < 130 || !declares_output)
        });
        Self { stage, dialect, clashing, own, old_output }
    }

    fn rewrite(&self, code: &str, tokens: &[Token<'_>]) -> String {
        let dropped_lines: HashSet<usize> =
            tokens.iter().filter(|token| is_dropped(token)).map(|token| token.line).collect();
        let mut output = self.old_output.map(|name| {
            format!("layout(location = 0) out vec4 {MARK}{name}{}; ", if name == "gl_FragData" { "[1]" } else { "" })
        });
        let mut rewritten = String::with_capacity(code.len() + 100);
        let (mut copied, mut open_conditions): (usize, i32) = (0, 0);
        let has_unconditional_code = tokens.iter().any(|token| is_unconditional(token, &mut open_conditions));
        open_conditions = 0;
        for token in tokens {
            rewritten.push_str(&code[copied..token.start]);
            copied = token.span().end;
            // The output is declared after the `#extension` lines, and where no `#if` can hide it.
            if is_unconditional(token, &mut open_conditions) || (!has_unconditional_code && token.directive.is_none()) {
                rewritten.push_str(&output.take().unwrap_or_default());
            }
            if !dropped_lines.contains(&token.line) {
                rewritten.push_str(&self.word(token.text));
            }
        }
        rewritten
    }

    fn word(&self, word: &str) -> String {
        if self.clashing.contains(word) || self.old_output == Some(word) {
            return format!("{MARK}{word}");
        }
        let modern = match (word, self.stage) {
            _ if self.own.contains(word) => word,
            ("__VERSION__", _) => return self.dialect.version.to_string(),
            ("attribute", Stage::Vertex) | ("varying", Stage::Fragment) => "in",
            ("varying", Stage::Vertex) => "out",
            _ => RENAMED.iter().find(|(old, _)| *old == word).map_or(word, |(_, new)| new),
        };
        modern.to_owned()
    }
}

/// Whether the middle of three tokens is a name that the shader declares, and not a keyword or a built-in.
fn declares(window: &[Token<'_>]) -> bool {
    let [before, name, after] = window else { return false };
    let ends_a_name = matches!(after.text, "=" | ";" | "," | ")" | "{");
    let follows_a_type = before.is_word() && before.directive.is_none() && !matches!(before.text, "return" | "else");
    let is_type_or_qualifier = after.is_word() || matches!(before.text, "uniform" | "in" | "out" | "const" | "flat");
    name.is_word() && name.directive.is_none() && (ends_a_name || (follows_a_type && !is_type_or_qualifier))
}

/// `#line` goes too: messages must count lines as the student's editor does.
fn is_dropped(token: &Token<'_>) -> bool {
    match token.directive {
        Some("version" | "line") => true,
        Some("extension") => BUILT_IN_EXTENSIONS.contains(&token.text),
        _ => false,
    }
}

/// Called on each token in turn: whether it is code outside every `#if`.
fn is_unconditional(token: &Token<'_>, open_conditions: &mut i32) -> bool {
    match (token.text, token.directive) {
        ("#", Some("if" | "ifdef" | "ifndef")) => *open_conditions += 1,
        ("#", Some("endif")) => *open_conditions -= 1,
        _ => {}
    }
    token.directive.is_none() && *open_conditions == 0
}

fn fixed_function_uses(stage: Stage, tokens: &[Token<'_>]) -> Vec<Diagnostic> {
    let uses = tokens.iter().filter_map(|token| {
        let (name, replacement) = FIXED_FUNCTION.iter().find(|(name, _)| *name == token.text)?;
        let cause =
            format!("`{name}` belongs to fixed-function OpenGL, which this course does not use. Use {replacement}.");
        Some(Diagnostic::at(stage, token.line, cause))
    });
    uses.collect()
}
