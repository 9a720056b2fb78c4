//! One function block: to its summary, or to the source location of each thing it names.

use std::mem::take;

use rustc_hash::FxHashMap;

use super::block::{Entry, Extent, Record};
use super::codes::{block_id, function as code, metadata};
use super::constants::{Value, Values};
use super::instruction::Instructions;
use super::lookup::{Definition, Source};
use super::metadata::Attachments;
use super::walk::{Budget, Scope, Walker};
use super::{Failure, Result, damage, id, note_gap};
use crate::debug::Location;
use crate::types::Type;
use crate::{Body, Gap, GlobalId, Reference, UnknownCall};

/// Where a function block keeps its metadata.
#[derive(Default)]
struct LocalMetadata {
    block: Option<Extent>,
    attachments: Attachments,
}

/// A function that is an argument of a direct call, which the callee's `!callback` may name.
pub(super) struct PassedFunction {
    pub(super) caller: GlobalId,
    pub(super) callee: GlobalId,
    pub(super) position: u32,
    pub(super) function: GlobalId,
}

/// What bodies hold besides their summaries.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) passed: Vec<PassedFunction>,
    pub(super) gaps: Vec<Gap>,
}

/// Decodes bodies one after another, in the same buffers.
pub(super) struct BodyReader<'a> {
    source: &'a Source,
    operands: Vec<u64>,
    local: Values,
    instructions: Instructions<'a>,
    pub(super) walker: Walker,
    /// The gaps of the current function.
    gaps: Vec<Gap>,
    calls: Vec<GlobalId>,
    uses: Vec<GlobalId>,
    pub(super) findings: Findings,
}

