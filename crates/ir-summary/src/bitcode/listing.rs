//! Lists a function's instructions for the analysis of its stack.

use rustc_hash::FxHashMap;

use super::block::{Entry, Extent};
use super::body::debug_location;
use super::codes::{VST_CODE_ENTRY, block_id, function as code};
use super::constants::{Value, Values};
use super::cursor::signed;
use super::instruction::Instructions;
use super::lookup::{Definition, Source};
use super::operands::Decoder;
use super::walk::Scope;
use super::{id, index};
use crate::debug::{self, Location, Node, Nodes};
use crate::stack::{Alloca, Block, Listing, Operation};
use crate::types::Type;
use crate::{GlobalId, Module, Name};

/// Debug info's word that a variable lives at an address. Both are numbers of metadata.
struct Declare {
    address: u32,
    variable: u32,
    location: Option<Location<u32>>,
}

struct Lister<'a> {
    source: &'a Source,
    module: &'a Module,
    function: GlobalId,
    instructions: Instructions<'a>,
    local: Values,
    listing: Listing,
    block: Block,
    declares: Vec<Declare>,
    /// The last instruction was a call of `llvm.dbg.declare`, whose location is still to come.
    awaits_location: bool,
    location: Option<Location<u32>>,
    names: FxHashMap<u32, Name>,
}

/// `None` for a body that cannot be decoded to its end.
pub(super) fn list(source: &Source, module: &Module, definition: &Definition) -> Option<Listing> {
    let function = definition.function;
    let Type::Function { parameters, .. } =
        &source.types.table[source.details[function.index()].ty]
    else {
        return None;
    };
    let mut lister = Lister {
        source,
        module,
        function,
        instructions: Instructions::new(&source.types),
        local: Values::default(),
        listing: Listing::default(),
        block: Block::default(),
        declares: Vec::new(),
        awaits_location: false,
        location: None,
        names: FxHashMap::default(),
    };
    lister.local.restart(source.values.list.len() + parameters.len());
    lister.instructions.start(source.values.list.len() as u32, parameters.len() as u32);
    let (mut block, mut operands) = (source.stream.enter(definition.body), Vec::new());
    loop {
        match block.next_entry().ok()? {
            Entry::Record(record) => {
                block.read(record, &mut operands).ok()?;
                lister.record(record.code, &operands)?;
            }
            Entry::Block(nested) => lister.nested_block(nested)?,
            Entry::End => return Some(lister.finish()),
        }
    }
}

