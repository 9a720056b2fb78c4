//! The functions of the debug info, what is inlined into them, and their variables.

use gimli::constants as dw;
use gimli::{Abbreviation, AttributeSpecification, AttributeValue, Operation};
use rustc_hash::{FxHashMap, FxHashSet};

use super::dwarf::{Dwarf, Entry, EntryId, Place, Result};
use super::skim::Wanted;
use super::types::{Types, explicit_alignment};
use super::{Certainty, LdsCandidate, StackVariable};

/// DWARF's number for LDS in LLVM 16 and 19, which mark all of a unit's LDS variables or none.
const OLD_LDS_ADDRESS_SPACE: u64 = 2;
/// The number in LLVM 22, which marks only the variables that the lowering leaves behind.
const LDS_ADDRESS_SPACE: u64 = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct Scopes {
    pub(super) functions: Vec<Function>,
    /// The frames of each function that has code, by its address. The first is its own.
    pub(super) bodies: FxHashMap<u64, Vec<Frame>>,
    pub(super) variables: Vec<Variable>,
    /// What each function that has code keeps on its stack, by its address.
    pub(super) slots: FxHashMap<u64, Vec<Slot>>,
}

/// Which variables are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kept {
    /// Those that may be LDS.
    Lds,
    Stack,
}

#[derive(Clone, Debug)]
pub(super) struct Slot {
    /// Complete but for the inlined functions.
    pub(super) variable: StackVariable,
    /// From the base of the stack frame.
    pub(super) offset: i64,
    /// The [`Frame`] of the body that declares it.
    pub(super) frame: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Function {
    /// Empty for the stand-ins of `orphans`.
    pub(super) symbol: Vec<u8>,
    pub(super) unit: usize,
    pub(super) place: Option<Place>,
    /// Whether it is in some body, inlined or not.
    pub(super) has_code: bool,
}

/// A function within a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) function: usize,
    /// The frame that it is inlined into.
    pub(super) caller: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    /// Complete but for what depends on the kernel, and for the symbol of a local variable.
    pub(super) candidate: LdsCandidate,
    pub(super) function: Option<usize>,
    pub(super) unit: usize,
    pub(super) place: Option<Place>,
    id: EntryId,
    pub(super) storage: Storage,
}

/// A subprogram or inlined subroutine whose children are being read.
struct Open {
    depth: isize,
    function: usize,
    /// The body's address and the frame in it.
    frame: Option<(u64, usize)>,
    /// LLVM lists a function's static variables ahead of all that belongs to one call of it.
    /// While that list may go on, this is where it began in `variables`.
    statics_from: Option<usize>,
}

struct Builder<'a, 'dwarf> {
    dwarf: &'dwarf Dwarf<'a>,
    kept: Kept,
    types: Types<'a, 'dwarf>,
    scopes: Scopes,
    function_of: FxHashMap<EntryId, usize>,
    open: Vec<Open>,
    /// Variables that each call of their function has its own copy of.
    automatic: FxHashSet<EntryId>,
}

pub(super) fn read(dwarf: &Dwarf<'_>, kept: Kept) -> Result<Scopes> {
    let mut builder = Builder {
        dwarf,
        kept,
        types: Types::new(dwarf),
        scopes: Scopes::default(),
        function_of: FxHashMap::default(),
        open: Vec::new(),
        automatic: FxHashSet::default(),
    };
    dwarf.walk(|kind| wanted(kind, kept), |entry| builder.visit(entry))?;
    builder.scopes.variables.retain(|variable| !builder.automatic.contains(&variable.id));
    doubt_unmarked(&mut builder.scopes.variables);
    Ok(builder.scopes)
}

/// What [`Builder::visit`] looks at in entries of a kind.
fn wanted(kind: &Abbreviation, kept: Kept) -> Wanted {
    let has = |name| kind.attributes().iter().any(|attribute| attribute.name() == name);
    let is_expression = |attribute: &AttributeSpecification| {
        attribute.name() == dw::DW_AT_location
            && ![dw::DW_FORM_sec_offset, dw::DW_FORM_loclistx].contains(&attribute.form())
    };
    match (kind.tag(), kept) {
        (dw::DW_TAG_subprogram, _) => Wanted::All,
        (dw::DW_TAG_inlined_subroutine, _) | (dw::DW_TAG_variable, Kept::Lds) => {
            if has(dw::DW_AT_abstract_origin) { Wanted::Origin } else { Wanted::All }
        }
        (dw::DW_TAG_variable | dw::DW_TAG_formal_parameter, Kept::Stack)
            if kind.attributes().iter().any(is_expression) =>
        {
            Wanted::All
        }
        _ => Wanted::Nothing,
    }
}

