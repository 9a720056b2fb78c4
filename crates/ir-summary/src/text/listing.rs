//! Lists a function's instructions for the analysis of its stack.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::calls::Call;
use super::debug_nodes::DebugNodes;
use super::instructions::Instruction;
use super::lexer::{self, Kind, Token};
use super::outline::Outline;
use super::parser::Parser;
use super::type_syntax::Discard;
use crate::Reference;
use crate::debug::{self, Node, Nodes};
use crate::stack::{Alloca, Block, Listing, Operation};
use crate::types::TypeId;

struct Lister<'a> {
    outline: &'a Outline,
    nodes: &'a DebugNodes<'a>,
    /// Any parser of the module.
    parser: Parser<'a>,
    /// A number for each value and label.
    numbers: FxHashMap<Cow<'a, [u8]>, u32>,
    /// The block of each label. Until the end, successors are the numbers of labels.
    labels: FxHashMap<u32, usize>,
    listing: Listing,
    block: Block,
    /// The nodes of the variable that lives at an address, and of its location.
    declares: FxHashMap<u32, (usize, Option<usize>)>,
}

impl Outline {
    pub(super) fn bytes_of(&self, ty: TypeId, count: u64) -> Option<u64> {
        Some(self.measures.layout(ty)?.size.saturating_mul(count))
    }
}

/// `None` for a body with an instruction that is not known.
pub(super) fn list(outline: &Outline, nodes: &DebugNodes, open: usize) -> Option<Listing> {
    let mut lister = Lister {
        outline,
        nodes,
        parser: outline.parser(nodes.bytes, 0),
        numbers: FxHashMap::default(),
        labels: FxHashMap::default(),
        listing: Listing::default(),
        block: Block::default(),
        declares: FxHashMap::default(),
    };
    let mut end = open;
    let gap = lister.parser.fork(open).body(&outline.types, |parser, instruction| {
        lister.labels_and_records(end, instruction.start);
        end = parser.previous_end;
        let operation = lister.operation(instruction, end);
        lister.block.operations.extend(operation);
        if instruction.is_terminator {
            lister.listing.blocks.push(std::mem::take(&mut lister.block));
        }
        Ok(())
    });
    gap.ok()?.is_none().then(|| lister.finish())
}

impl<'a> Lister<'a> {
    fn number_of(&mut self, name: &'a [u8]) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry(lexer::unquote(name)).or_insert(next)
    }

    fn local(&mut self, token: Token) -> Option<u32> {
        (token.kind == Kind::Local).then(|| self.number_of(&self.parser.text(token)[1..]))
    }

    /// Passes over a typed value and the comma after it. The inner `None` is a constant.
    fn operand(&mut self, parser: &mut Parser) -> Option<Option<u32>> {
        parser.skip_type().ok()?;
        let token = parser.token;
        parser.value().ok()?;
        parser.eat(",");
        Some(self.local(token))
    }

    /// What stands between two instructions.
    fn labels_and_records(&mut self, start: usize, end: usize) {
        let mut parser = self.parser.fork(start);
        while parser.token.start < end && parser.token.kind != Kind::End {
            let token = parser.advance();
            if token.kind == Kind::Label {
                let label = self.number_of(&self.parser.source[token.start..token.end - 1]);
                self.labels.insert(label, self.listing.blocks.len());
            } else if token.kind == Kind::DebugRecord {
                let mut operands = Vec::new();
                _ = parser.comma_list("(", ")", |parser| {
                    operands.push(parser.token.start);
                    parser.metadata_operand()
                });
                let location = operands.pop();
                self.declare(self.parser.text(token), &operands, location);
            }
        }
    }

    /// Notes a debug record or intrinsic, if it gives a variable's address.
    fn declare(&mut self, name: &[u8], operands: &[usize], location: Option<usize>) -> Option<()> {
        let ((b"#dbg_declare" | b"@llvm.dbg.declare", &[address, variable, _])
        | (b"#dbg_assign" | b"@llvm.dbg.assign", &[_, variable, _, _, address, _])) =
            (name, operands)
        else {
            return None;
        };
        let address = self.operand(&mut self.parser.fork(address))??;
        self.declares.entry(address).or_insert((variable, location));
        Some(())
    }

