//! Places a kernel's variables: the structs of the lowering, then what the back end adds.

use crate::classes::Classes;
use crate::layout::{align_up, pack};
use crate::reach::KernelUses;
use crate::set::VariableSet;
use crate::variables::Variables;
use crate::{SizeAttribute, SymbolId};

/// A kernel's LDS from address 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The variables by offset; dynamic ones come last.
    pub slots: Vec<Slot>,
    /// The bytes of [`Kernel::size`](crate::Kernel::size) that follow the last slot.
    pub tail_padding: u64,
    /// The variables that AddressSanitizer moves to global memory. LDS then holds one pointer,
    /// which has no slot.
    pub moved_by_sanitizer: Vec<SymbolId>,
}

/// One variable in a [`Frame`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot {
    /// The variable, or an alias of one.
    pub variable: SymbolId,
    /// Its address.
    pub offset: u64,
    /// Its size; 0 if it is dynamic.
    pub size: u64,
    /// The alignment it was placed with.
    pub align: u64,
    /// The unused bytes just before it.
    pub padding: u64,
    /// How code finds it.
    pub class: Class,
    /// The struct it is a member of.
    pub holder: Option<Holder>,
    /// Why the kernel has it.
    pub reach: Reach,
}

/// How code finds a variable's address.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Class {
    /// Helpers expect it in the module struct.
    Module,
    /// Helpers look its address up by kernel.
    Table,
    /// Helpers expect it in the struct of the one kernel that reaches them.
    Kernel,
    /// Only kernels use it.
    Direct,
    /// It is not lowered, and the back end appends it.
    BackEnd,
    /// Its size is given at launch.
    Dynamic,
    /// It already had an address, as in a module that has been lowered.
    Absolute,
}

/// The structs that the lowering makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    /// `llvm.amdgcn.module.lds`.
    ModuleStruct,
    /// `llvm.amdgcn.kernel.<name>.lds`.
    KernelStruct,
}

/// Why a kernel pays for a variable: the first of these that holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reach {
    /// The kernel uses it, itself or in code that is always inlined.
    Direct,
    /// A helper that it calls uses it.
    Call,
    /// It makes an unknown call, and an address-taken helper uses the variable.
    UnknownCall,
    /// It needs something else in the module struct, which comes whole.
    ModuleStruct,
}

/// What the passes do to the program as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Lower,
    /// Every variable has its address, so nothing changes.
    AlreadyLowered,
    /// `AMDGPUSwLowerLDS` moves the variables out of LDS.
    Sanitize,
}

/// What every kernel's frame is made from.
pub(crate) struct Placer<'a> {
    pub(crate) variables: &'a Variables,
    pub(crate) classes: &'a Classes,
    pub(crate) mode: Mode,
    pub(crate) module_struct_size: u64,
}

/// One kernel, as the placer needs it.
pub(crate) struct Request<'a> {
    pub(crate) uses: &'a KernelUses,
    pub(crate) is_shader: bool,
    /// The attribute that the input gives it.
    pub(crate) attribute: Option<SizeAttribute>,
    /// Variables to leave out, to see what that saves.
    pub(crate) omitted: &'a VariableSet,
}

#[derive(Clone, Copy)]
pub(crate) struct Totals {
    pub(crate) attribute: Option<SizeAttribute>,
    pub(crate) size: u64,
    pub(crate) has_module_struct: bool,
    /// A kernel struct or a dynamic marker is named after the kernel.
    pub(crate) needs_name: bool,
    pub(crate) has_dynamic_lds: bool,
    pub(crate) depends_on_order: bool,
}

