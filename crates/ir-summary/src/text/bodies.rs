//! The second pass: walks one function's instructions and says what each refers to.

use super::calls::Call;
use super::globals::{Entity, Form};
use super::instructions::{Instruction, Opcode};
use super::lexer::{Kind, Token, after_mark};
use super::metadata::Metadata;
use super::names::Identifier;
use super::outline::Outline;
use super::parser::{Fault, Parser, Result};
use super::type_syntax::{Discard, Types};
use crate::types::TypeId;
use crate::{Body, GlobalId, Reference, UnknownCall};

impl Parser<'_> {
    /// Parses from a body's `{` to its `}`, and returns the first thing that was passed over.
    /// `visit` sees each instruction while the parser's mentions are that instruction's.
    pub(super) fn body(
        &mut self,
        types: &Types,
        mut visit: impl FnMut(&Self, &Instruction) -> Result<()>,
    ) -> Result<Option<Fault>> {
        self.expect("{")?;
        let mut gap = None;
        let mut may_end = false;
        let mut may_start_block = true;
        loop {
            match self.token.kind {
                Kind::Close if may_end => return self.expect("}").map(|()| gap),
                Kind::Label if may_start_block => {
                    self.advance();
                    (may_end, may_start_block) = (false, false);
                }
                Kind::Close | Kind::Label => {
                    return Err(self.expected("a terminator such as `ret`"));
                }
                Kind::DebugRecord if after_mark(self.text(self.token)).starts_with(b"dbg_") => {
                    self.advance();
                    self.skip_parentheses()?;
                }
                Kind::Word if self.word().starts_with(b"uselistorder") => self.use_list_order()?,
                Kind::Word if self.at("define") || self.at("declare") || self.at("attributes") => {
                    return Err(self.expected("an instruction or `}`"));
                }
                _ => {
                    let start = self.token.start;
                    self.mentions.clear();
                    let mut instruction = Instruction::default();
                    match self.instruction(types, &mut instruction) {
                        Err(fault) if fault.is_novelty => {
                            // Whatever it names is taken to be used.
                            self.mentions.clear();
                            self.recover(start, &fault, Self::at_next_instruction)?;
                            gap.get_or_insert(*fault);
                            instruction = Instruction {
                                start,
                                is_terminator: true,
                                ..Instruction::default()
                            };
                        }
                        parsed => parsed?,
                    }
                    visit(self, &instruction)?;
                    may_end = instruction.is_terminator;
                    may_start_block = may_end;
                }
            }
        }
    }

    fn at_next_instruction(&self) -> bool {
        match self.token.kind {
            Kind::Close | Kind::Label | Kind::DebugRecord => true,
            Kind::Local => self.peek().kind == Kind::Equals,
            _ => self.at_line_start() && Opcode::new(self.word()).is_some(),
        }
    }
}

/// One reference made by one instruction.
pub(super) struct Site {
    pub(super) reference: Reference,
    /// The offset of the operand.
    pub(super) offset: usize,
    /// The offset of the instruction's `!dbg` node.
    pub(super) location: Option<usize>,
}

#[derive(Default)]
pub(super) struct Scan {
    pub(super) body: Body,
    pub(super) gap: Option<Fault>,
    /// Calls to intrinsics that the outline lacks, which `body` leaves out.
    pub(super) undeclared: Vec<(Token, usize)>,
    /// Each `alloca` of a fixed size: where it is, its type if the outline has that, its count.
    pub(super) allocas: Vec<(usize, Option<TypeId>, u64)>,
}

impl Outline {
    /// Summarises the body that opens at `open`; `module` is any parser of the same module.
    pub(super) fn scan(
        &self,
        module: &Parser,
        open: usize,
        mut found: impl FnMut(Site),
    ) -> Result<Scan> {
        let mut scan = Scan::default();
        scan.gap = module.fork(open).body(&self.types, |parser, instruction| {
            let mut note = |body: &mut Body, reference, token: Token| {
                match reference {
                    Reference::Call(global) => body.calls.push(global),
                    Reference::Use(global) => body.uses.push(global),
                    Reference::UnknownCall(call) => body.unknown_calls.push(call),
                }
                found(Site { reference, offset: token.start, location: instruction.location });
            };
            let body = &mut scan.body;
            if let Some(offset) = instruction.alloca {
                body.allocas = body.allocas.saturating_add(1);
                let fixed = parser.fork(offset).alloca(&mut &self.types);
                scan.allocas.extend(fixed.map(|(ty, count)| (offset, ty, count)));
            }
            for &mention in &parser.mentions {
                if let Some(global) = self.resolve(parser, mention)? {
                    note(body, Reference::Use(global), mention);
                }
            }
            let Some(call) = &instruction.call else { return Ok(()) };
            let callee = match call.callee.map(|name| (name, self.resolve(parser, name))) {
                Some((name, Err(_) | Ok(None))) if is_intrinsic(parser, name) => {
                    scan.undeclared.push((name, call.start));
                    return Ok(());
                }
                Some((_, resolved)) => resolved?,
                None => None,
            };
            let reference = self.classify(parser, call, callee);
            note(body, reference, call.target);
            match (reference, callee) {
                (Reference::Call(callee), _) => {
                    body.callbacks.extend(self.callbacks(
                        parser,
                        call,
                        &self.entities[callee.index()],
                    ));
                }
                (_, Some(callee)) => note(body, Reference::Use(callee), call.target),
                _ => {}
            }
            Ok(())
        })?;
        Ok(scan)
    }

    pub(super) fn classify(
        &self,
        parser: &Parser,
        call: &Call,
        callee: Option<GlobalId>,
    ) -> Reference {
        let unknown = match callee.map(|id| (id, &self.entities[id.index()])) {
            Some((id, entity)) => match entity.form {
                Form::Undeclared => return Reference::Call(id),
                Form::Function { .. } if call.ty == Some(entity.ty) => return Reference::Call(id),
                Form::Function { .. } => UnknownCall::MismatchedType(id),
                Form::Alias { .. } => UnknownCall::Alias(id),
                Form::Variable { .. } => UnknownCall::Pointer,
            },
            None if parser.text(call.target) == b"asm" => UnknownCall::InlineAssembly,
            None => UnknownCall::Pointer,
        };
        Reference::UnknownCall(unknown)
    }

    /// The functions that `call` passes where `callee` says it calls them.
    fn callbacks(&self, parser: &Parser, call: &Call, callee: &Entity) -> Vec<GlobalId> {
        let Some(node) = callee.attachments.callback else { return Vec::new() };
        let mut arguments = Vec::new();
        // The arguments have been parsed once already, so this cannot fail.
        let _ = parser.fork(call.arguments).arguments(&mut Discard, |value| arguments.push(value));
        let function_at = |position| {
            let mut argument = parser.fork(*arguments.get(usize::try_from(position).ok()?)?);
            let name = argument.global_under(&["bitcast", "addrspacecast"])?;
            let global = self.resolve(parser, name).ok()??;
            matches!(self.entities[global.index()].form, Form::Function { .. }).then_some(global)
        };
        let metadata = Metadata { source: parser.source, index: &self.metadata };
        metadata.callback_positions(node).into_iter().filter_map(function_at).collect()
    }
}

fn is_intrinsic(parser: &Parser, name: Token) -> bool {
    matches!(Identifier::new(parser.source, name), Identifier::Named(name) if name.starts_with(b"llvm."))
}
