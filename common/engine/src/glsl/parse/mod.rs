//! From a translation to a module: `glsl-lang` gives the syntax tree, and this resolves its names and types.

mod advice;
mod declaration;
mod expression;
mod preprocess;
mod statement;
mod syntax;

use std::collections::HashMap;
use std::ops::Range;

use glsl_lang::ast::{self, NodeSpan};

use super::translation::{Edit, Translation};
use super::tree::{Expr, ExprId, ExprKind, FunctionId, Module, Place, Statement, StatementId, StatementKind};
use super::tree::{Storage, Type, VariableId};
use super::{Diagnostic, Stage};
use preprocess::{Lexeme, Stop, preprocess};
use syntax::Syntax;

const MAX_DEPTH: usize = 200;
const MAX_NODES: usize = 20_000;

/// Why a stage was not parsed. The driver has the last word on whether it compiles.
#[derive(Debug)]
pub struct Objection {
    pub stage: Stage,
    /// `None` where the code may be good GLSL that this parser does not follow.
    pub fault: Option<Diagnostic>,
    /// The lines on which a driver may report that same fault.
    pub lines: Range<usize>,
    /// The obvious way to mend it, if there is one.
    pub edits: Vec<Edit>,
}

type Lowered<T> = Result<T, Box<Objection>>;

struct Lowering<'a> {
    module: &'a mut Module,
    translation: &'a Translation,
    syntax: &'a Syntax<'a>,
    /// The innermost last, each with the byte at which it ends.
    scopes: Vec<(HashMap<String, Named>, usize)>,
    functions: Vec<FunctionId>,
    /// The function whose body is being read.
    returns: Type,
    /// The lines of the statement that is being read.
    lines: Range<usize>,
    depth: usize,
}

#[derive(Clone, Copy)]
enum Named {
    Variable(VariableId),
    Type(Type),
}

/// Adds a stage to the module.
pub(super) fn add_stage(module: &mut Module, translation: &Translation) -> Lowered<()> {
    let stage = translation.stage;
    let lexemes = preprocess(translation).map_err(|stop| match stop {
        Stop::Include { line, span } => advice::include(stage, line, span),
        Stop::Unclear => Objection::not_followed(stage),
    })?;
    let syntax = Syntax::parse(translation, lexemes)?;
    let scopes = vec![(HashMap::new(), translation.code.len())];
    let (functions, returns) = (Vec::new(), Type::Void);
    Lowering { module, translation, syntax: &syntax, scopes, functions, returns, lines: 0..0, depth: 0 }.stage()
}

impl Objection {
    pub(super) fn not_followed(stage: Stage) -> Box<Self> {
        Box::new(Self { stage, fault: None, lines: 0..0, edits: Vec::new() })
    }
}