impl Lister<'_> {
    fn nested_block(&mut self, extent: Extent) -> Option<()> {
        let (mut block, mut operands) = (self.source.stream.enter(extent), Vec::new());
        if extent.id == block_id::CONSTANTS {
            let before = self.local.list.len();
            self.local.read(&mut block, &self.source.types, &mut operands, &mut Vec::new()).ok()?;
            self.instructions.add_constants((self.local.list.len() - before) as u32)?;
        } else if extent.id == block_id::VALUE_SYMTAB {
            while let Some(record) = block.next_record().ok()? {
                block.read(record, &mut operands).ok()?;
                if let (VST_CODE_ENTRY, [value, name @ ..]) = (record.code, &operands[..]) {
                    let name: Vec<_> = name.iter().map(|&byte| byte as u8).collect();
                    self.names.insert(id(*value), name.into());
                }
            }
        }
        Some(())
    }

    fn record(&mut self, code: u64, operands: &[u64]) -> Option<()> {
        match (code, operands) {
            (code::DEBUG_LOC | code::DEBUG_LOC_AGAIN, _) => {
                self.location = debug_location(operands).or(self.location);
                if std::mem::take(&mut self.awaits_location) {
                    self.declares.last_mut()?.location = self.location;
                }
            }
            (code::DEBUG_RECORD_DECLARE, &[location, variable, _, address, ..])
            | (code::DEBUG_RECORD_ASSIGN, &[location, variable, _, _, _, _, address, ..]) => {
                let location = match self.source.metadata(Some(self.function)).node(id(location)) {
                    Some(Node::Location(location)) => Some(location),
                    _ => None,
                };
                self.declares.push(Declare {
                    address: id(address),
                    variable: id(variable),
                    location,
                });
            }
            (code::DECLAREBLOCKS | code::BLOCKADDR_USERS..=code::DEBUG_RECORD_DECLARE_VALUE, _) => {
            }
            _ => {
                let (own, terminators) = (self.instructions.next, self.instructions.terminators);
                self.awaits_location = false;
                self.instructions.forget_operands();
                self.instructions.decode(code, &mut { operands }).ok()?;
                self.instruction(code, operands, own);
                if self.instructions.terminators > terminators {
                    self.listing.blocks.push(std::mem::take(&mut self.block));
                }
            }
        }
        Some(())
    }

    /// `own` is the number that its result has, from which its operands count back.
    fn instruction(&mut self, code: u64, operands: &[u64], own: u32) -> Option<()> {
        let number = |distance: u64| own.wrapping_sub(distance as u32);
        let local =
            |distance| Some(number(distance)).filter(|&n| !self.instructions.is_constant(n));
        // A value that is defined later is followed by its type.
        let typed = |rest: &mut &[u64]| {
            let distance = *rest.split_off_first()?;
            if number(distance) >= own {
                rest.split_off_first();
            }
            Some(local(distance))
        };
        let mut rest = operands;
        let derive = |from, is_indexed| Operation::Derive { result: own, from, is_indexed };
        let operation = match code {
            code::ALLOCA => return self.alloca(operands, own),
            code::CAST => derive(vec![typed(&mut rest)??], false),
            code::GEP => {
                rest = rest.get(2..)?;
                let base = typed(&mut rest)??;
                derive(vec![base], std::iter::from_fn(|| typed(&mut rest)).any(|i| i.is_some()))
            }
            code::VSELECT => {
                let sides = [typed(&mut rest)?, local(*rest.first()?)];
                derive(sides.into_iter().flatten().collect(), true)
            }
            code::PHI => {
                let incoming = operands.get(1..)?.as_chunks().0.iter();
                derive(
                    incoming.filter_map(|&[value, _]| local(signed(value) as u64)).collect(),
                    true,
                )
            }
            code::LOAD | code::LOADATOMIC => {
                Operation::Load { pointer: typed(&mut rest)??, is_volatile: *rest.get(2)? != 0 }
            }
            code::STORE | code::STOREATOMIC => {
                Operation::Store { pointer: typed(&mut rest)?, value: typed(&mut rest)? }
            }
            code::ATOMICRMW | code::ATOMICRMW_OLD | code::CMPXCHG => {
                Operation::Store { pointer: typed(&mut rest)?, value: None }
            }
            code::CALL => {
                let call = self.instructions.calls.last()?;
                let callee = match self.scope().uncast(call.callee, false) {
                    Value::Global(callee) if self.source.is_function(callee) => Some(callee),
                    _ => None,
                };
                let callee =
                    callee.filter(|callee| self.source.details[callee.index()].ty == call.ty);
                let signature = self.source.measures.signature(call.ty);
                self.listing.indirect_signatures.extend(callee.is_none().then_some(signature));
                let passed = match &self.source.types.table[call.ty] {
                    Type::Function { parameters, variadic: false, .. } => {
                        &operands[operands.len().checked_sub(parameters.len())?..]
                    }
                    _ => &[],
                };
                let name = callee.map_or(&[][..], |callee| &self.module[callee].name);
                if let (b"llvm.dbg.declare", &[address, variable, _])
                | (b"llvm.dbg.assign", &[_, variable, _, _, address, _]) = (name, passed)
                {
                    let (address, variable) = (number(address), number(variable));
                    self.declares.push(Declare { address, variable, location: None });
                    self.awaits_location = true;
                    return None;
                }
                Operation::Call { callee, arguments: passed.iter().map(|&a| local(a)).collect() }
            }
            _ => {
                self.block.successors = match (code, operands) {
                    (code::BR, &[only]) => vec![index(only)],
                    (code::BR, &[yes, no, condition]) => {
                        local(condition).map(|_| vec![index(yes), index(no)])?
                    }
                    (code::SWITCH, [_, condition, targets @ ..]) => {
                        local(*condition)?;
                        targets.iter().step_by(2).map(|&target| index(target)).collect()
                    }
                    _ => return None,
                };
                return None;
            }
        };
        self.block.operations.push(operation);
        None
    }

    fn scope(&self) -> Scope<'_> {
        Scope { module: &self.source.values, local: &self.local }
    }

    fn alloca(&mut self, operands: &[u64], own: u32) -> Option<()> {
        let (&[ty, _, count, ..], []) = (operands, &self.listing.blocks[..]) else { return None };
        let size = self.source.alloca_bytes(self.scope(), ty, id(count))?;
        let ir_type = self.source.type_syntax(self.source.types.id(ty)?)?;
        self.listing.allocas.push((own, Alloca { size, ir_type, ..Alloca::default() }));
        Some(())
    }

    fn finish(mut self) -> Listing {
        let metadata = self.source.metadata(Some(self.function));
        let declares = self.declares.iter().rev();
        let declares: FxHashMap<_, _> = declares
            .filter_map(|each| Some((metadata.value_number(each.address)?, each)))
            .collect();
        for (value, alloca) in &mut self.listing.allocas {
            alloca.name = self.names.remove(value).unwrap_or_default();
            if let Some(Declare { variable, location, .. }) = declares.get(value) {
                alloca.declaration = debug::declaration(&metadata, *variable);
                alloca.frames = location.map(|at| debug::frames(&metadata, at)).unwrap_or_default();
            }
        }
        self.listing
    }
}