    fn operation(&mut self, instruction: &Instruction, end: usize) -> Option<Operation> {
        let mut parser = self.parser.fork(instruction.start);
        let name = parser.token;
        let result = self.local(name);
        if result.is_some() {
            parser.advance();
            parser.advance();
        }
        if let Some(call) = instruction.call.as_ref().filter(|_| !instruction.is_terminator) {
            return self.call(call, instruction.location);
        }
        let opcode = parser.advance_text();
        let is_volatile = parser.at("volatile") || parser.text(parser.peek()) == b"volatile";
        let derive =
            |from, is_indexed| Some(Operation::Derive { result: result?, from, is_indexed });
        match opcode {
            b"alloca" if self.listing.blocks.is_empty() => self.alloca(parser, name, result?),
            b"bitcast" | b"addrspacecast" | b"ptrtoint" | b"inttoptr" | b"zext" | b"trunc" => {
                parser.flags().ok()?;
                derive(vec![self.operand(&mut parser)??], false)
            }
            b"getelementptr" | b"load" => {
                parser.flags().ok()?;
                parser.skip_type().ok()?;
                parser.expect(",").ok()?;
                let pointer = self.operand(&mut parser)??;
                match opcode {
                    b"load" => Some(Operation::Load { pointer, is_volatile }),
                    _ => derive(vec![pointer], !self.locals(parser, end).is_empty()),
                }
            }
            b"select" => {
                parser.flags().ok()?;
                let _condition = self.operand(&mut parser)?;
                derive(self.locals(parser, end), true)
            }
            b"phi" => derive(self.locals(parser, end), true),
            b"store" => {
                parser.flags().ok()?;
                let value = self.operand(&mut parser)?;
                Some(Operation::Store { value, pointer: self.operand(&mut parser)? })
            }
            b"atomicrmw" | b"cmpxchg" => {
                parser.flags().ok()?;
                Some(Operation::Store { pointer: self.operand(&mut parser)?, value: None })
            }
            b"br" | b"switch" => {
                if !parser.at("label") {
                    let _condition = self.operand(&mut parser)??;
                }
                let labels = self.locals(parser, end).into_iter();
                self.block.successors = labels.map(|label| label as usize).collect();
                None
            }
            _ => None,
        }
    }

    /// The values and labels that the rest of an instruction names.
    fn locals(&mut self, mut parser: Parser, end: usize) -> Vec<u32> {
        let tokens = std::iter::from_fn(|| (parser.token.start < end).then(|| parser.advance()));
        tokens.filter_map(|token| self.local(token)).collect()
    }

    fn alloca(&mut self, mut parser: Parser, name: Token, value: u32) -> Option<Operation> {
        let (ty, count) = parser.alloca(&mut &self.outline.types)?;
        let size = self.outline.bytes_of(ty?, count)?;
        let name = &self.parser.text(name)[1..];
        let name =
            if lexer::decimal(name).is_some() { Cow::default() } else { lexer::unquote(name) };
        let (name, ir_type) = (name.into_owned().into(), self.outline.types.table.syntax(ty?));
        self.listing.allocas.push((value, Alloca { size, name, ir_type, ..Alloca::default() }));
        None
    }

    fn call(&mut self, call: &Call, location: Option<usize>) -> Option<Operation> {
        let mut offsets = Vec::new();
        self.parser.fork(call.arguments).arguments(&mut Discard, |at| offsets.push(at)).ok()?;
        self.declare(self.parser.text(call.target), &offsets, location);
        let callee = call.callee.and_then(|name| self.outline.resolve(&self.parser, name).ok()?);
        let callee = match self.outline.classify(&self.parser, call, callee) {
            Reference::Call(callee) => Some(callee),
            _ => None,
        };
        let indirect = call.ty.filter(|_| callee.is_none());
        self.listing
            .indirect_signatures
            .extend(indirect.map(|ty| self.outline.measures.signature(ty)));
        let arguments = offsets.into_iter().map(|at| self.local(self.parser.fork(at).token));
        Some(Operation::Call { callee, arguments: arguments.collect() })
    }

    fn finish(mut self) -> Listing {
        for Block { successors, .. } in &mut self.listing.blocks {
            let blocks = successors.iter().filter_map(|&label| self.labels.get(&(label as u32)));
            *successors = blocks.copied().collect();
        }
        for (value, alloca) in &mut self.listing.allocas {
            let Some(&(variable, location)) = self.declares.get(value) else { continue };
            alloca.declaration = debug::declaration(self.nodes, variable);
            if let Some(Node::Location(location)) = location.and_then(|at| self.nodes.node(at)) {
                alloca.frames = debug::frames(self.nodes, location);
            }
        }
        self.listing
    }
}
