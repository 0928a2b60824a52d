//! A student's two stages, translated and parsed once. All that is asked about them is asked of this.

use crate::front::{self, Objection};
use crate::ir::{Module, Place};
use crate::{Diagnostic, Flow, Stage, Stages, Translation};

pub struct Shader {
    translations: [Translation; 2],
    has_panicked: bool,
    /// A shader that is not parsed is still drawn and graded, but nothing is explained.
    pub parsed: Result<Parsed, Box<Objection>>,
}

pub struct Parsed {
    pub module: Module,
    pub flow: Flow,
    /// By expression: whether the picture rests on it.
    pub live: Vec<bool>,
}

impl Shader {
    /// The error is for a file that no driver need be asked about.
    pub fn new(sources: &Stages) -> Result<Self, Diagnostic> {
        let translate = |stage: Stage| Translation::new(stage, &sources[stage]);
        let translations = [translate(Stage::Vertex)?, translate(Stage::Fragment)?];
        let parse = || {
            let mut module = Module::default();
            translations.iter().try_for_each(|translation| front::add_stage(&mut module, translation))?;
            Parsed::new(module).ok_or(Objection::not_followed(Stage::Fragment))
        };
        let parsed = on_large_stack(parse);
        Ok(Self {
            has_panicked: parsed.is_none(),
            parsed: parsed.unwrap_or(Err(Objection::not_followed(Stage::Fragment))),
            translations,
        })
    }

    /// For a shader that the driver reads otherwise than the parser did.
    pub fn discard_parse(&mut self) {
        self.parsed = Err(Objection::not_followed(Stage::Fragment));
    }

    /// A fault in the parser costs only the explanations, so tests must ask for it.
    pub fn has_panicked(&self) -> bool {
        self.has_panicked
    }

    pub fn translation(&self, stage: Stage) -> &Translation {
        &self.translations[stage as usize]
    }

    /// The code at a place, as the student wrote it.
    pub fn text(&self, place: &Place) -> &str {
        self.translation(place.stage).code.get(place.span()).unwrap_or_default()
    }

    /// The word that starts at a byte of a stage's code, as the student wrote it.
    pub fn word_at(&self, stage: Stage, at: usize) -> &str {
        let translation = self.translation(stage);
        let word = translation.words.iter().find(|word| word.span.start == at);
        word.map_or("", |word| &translation.code[word.span.clone()])
    }

    /// Both stages' code, without comments.
    pub fn code(&self) -> Stages {
        Stages::from_fn(|stage| self.translation(stage).code.clone())
    }
}

impl Parsed {
    pub fn new(module: Module) -> Option<Self> {
        let flow = Flow::of(&module)?;
        Some(Self { live: flow.live(&module), flow, module })
    }
}

/// The parser and the evaluator recurse, to a depth that they limit. `None` if the work panics.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(32 << 20).spawn_scoped(scope, work).ok()?.join().ok()
    })
}

#[cfg(test)]
impl Shader {
    /// A fragment stage with the input `x`, the uniform `u` and the output `colour`. `code` follows those on line 2.
    pub(crate) fn for_test(code: &str) -> Self {
        let vertex = "#version 330 core\nout float x; void main() { x = 1.0; gl_Position = vec4(0.0); }";
        let fragment = format!("#version 330 core\nin float x; uniform float u; out vec4 colour; {code}");
        Self::new(&Stages::new(vertex, &fragment)).unwrap()
    }

    #[track_caller]
    pub(crate) fn must_parse(&self) -> &Parsed {
        self.parsed.as_ref().unwrap_or_else(|_| panic!("not parsed: {}", self.code()[Stage::Fragment]))
    }
}