/// Where a unit marks some variables as LDS, the others were most likely optimised out.
fn doubt_unmarked(variables: &mut [Variable]) {
    let is_marked = |variable: &Variable| variable.candidate.certainty == Certainty::Marked;
    let has_old_mark = |variable: &Variable| {
        matches!(variable.storage, Storage::Lds { address_space: OLD_LDS_ADDRESS_SPACE, .. })
    };
    for unit in variables.chunk_by_mut(|a, b| a.unit == b.unit) {
        if unit.iter().any(has_old_mark) {
            let unmarked = unit.iter_mut().filter(|variable| !is_marked(variable));
            unmarked.for_each(|variable| variable.candidate.certainty = Certainty::Possible);
        }
    }
}

impl<'a> Builder<'a, '_> {
    #[inline]
    fn visit(&mut self, entry: &Entry<'a>) -> Result<()> {
        while self.open.pop_if(|open| open.depth >= entry.depth()).is_some() {}
        match entry.tag() {
            dw::DW_TAG_subprogram if !entry.has(dw::DW_AT_declaration) => self.subprogram(entry)?,
            dw::DW_TAG_inlined_subroutine => self.inlined(entry)?,
            dw::DW_TAG_variable | dw::DW_TAG_formal_parameter if self.kept == Kept::Stack => {
                self.slot(entry)?;
            }
            dw::DW_TAG_variable => self.variable(entry)?,
            dw::DW_TAG_formal_parameter => self.parameter(entry),
            _ => {}
        }
        Ok(())
    }

    fn subprogram(&mut self, entry: &Entry<'a>) -> Result<()> {
        let function = self.function(entry)?;
        let frame = self.dwarf.start(entry)?.map(|start| self.add_frame(start, function, None));
        let statics_from = Some(self.scopes.variables.len());
        self.open.push(Open { depth: entry.depth(), function, frame, statics_from });
        Ok(())
    }

    fn inlined(&mut self, entry: &Entry<'a>) -> Result<()> {
        let function = self.function(entry)?;
        let caller = self.open.last().and_then(|open| open.frame);
        let frame = caller.map(|(start, caller)| self.add_frame(start, function, Some(caller)));
        self.open.push(Open { depth: entry.depth(), function, frame, statics_from: None });
        Ok(())
    }

    fn add_frame(&mut self, start: u64, function: usize, caller: Option<usize>) -> (u64, usize) {
        self.scopes.functions[function].has_code = true;
        let frames = self.scopes.bodies.entry(start).or_default();
        frames.push(Frame { function, caller });
        (start, frames.len() - 1)
    }

    /// The function that `entry` is, or is an instance of.
    fn function(&mut self, entry: &Entry<'a>) -> Result<usize> {
        let id = self.dwarf.reference(entry, dw::DW_AT_abstract_origin).unwrap_or(entry.id());
        if let Some(&known) = self.function_of.get(&id) {
            return Ok(known);
        }
        let declaration = self.dwarf.declaration(entry)?;
        let symbol = match declaration.string(dw::DW_AT_linkage_name)? {
            Some(symbol) => symbol,
            None => declaration.string(dw::DW_AT_name)?.unwrap_or_default(),
        };
        let (functions, place) = (&mut self.scopes.functions, declaration.place());
        self.function_of.insert(id, functions.len());
        functions.push(Function { symbol: symbol.to_vec(), unit: id.unit, place, has_code: false });
        Ok(functions.len() - 1)
    }

    /// A parameter proves that the variables before it are static.
    fn parameter(&mut self, entry: &Entry<'a>) {
        let parent = self.open.last_mut().filter(|open| open.depth + 1 == entry.depth());
        let Some(first) = parent.and_then(|open| open.statics_from.take()) else { return };
        let statics = self.scopes.variables[first..].iter_mut().rev();
        let function = self.open.last().map(|open| open.function);
        for variable in statics.take_while(|variable| variable.function == function) {
            let certainty = &mut variable.candidate.certainty;
            *certainty = Certainty::FunctionLocal.min(*certainty);
        }
    }

    fn variable(&mut self, entry: &Entry<'a>) -> Result<()> {
        let origin = self.dwarf.reference(entry, dw::DW_AT_abstract_origin);
        self.automatic.extend(origin);
        let storage = if origin.is_some() { Storage::Automatic } else { self.storage(entry) };
        let mut scope = self.open.last_mut();
        if let Some(open) = scope.as_mut().filter(|_| storage == Storage::Automatic) {
            open.statics_from = None;
        }
        let may_be_static = scope
            .as_ref()
            .is_none_or(|open| open.statics_from.is_some() && open.depth + 1 == entry.depth());
        let function = scope.map(|open| open.function);
        let is_marked = matches!(storage, Storage::Lds { .. });
        let is_definition = !entry.has(dw::DW_AT_declaration);
        if !(is_marked || storage == Storage::Unknown && may_be_static && is_definition) {
            return Ok(());
        }

        let declaration = self.dwarf.declaration(entry)?;
        let name = declaration.string(dw::DW_AT_name)?;
        let (Some(name), Some(typed)) = (name, declaration.holder_of(dw::DW_AT_type)) else {
            return Ok(());
        };
        let described = self.types.of(typed)?;
        // LDS has no initialiser, so a constant there would be of no use.
        let size = described.size.filter(|&size| size != 0 && (is_marked || !described.is_const));
        let Some(size) = size else { return Ok(()) };
        let certainty = match function {
            _ if is_marked => Certainty::Marked,
            Some(_) if described.is_array || entry.has(dw::DW_AT_external) => {
                Certainty::FunctionLocal
            }
            _ => Certainty::Possible,
        };
        let place = declaration.place();
        let candidate = LdsCandidate {
            name: String::from_utf8_lossy(name).into_owned(),
            symbol: declaration.string(dw::DW_AT_linkage_name)?.unwrap_or(name).to_vec(),
            type_name: described.name(),
            members: described.members.clone(),
            size,
            abi_alignment: described.abi_alignment,
            alignment: explicit_alignment(entry).unwrap_or(described.alignment),
            location: place.map_or(Ok(None), |place| self.dwarf.location(place))?,
            certainty,
            path: Vec::new(),
            is_used_by_kernel_body: false,
            is_used_by_callee: false,
        };
        self.dwarf.spend(candidate.type_name.len())?;
        let (unit, id) = (entry.unit, entry.id());
        self.scopes.variables.push(Variable { candidate, function, unit, place, id, storage });
        Ok(())
    }

    fn slot(&mut self, entry: &Entry<'a>) -> Result<()> {
        let frame = self.open.last().and_then(|open| open.frame);
        let Some(((start, frame), offset)) = frame.zip(self.frame_offset(entry)) else {
            return Ok(());
        };
        let declaration = self.dwarf.declaration(entry)?;
        let Some(typed) = declaration.holder_of(dw::DW_AT_type) else { return Ok(()) };
        let described = self.types.of(typed)?;
        let name = declaration.string(dw::DW_AT_name)?.unwrap_or_default();
        let variable = StackVariable {
            name: String::from_utf8_lossy(name).into_owned(),
            type_name: described.name(),
            size: described.size.unwrap_or(0),
            location: declaration.place().map_or(Ok(None), |place| self.dwarf.location(place))?,
            inlined: Vec::new(),
        };
        self.dwarf.spend(variable.type_name.len())?;
        self.scopes.slots.entry(start).or_default().push(Slot { variable, offset, frame });
        Ok(())
    }

    /// The offset of a variable that lies whole in the frame: `fbreg`, and at most an address space.
    fn frame_offset(&self, entry: &Entry<'a>) -> Option<i64> {
        let AttributeValue::Exprloc(expression) = entry.value(dw::DW_AT_location)? else {
            return None;
        };
        let mut operations = expression.operations(self.dwarf.units[entry.unit].encoding());
        let mut next = || operations.next().ok().flatten();
        let Operation::FrameOffset { offset } = next()? else { return None };
        match (next(), next(), next(), next()) {
            (None, ..) | (_, Some(Operation::Swap), Some(Operation::Deref { .. }), None) => {
                Some(offset)
            }
            _ => None,
        }
    }

    fn storage(&self, entry: &Entry<'a>) -> Storage {
        let expression = match entry.value(dw::DW_AT_location) {
            None if entry.has(dw::DW_AT_const_value) => return Storage::Elsewhere,
            None => return Storage::Unknown,
            Some(AttributeValue::Exprloc(expression)) => expression,
            Some(_) => return Storage::Automatic,
        };
        let unit = &self.dwarf.units[entry.unit];
        let mut operations = expression.operations(unit.encoding());
        let mut next = || operations.next().ok().flatten();
        let pool_position = match next() {
            Some(Operation::Address { .. }) => None,
            Some(Operation::AddressIndex { index }) => Some((unit.addr_base.0, index.0)),
            _ => return Storage::Automatic,
        };
        match (next(), next(), next()) {
            (
                Some(Operation::UnsignedConstant { value }),
                Some(Operation::Swap),
                Some(Operation::Deref { space: true, .. }),
            ) if [OLD_LDS_ADDRESS_SPACE, LDS_ADDRESS_SPACE].contains(&value) => {
                Storage::Lds { address_space: value, pool_position }
            }
            _ => Storage::Elsewhere,
        }
    }
}

/// What a variable's location says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Storage {
    Lds {
        address_space: u64,
        /// Where `.debug_addr` holds its address, from DWARF 5 on.
        pool_position: Option<(usize, usize)>,
    },
    /// In registers or on the stack.
    Automatic,
    /// In global memory, or a constant.
    Elsewhere,
    /// Optimised out, or LDS whose symbol the lowering removed.
    Unknown,
}