impl<'a> BodyReader<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self {
            source,
            operands: Vec::new(),
            local: Values::default(),
            instructions: Instructions::new(&source.types),
            walker: Walker::default(),
            gaps: Vec::new(),
            calls: Vec::new(),
            uses: Vec::new(),
            findings: Findings::default(),
        }
    }

    /// Also notes in `definition` where its metadata is.
    pub(super) fn summarise(
        &mut self,
        definition: &mut Definition,
        budget: &Budget,
    ) -> Result<Body> {
        let function = definition.function;
        let metadata = self.decode(definition, None)?;
        (definition.metadata_block, definition.attachments) =
            (metadata.block, metadata.attachments);
        let own_operands = self.source.details[function.index()].operands;
        self.instructions.named.extend(own_operands.into_iter().flatten());

        let (mut calls, mut uses) = (take(&mut self.calls), take(&mut self.uses));
        let mut unknown_calls = Vec::new();
        budget.spend(self.references(|reference| match reference {
            Reference::Call(callee) => calls.push(callee),
            Reference::Use(global) => uses.push(global),
            Reference::UnknownCall(call) => unknown_calls.push(call),
        }))?;
        let scope = Scope { module: &self.source.values, local: &self.local };
        let allocas = self.instructions.allocas.iter();
        let sizes = allocas.filter_map(|&(ty, count)| self.source.alloca_bytes(scope, ty, count));
        let body = Body {
            alloca_bytes: sizes.fold(0, u64::saturating_add),
            calls: drain_to_set(&mut calls),
            uses: drain_to_set(&mut uses),
            callbacks: Vec::new(),
            unknown_calls: drain_to_set(&mut unknown_calls),
            allocas: id(self.instructions.allocas.len() as u64),
        };
        (self.calls, self.uses) = (calls, uses);

        if body.uses.iter().any(|&global| self.source.is_function(global)) {
            self.note_passed_functions(function);
        }
        let gaps = self.gaps.drain(..).map(|gap| Gap { function: Some(function), ..gap });
        self.findings.gaps.extend(gaps);
        Ok(body)
    }

    /// The first location with a line at which the function makes each reference.
    pub(super) fn locate(&mut self, definition: &Definition) -> Result<Locations> {
        let mut locations = Locations::default();
        self.decode(definition, Some(&mut locations))?;
        Ok(locations)
    }

    /// See [`Module::call_sequence`](crate::Module::call_sequence).
    pub(super) fn call_sequence(
        &mut self,
        definition: &Definition,
    ) -> Result<Vec<(GlobalId, Option<u64>)>> {
        self.decode(definition, None)?;
        let scope = Scope { module: &self.source.values, local: &self.local };
        let mut start = 0;
        let direct = self.instructions.calls.iter().filter_map(|call| {
            let passed = &self.instructions.passed[start..call.passed_end];
            start = call.passed_end;
            let Value::Global(callee) = scope.uncast(call.callee, false) else { return None };
            let Type::Function { parameters, .. } = &self.source.types.table[call.ty] else {
                return None;
            };
            let is_integer = |&ty| matches!(self.source.types.table[ty], Type::Integer(_));
            let first = passed.first().filter(|(position, _)| *position == 0);
            let argument = match first.map(|&(_, number)| scope.uncast(number, false)) {
                Some(Value::Integer { value, .. }) => Some(value as u64),
                Some(Value::Zero) if parameters.first().is_some_and(is_integer) => Some(0),
                _ => None,
            };
            let is_direct = self.source.is_function(callee)
                && self.source.details[callee.index()].ty == call.ty;
            is_direct.then_some((callee, argument))
        });
        Ok(direct.collect())
    }

    /// Inlined, so that the copy without `locations` loses the tests for them.
    #[inline(always)]
    fn decode(
        &mut self,
        definition: &Definition,
        mut locations: Option<&mut Locations>,
    ) -> Result<LocalMetadata> {
        let (source, extent) = (self.source, definition.body);
        self.start(definition.function);
        let mut metadata = LocalMetadata::default();
        let mut block = source.stream.enter(extent);
        let mut declared_blocks = None;
        let mut location = None;
        let mut in_bundle = false;
        loop {
            let record = match block.next_entry()? {
                Entry::Record(record) => record,
                Entry::Block(nested) => {
                    self.nested_block(nested, &mut metadata)?;
                    continue;
                }
                Entry::End => break,
            };
            match (record.code, &mut locations) {
                (code::DEBUG_LOC | code::DEBUG_LOC_AGAIN, Some(locations)) => {
                    block.read(record, &mut self.operands)?;
                    location = debug_location(&self.operands).or(location);
                    if let Some(location) = location.filter(|location| location.line != 0) {
                        self.references(|reference| {
                            _ = locations.entry(reference).or_insert(location)
                        });
                    }
                }
                (
                    code::DEBUG_LOC
                    | code::DEBUG_LOC_AGAIN
                    | code::BLOCKADDR_USERS
                    | code::DEBUG_RECORD_VALUE..=code::DEBUG_RECORD_DECLARE_VALUE,
                    _,
                ) => block.skip(record)?,
                (code::DECLAREBLOCKS, _) => {
                    block.read(record, &mut self.operands)?;
                    declared_blocks = self.operands.first().copied();
                }
                (code, locations) => {
                    if locations.is_some() {
                        // Bundles come before their call, and share its location.
                        if !in_bundle {
                            self.instructions.forget_operands();
                        }
                        in_bundle = code == code::OPERAND_BUNDLE;
                    }
                    if let Err(failure) =
                        block.decode(record, &mut self.operands, &mut self.instructions)?
                    {
                        return self.give_up(failure, record).map(|()| metadata);
                    }
                }
            }
        }
        if declared_blocks != Some(self.instructions.terminators) {
            return Err(damage(extent.start, "a function has the wrong number of basic blocks"));
        }
        if !self.instructions.all_operands_are_defined() {
            return Err(damage(extent.start, "a function uses a value that is not defined"));
        }
        Ok(metadata)
    }

    /// After an unknown instruction the numbering of values is lost, so the rest cannot be read.
    #[cold]
    fn give_up(&mut self, failure: Failure, Record { code, bit, .. }: Record) -> Result<()> {
        if let Failure::Invalid = failure {
            return Err(damage(bit, format!("invalid instruction record {code}")));
        }
        note_gap(&mut self.gaps, bit, format_args!("unknown instruction record {code}"));
        Ok(())
    }

    fn start(&mut self, function: GlobalId) {
        let source = self.source;
        let arguments = match &source.types.table[source.details[function.index()].ty] {
            Type::Function { parameters, .. } => parameters.len(),
            _ => 0,
        };
        self.local.restart(source.values.list.len() + arguments);
        self.instructions.start(source.values.list.len() as u32, arguments as u32);
        self.walker.forget();
    }

    fn nested_block(&mut self, extent: Extent, found: &mut LocalMetadata) -> Result<()> {
        let Source { stream, types, kinds, .. } = self.source;
        match extent.id {
            block_id::CONSTANTS => {
                let (block, before) = (&mut stream.enter(extent), self.local.list.len());
                self.local.read(block, types, &mut self.operands, &mut self.gaps)?;
                let added =
                    self.instructions.add_constants((self.local.list.len() - before) as u32);
                added.ok_or_else(|| damage(extent.start, "constants follow an instruction"))?;
            }
            block_id::METADATA => found.block = Some(extent),
            block_id::METADATA_ATTACHMENT => {
                // The function's own come first, and lack the leading instruction number.
                let mut block = stream.enter(extent);
                if let Some(record) = block.next_record()? {
                    block.read(record, &mut self.operands)?;
                    if record.code == metadata::ATTACHMENT && self.operands.len().is_multiple_of(2)
                    {
                        found.attachments = kinds.attachments(&self.operands);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Reports what the collected operands refer to, and gives the steps taken through constants.
    fn references(&mut self, mut found: impl FnMut(Reference)) -> u64 {
        let scope = Scope { module: &self.source.values, local: &self.local };
        let mut steps = 0;
        for call in &self.instructions.calls {
            let unknown = match scope.uncast(call.callee, false) {
                Value::Global(callee) if !self.source.is_function(callee) => {
                    if self.source.is_alias(callee) {
                        UnknownCall::Alias(callee)
                    } else {
                        UnknownCall::Pointer
                    }
                }
                Value::Global(callee) if self.source.details[callee.index()].ty == call.ty => {
                    found(Reference::Call(callee));
                    continue;
                }
                Value::Global(callee) => UnknownCall::MismatchedType(callee),
                Value::InlineAssembly => UnknownCall::InlineAssembly,
                _ => UnknownCall::Pointer,
            };
            found(Reference::UnknownCall(unknown));
            if self.instructions.is_constant(call.callee) {
                steps +=
                    self.walker.walk(scope, &[call.callee], |used| found(Reference::Use(used)));
            }
        }
        steps
            + self.walker.walk(scope, &self.instructions.named, |used| found(Reference::Use(used)))
    }

    fn note_passed_functions(&mut self, caller: GlobalId) {
        let scope = Scope { module: &self.source.values, local: &self.local };
        let function = |number, any_address_space| match scope.uncast(number, any_address_space) {
            Value::Global(global) if self.source.is_function(global) => Some(global),
            _ => None,
        };
        let mut start = 0;
        for call in &self.instructions.calls {
            let arguments = &self.instructions.passed[start..call.passed_end];
            start = call.passed_end;
            let matches = |callee: &GlobalId| self.source.details[callee.index()].ty == call.ty;
            let Some(callee) = function(call.callee, false).filter(matches) else { continue };
            self.findings.passed.extend(arguments.iter().filter_map(|&(position, value)| {
                Some(PassedFunction { caller, callee, position, function: function(value, true)? })
            }));
        }
    }
}

pub(super) type Locations = FxHashMap<Reference, Location<u32>>;

pub(super) fn debug_location(operands: &[u64]) -> Option<Location<u32>> {
    let &[line, column, scope, inlined_at] = operands.first_chunk()?;
    let (scope, inlined_at) = (id(scope).checked_sub(1), id(inlined_at).checked_sub(1));
    Some(Location { line: id(line), column: id(column), scope, inlined_at })
}

/// Sorts without repeats into a list of just the right size, and leaves `buffer` for reuse.
pub(super) fn drain_to_set<T: Ord + Copy>(buffer: &mut Vec<T>) -> Vec<T> {
    buffer.sort_unstable();
    buffer.dedup();
    let set = buffer.clone();
    buffer.clear();
    set
}