impl Placer<'_> {
    /// The totals; the variables go to `slots` if that is given.
    pub(crate) fn place(&self, request: &Request, mut slots: Option<&mut Vec<Slot>>) -> Totals {
        let Self { variables, classes, .. } = *self;
        let uses = request.uses;
        let direct = uses.direct.difference(request.omitted);
        let indirect =
            uses.indirect.difference(request.omitted).intersection(&variables.taking_part);
        let used = direct.union(&indirect);
        let dynamic = used.intersection(&variables.dynamic);
        let wants_slots = slots.is_some();
        let mut emit = |number: u32, offset: u64, class: Option<Class>, holder: Option<Holder>| {
            let Some(slots) = &mut slots else { return };
            let variable = &variables[number];
            slots.push(Slot {
                variable: variable.symbol,
                offset,
                size: variable.size,
                align: if holder.is_some() { variable.align } else { variable.back_end_align },
                padding: 0,
                class: class.unwrap_or_else(|| classes.of(number)),
                holder,
                reach: reach(uses, number),
            });
        };
        let mut totals = Totals {
            attribute: request.attribute,
            size: 0,
            has_module_struct: false,
            needs_name: false,
            has_dynamic_lds: !dynamic.is_empty(),
            depends_on_order: false,
        };

        let mut end = 0;
        let mut has_marker = false;
        let mut lowered = VariableSet::default();
        if self.mode != Mode::AlreadyLowered && !request.is_shader {
            lowered = used.intersection(&variables.taking_part);
        }
        if self.mode == Mode::Sanitize && !lowered.is_empty() {
            const POINTER_SIZE: u64 = 8;
            let aligns = lowered.iter().map(|number| variables[number].declared_align);
            end = align_up(POINTER_SIZE, aligns.max().unwrap_or(1));
            has_marker = totals.has_dynamic_lds;
        } else if !lowered.is_empty() {
            let mut own = lowered.difference(&variables.dynamic);
            totals.has_module_struct = indirect.intersects(&classes.module);
            if totals.has_module_struct {
                end = self.module_struct_size;
                if wants_slots || !request.omitted.is_empty() {
                    let members = classes.module.difference(request.omitted);
                    let holder = Some(Holder::ModuleStruct);
                    end = pack(variables, &members, |n, offset| emit(n, offset, None, holder));
                }
                own = own.difference(&classes.module);
            }
            // The first member is the most aligned, and gives the struct its alignment.
            let base = align_up(end, own.iter().next().map_or(1, |first| variables[first].align));
            let size = pack(variables, &own, |number, offset| {
                emit(number, base.saturating_add(offset), None, Some(Holder::KernelStruct));
            });
            end = base.saturating_add(size);
            has_marker = indirect.intersects(&variables.dynamic);
            if has_marker {
                let aligns = dynamic.iter().map(|number| variables[number].align);
                end = align_up(end, aligns.max().unwrap_or(1));
            }
            totals.needs_name = has_marker || !own.is_empty();
        }
        let bytes = end as u32;
        if bytes != 0 {
            totals.attribute = Some(SizeAttribute { bytes, at_most: has_marker.then_some(bytes) });
        } else if end == 0 && request.omitted.is_empty() {
            end = request.attribute.map_or(0, |attribute| attribute.bytes.into());
        }

        // `AMDGPUMachineFunction::allocateLDSGlobal`.
        let rest = used.difference(&lowered).difference(&variables.dynamic);
        let rest = rest.difference(&variables.relocated);
        let direct_dynamic =
            direct.intersection(&variables.dynamic).difference(&variables.relocated);
        let mut first_align = None;
        let mut is_uniform = true;
        let mut appended = 0;
        for number in rest.iter() {
            let variable = &variables[number];
            if let Some(address) = variable.address {
                emit(number, address, Some(Class::Absolute), None);
            } else if classes.kernel_count(number) == 0 {
                let align = variable.back_end_align;
                let offset = align_up(end, align);
                emit(number, offset, Some(Class::BackEnd), None);
                end = offset.saturating_add(variable.size);
                is_uniform &=
                    *first_align.get_or_insert(align) == align && variable.size % align == 0;
                appended += 1;
            }
        }
        // If dynamic LDS is met after an appended variable, it is no longer where the marker says.
        let may_abort = appended > 0 && has_marker && !direct_dynamic.is_empty();
        totals.depends_on_order = may_abort || (appended > 1 && !is_uniform);
        if self.mode != Mode::Sanitize || request.is_shader {
            end = align_up(end, self.greatest_align(&direct_dynamic));
            dynamic.iter().for_each(|number| emit(number, end, Some(Class::Dynamic), None));
        }
        totals.size = end;
        totals
    }

    fn greatest_align(&self, set: &VariableSet) -> u64 {
        set.iter().map(|number| self.variables[number].back_end_align).max().unwrap_or(1)
    }
}

fn reach(uses: &KernelUses, variable: u32) -> Reach {
    if uses.direct.contains(variable) {
        Reach::Direct
    } else if uses.called.contains(variable) {
        Reach::Call
    } else if uses.indirect.contains(variable) {
        Reach::UnknownCall
    } else {
        Reach::ModuleStruct
    }
}

impl Frame {
    /// Sorts `slots` and measures the gaps between them.
    pub(crate) fn new(mut slots: Vec<Slot>, size: u64) -> Self {
        slots.sort_by_key(|slot| slot.offset);
        let mut end = 0;
        for slot in &mut slots {
            slot.padding = slot.offset.saturating_sub(end);
            end = slot.offset.saturating_add(slot.size).max(end);
        }
        Self { slots, tail_padding: size.saturating_sub(end), moved_by_sanitizer: Vec::new() }
    }
}
