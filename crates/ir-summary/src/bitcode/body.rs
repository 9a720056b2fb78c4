//! One function block: to its summary, or to the source location of each thing it names.

use rustc_hash::FxHashMap;

use super::block::{Entry, Extent, Record};
use super::codes::{block_id, function as code, metadata};
use super::constants::{Budget, Scope, Value, Values, Walker};
use super::instruction::Instructions;
use super::lookup::Source;
use super::metadata::Attachments;
use super::{Failure, Result, damage, id, note_gap};
use crate::debug::Location;
use crate::types::Type;
use crate::{Body, Gap, GlobalId, Reference, UnknownCall};

/// Where a function block keeps its metadata.
#[derive(Clone, Copy, Default)]
pub(super) struct LocalMetadata {
    pub(super) block: Option<Extent>,
    pub(super) attachments: Attachments,
}

/// A function that is an argument of a direct call, which the callee's `!callback` may name.
pub(super) struct PassedFunction {
    pub(super) callee: GlobalId,
    pub(super) position: u32,
    pub(super) function: GlobalId,
}

/// What decoding a body gives besides its summary.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) metadata: LocalMetadata,
    pub(super) passed: Vec<PassedFunction>,
    pub(super) gaps: Vec<Gap>,
}

/// Decodes bodies one after another, in the same buffers.
pub(super) struct BodyReader<'a> {
    source: &'a Source,
    operands: Vec<u64>,
    local: Values,
    instructions: Instructions,
    walker: Walker,
}

impl<'a> BodyReader<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self {
            source,
            operands: Vec::new(),
            local: Values::default(),
            instructions: Instructions::default(),
            walker: Walker::default(),
        }
    }

    pub(super) fn summarise(
        &mut self,
        function: GlobalId,
        extent: Extent,
        budget: &Budget,
    ) -> Result<(Body, Findings)> {
        budget.spend(0)?;
        let mut findings = self.decode(function, extent, None)?;
        self.instructions
            .named
            .extend(self.source.details[function.index()].operands.iter().flatten());
        let mut body = Body { allocas: self.instructions.allocas, ..Body::default() };
        let steps = self.references(|reference| match reference {
            Reference::Call(callee) => body.calls.push(callee),
            Reference::Use(global) => body.uses.push(global),
            Reference::UnknownCall(call) => body.unknown_calls.push(call),
        });
        budget.spend(steps + self.local.list.len() as u64)?;
        make_set(&mut body.calls);
        make_set(&mut body.uses);
        make_set(&mut body.unknown_calls);
        if body.uses.iter().any(|&global| self.source.is_function(global)) {
            findings.passed = self.passed_functions();
        }
        findings.gaps.iter_mut().for_each(|gap| gap.function = Some(function));
        Ok((body, findings))
    }

    /// The first location with a line at which the function makes each reference.
    pub(super) fn locate(&mut self, function: GlobalId, extent: Extent) -> Result<Locations> {
        let mut locations = Locations::default();
        self.decode(function, extent, Some(&mut locations))?;
        Ok(locations)
    }

    #[inline(always)]
    fn decode(
        &mut self,
        function: GlobalId,
        extent: Extent,
        mut locations: Option<&mut Locations>,
    ) -> Result<Findings> {
        let source = self.source;
        self.start(function);
        let mut findings = Findings::default();
        let mut block = source.stream.enter(extent);
        let mut declared_blocks = None;
        let mut location = None;
        let mut in_bundle = false;
        loop {
            let record = match block.next_entry()? {
                Entry::Record(record) => record,
                Entry::Block(nested) => {
                    self.nested_block(nested, &mut findings)?;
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
                    block.read(record, &mut self.operands)?;
                    match self.instructions.decode(code, &self.operands, &source.types) {
                        Ok(()) => {}
                        Err(failure) => return give_up(failure, record, findings),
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
        Ok(findings)
    }

    fn start(&mut self, function: GlobalId) {
        let source = self.source;
        let arguments = match &source.types.table[source.details[function.index()].ty] {
            Type::Function { parameters, .. } => parameters.len(),
            _ => 0,
        };
        self.local.clear();
        self.local.list.resize(arguments, Value::Other);
        self.instructions.start(source.values.list.len() as u32, arguments as u32);
        self.walker.forget();
    }

    fn nested_block(&mut self, extent: Extent, findings: &mut Findings) -> Result<()> {
        let Source { stream, types, values, kinds, .. } = self.source;
        match extent.id {
            block_id::CONSTANTS => {
                let (block, before) = (&mut stream.enter(extent), self.local.list.len());
                let preceding = values.list.len();
                self.local.read(block, preceding, types, &mut self.operands, &mut findings.gaps)?;
                let added =
                    self.instructions.add_constants((self.local.list.len() - before) as u32);
                added.ok_or_else(|| damage(extent.start, "constants follow an instruction"))?;
            }
            block_id::METADATA => findings.metadata.block = Some(extent),
            block_id::METADATA_ATTACHMENT => {
                // The function's own come first, and lack the leading instruction number.
                let mut block = stream.enter(extent);
                if let Some(record) = block.next_record()? {
                    block.read(record, &mut self.operands)?;
                    if record.code == metadata::ATTACHMENT && self.operands.len().is_multiple_of(2)
                    {
                        findings.metadata.attachments = kinds.attachments(&self.operands);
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

    fn passed_functions(&self) -> Vec<PassedFunction> {
        let scope = Scope { module: &self.source.values, local: &self.local };
        let function = |number, any_address_space| match scope.uncast(number, any_address_space) {
            Value::Global(global) if self.source.is_function(global) => Some(global),
            _ => None,
        };
        let mut passed = Vec::new();
        let mut start = 0;
        for call in &self.instructions.calls {
            let arguments = &self.instructions.passed[start..call.passed_end];
            start = call.passed_end;
            let matches = |callee: &GlobalId| self.source.details[callee.index()].ty == call.ty;
            let Some(callee) = function(call.callee, false).filter(matches) else { continue };
            passed.extend(arguments.iter().filter_map(|&(position, value)| {
                Some(PassedFunction { callee, position, function: function(value, true)? })
            }));
        }
        passed
    }
}

pub(super) type Locations = FxHashMap<Reference, Location<u32>>;

/// After an unknown instruction the numbering of values is lost, so the rest cannot be read.
#[cold]
fn give_up(failure: Failure, record: Record, mut findings: Findings) -> Result<Findings> {
    let Record { code, bit, .. } = record;
    match failure {
        Failure::Invalid => Err(damage(bit, format!("invalid instruction record {code}"))),
        Failure::Unknown => {
            note_gap(&mut findings.gaps, bit, format_args!("unknown instruction record {code}"));
            Ok(findings)
        }
    }
}

fn debug_location(operands: &[u64]) -> Option<Location<u32>> {
    let &[line, column, scope, inlined_at] = operands.first_chunk()?;
    let (scope, inlined_at) = (id(scope).checked_sub(1), id(inlined_at).checked_sub(1));
    Some(Location { line: id(line), column: id(column), scope, inlined_at })
}

pub(super) fn make_set<T: Ord>(list: &mut Vec<T>) {
    list.sort_unstable();
    list.dedup();
}