impl Lowering<'_> {
    fn stage(&mut self) -> Lowered<()> {
        let mut entry: Vec<StatementId> = self.built_in_variables()?;
        for external in &self.syntax.tree.0 {
            self.lines = self.syntax.lines(external.span);
            match &external.content {
                ast::ExternalDeclarationData::Declaration(declaration) => entry.extend(self.declaration(declaration)?),
                ast::ExternalDeclarationData::FunctionDefinition(definition) => self.function(definition)?,
                ast::ExternalDeclarationData::Preprocessor(_) => return Err(self.not_followed()),
            }
        }
        let is_main = |id: &FunctionId| self.module[*id].name == "main" && self.module[*id].body.is_some();
        let main = self.functions.iter().copied().find(is_main).ok_or_else(|| advice::no_main(self))?;
        let place = self.module[main].place;
        let call = self.add(ExprKind::Call(main), Vec::new(), Type::Void, place);
        entry.push(self.add_statement(StatementKind::Evaluate(call), place));
        let entry = self.add_statement(StatementKind::Block(entry), place);
        self.module.entries.push(entry);
        Ok(())
    }

    fn built_in_variables(&mut self) -> Lowered<Vec<StatementId>> {
        let draw_buffers = self.module.types.array(Type::floats(4), 8);
        let variables: &[(&str, Type, Storage)] = match self.translation.stage {
            Stage::Vertex => {
                &[("gl_Position", Type::floats(4), Storage::Output), ("gl_PointSize", Type::FLOAT, Storage::Output)]
            }
            Stage::Fragment => &[
                ("gl_FragCoord", Type::floats(4), Storage::Input),
                ("gl_FrontFacing", Type::BOOL, Storage::Input),
                ("gl_FragColor", Type::floats(4), Storage::Output),
                ("gl_FragData", draw_buffers, Storage::Output),
                ("gl_FragDepth", Type::FLOAT, Storage::Output),
            ],
        };
        let mut declarations: Vec<StatementId> = Vec::new();
        for &(name, ty, storage) in variables {
            let first_use = self.syntax.lexemes.iter().find(|lexeme| lexeme.text == name);
            if first_use.is_none() && !matches!(name, "gl_Position" | "gl_FrontFacing") {
                continue;
            }
            let (stage, line) = (self.translation.stage, first_use.map_or(1, |lexeme| lexeme.line));
            let place = Place { stage, line, anchor: 0, start: 0, end: 0, is_from_macro: false };
            let variable = self.add_variable(name, ty, storage, place)?;
            if storage == Storage::Output {
                declarations.push(self.add_statement(StatementKind::Declare(variable, None), place));
            }
        }
        Ok(declarations)
    }

    fn look_up(&self, name: &str) -> Option<Named> {
        self.scopes.iter().rev().find_map(|(names, _)| names.get(name).copied())
    }

    fn name(&mut self, name: &str, named: Named) {
        self.scopes.last_mut().expect("the globals' scope stays").0.insert(name.to_owned(), named);
    }

    fn in_scope<T>(&mut self, span: Option<NodeSpan>, inside: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        self.scopes.push((HashMap::new(), self.place(span).end));
        let result = inside(self);
        self.scopes.pop();
        result
    }

    fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        if self.depth > MAX_DEPTH || self.module.exprs.len() + self.module.statements.len() > MAX_NODES {
            return Err(self.not_followed());
        }
        self.depth += 1;
        let result = inside(self);
        self.depth -= 1;
        result
    }

    fn add(&mut self, kind: ExprKind, args: Vec<ExprId>, ty: Type, place: Place) -> ExprId {
        self.module.add_expr(Expr { kind, args, ty, place })
    }

    fn add_statement(&mut self, kind: StatementKind, place: Place) -> StatementId {
        self.module.add_statement(Statement { kind, place })
    }

    /// Anchored at the node's first word.
    fn place(&self, span: Option<NodeSpan>) -> Place {
        self.place_at(span, self.syntax.words(span).start)
    }

    fn place_at(&self, span: Option<NodeSpan>, anchor: usize) -> Place {
        let words = self.syntax.words(span);
        let [first, anchor, last]: [&Lexeme<'_>; 3] =
            [words.start, anchor, words.end - 1].map(|index| &self.syntax.lexemes[index.min(words.end - 1)]);
        Place {
            stage: self.translation.stage,
            // A predefined macro is written nowhere.
            line: anchor.line.max(1),
            anchor: anchor.written.start,
            start: first.used.start.min(anchor.used.start).min(last.used.start),
            end: first.used.end.max(anchor.used.end).max(last.used.end),
            is_from_macro: anchor.is_from_macro(),
        }
    }

    fn not_followed(&self) -> Box<Objection> {
        Objection::not_followed(self.translation.stage)
    }

    fn fault(&self, line: usize, cause: String, edits: Vec<Edit>) -> Box<Objection> {
        let stage = self.translation.stage;
        let fault = Some(Diagnostic::at(stage, line, super::original_name(&cause)));
        Box::new(Objection { stage, fault, lines: self.lines.clone(), edits })
    }
}
