//! What LLVM would reject, or silently get wrong.

use ir_summary::{GlobalKind, Initializer, Linkage};

use crate::calls::Role;
use crate::frame::{Mode, Totals};
use crate::set::VariableSet;
use crate::{Class, Lowering, Strategy, SymbolId};

/// One fault. [`Lowering::kernels_affected`] gives the kernels that it touches.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong, and with what.
    pub kind: ProblemKind,
    /// What the chosen release prints, without `LLVM ERROR: ` or `error: `; `None` if it is silent
    /// or the words cannot be told.
    pub toolchain_message: Option<String>,
}

/// The kinds of fault.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's description covers its fields")]
pub enum ProblemKind {
    /// Under [`Strategy::Kernel`], several kernels reach `variable` through calls. Fatal.
    AmbiguousKernel { variable: SymbolId },
    /// `variable` has an initializer other than `undef` or `poison`. An error.
    Initializer { variable: SymbolId },
    /// The initializer of `holder` holds the addresses of `variables`. The build fails if it keeps
    /// the holder; `is_reached` says whether a kernel names it, at any depth.
    AddressInInitializer { holder: SymbolId, variables: Vec<SymbolId>, is_reached: bool },
    /// `function` uses `variables` that no kernel allocates for it, and gets a trap instead. A
    /// warning; `is_reached` says whether a kernel of the program names the function, at any depth.
    OutsideKernel { function: SymbolId, variables: Vec<SymbolId>, is_reached: bool },
    /// Kernels use both `absolute` variables, which have an address, and `others`. Fatal.
    MixedAbsolute { absolute: Vec<SymbolId>, others: Vec<SymbolId> },
    /// `kernel` uses an absolute `variable` that ends beyond its `amdgpu-lds-size`. Fatal.
    AbsoluteOutsideFrame { kernel: SymbolId, variable: SymbolId },
    /// `kernel` uses an absolute `variable` whose address is not aligned. Fatal.
    AbsoluteMisaligned { kernel: SymbolId, variable: SymbolId },
    /// `kernel` has no name, and needs a struct or marker named after it. Fatal.
    AnonymousKernel { kernel: SymbolId },
    /// Code uses `alias`, which is allocated apart from its `variable`. LLVM is silent.
    Alias { alias: SymbolId, variable: SymbolId },
    /// The `amdgpu-lds-size` of `function` is not one or two integers. An error.
    MalformedAttribute { function: SymbolId },
    /// Under AddressSanitizer, `kernel` uses dynamic LDS before code object version 5. Fatal.
    SanitizedDynamicLds { kernel: SymbolId },
}

impl Lowering {
    /// The kernels that a problem touches, in symbol order.
    pub fn kernels_affected(&self, problem: &Problem) -> Vec<SymbolId> {
        use ProblemKind::*;
        let reaching =
            |targets: &[SymbolId]| self.program.kernels_in(&self.program.paths_to(targets));
        match &problem.kind {
            AmbiguousKernel { variable } => self.kernels_reaching(*variable),
            MixedAbsolute { absolute, .. } => reaching(absolute),
            Initializer { variable: symbol }
            | AddressInInitializer { holder: symbol, .. }
            | OutsideKernel { function: symbol, .. }
            | Alias { alias: symbol, .. }
            | MalformedAttribute { function: symbol } => reaching(&[*symbol]),
            AbsoluteOutsideFrame { kernel, .. }
            | AbsoluteMisaligned { kernel, .. }
            | AnonymousKernel { kernel }
            | SanitizedDynamicLds { kernel } => vec![*kernel],
        }
    }
}

/// `examined` holds the variables that must all have an address or none, and `totals` has an
/// entry for each of the lowering's kernels.
pub(crate) fn find(lowering: &Lowering, examined: &VariableSet, totals: &[Totals]) -> Vec<Problem> {
    let mut finder = Finder { lowering, reached: None, problems: Vec::new() };
    finder.mixed_absolute(examined);
    finder.ambiguous_variables();
    finder.kernels(totals);
    finder.globals();
    finder.traps();
    finder.problems
}

struct Finder<'a> {
    lowering: &'a Lowering,
    /// Marks what kernels name, once that is needed.
    reached: Option<Vec<bool>>,
    problems: Vec<Problem>,
}

impl Finder<'_> {
    fn mixed_absolute(&mut self, examined: &VariableSet) {
        let all_absolute = &self.lowering.variables.absolute;
        let absolute = self.symbols(examined.intersection(all_absolute).iter());
        let others = self.symbols(examined.difference(all_absolute).iter());
        if !absolute.is_empty() && !others.is_empty() {
            let message = if self.lowering.release.accepts_addresses() {
                self.fatal("module cannot mix absolute and non-absolute LDS GVs")
            } else {
                "LDS variables with absolute addresses are unimplemented.".to_owned()
            };
            self.report(ProblemKind::MixedAbsolute { absolute, others }, message);
        }
    }

    fn ambiguous_variables(&mut self) {
        let Lowering { program, variables, classes, options, .. } = self.lowering;
        if options.chosen_strategy() != Strategy::Kernel {
            return;
        }
        let ambiguous = (0..variables.len() as u32)
            .filter(|&number| classes.kernel_count(number) > 1 && !variables[number].is_dynamic);
        for variable in self.symbols(ambiguous) {
            let message = format!(
                "cannot lower LDS '{}' to kernel access as it is reachable from multiple kernels",
                program.name(variable)
            );
            self.report(ProblemKind::AmbiguousKernel { variable }, message);
        }
    }

    fn kernels(&mut self, totals: &[Totals]) {
        let Lowering { program, variables, mode, .. } = self.lowering;
        let version = program.modules().iter().find_map(|module| module.code_object_version);
        for (uses, totals) in self.lowering.uses.iter().zip(totals) {
            let kernel = uses.symbol;
            if totals.needs_name && program.name(kernel).is_empty() {
                let message = self.fatal("anonymous kernels cannot use LDS variables");
                self.report(ProblemKind::AnonymousKernel { kernel }, message);
            }
            if *mode == Mode::Sanitize && totals.has_dynamic_lds && version.is_some_and(|v| v < 5) {
                let message = "Dynamic LDS size query is only supported for CO V5 and later.";
                self.report(ProblemKind::SanitizedDynamicLds { kernel }, message);
            }
            if *mode != Mode::AlreadyLowered || !program.is_live(kernel) {
                continue;
            }
            let frame_end = totals.attribute.map_or(0, |attribute| attribute.bytes.into());
            for used in uses.direct.iter().map(|number| &variables[number]) {
                let Some(address) = used.address.filter(|_| !used.is_dynamic) else { continue };
                let variable = used.symbol;
                if address % used.back_end_align != 0 {
                    let message =
                        "Absolute address LDS variable inconsistent with variable alignment";
                    self.report(ProblemKind::AbsoluteMisaligned { kernel, variable }, message);
                } else if address.saturating_add(used.size) > frame_end {
                    let message = "Absolute address LDS variable outside of static frame";
                    self.report(ProblemKind::AbsoluteOutsideFrame { kernel, variable }, message);
                }
            }
        }
    }

    fn globals(&mut self) {
        let lowering = self.lowering;
        let program = &*lowering.program;
        for symbol in program.present().filter(|&symbol| program.has_definition(symbol)) {
            let global = program.global(symbol);
            match &global.kind {
                GlobalKind::Variable(variable) if program.is_lds(symbol) => {
                    if variable.initializer == Initializer::Value && program.is_live(symbol) {
                        let name = program.name(symbol);
                        let message = format!("{name}: unsupported initializer for address space");
                        self.report(ProblemKind::Initializer { variable: symbol }, message);
                    }
                }
                // Lists such as `llvm.used` and annotations are not emitted.
                GlobalKind::Variable(_) if global.name.starts_with(b"llvm.") => {}
                GlobalKind::Variable(_) => self.addresses_in(symbol),
                GlobalKind::Alias(_) if program.is_lds(symbol) => self.alias(symbol),
                GlobalKind::Alias(_) => {}
                GlobalKind::Function(_) => {
                    let is_replaced =
                        lowering.kernel(symbol).is_some_and(|k| k.attribute.is_some());
                    if let (Some(Err(half)), false) =
                        (lowering.given_attribute(symbol), is_replaced)
                    {
                        let message =
                            format!("can't parse {half} integer attribute amdgpu-lds-size");
                        self.report(ProblemKind::MalformedAttribute { function: symbol }, message);
                    }
                }
            }
        }
    }

    fn addresses_in(&mut self, holder: SymbolId) {
        let Lowering { program, variables, .. } = self.lowering;
        let numbers = program.named_by(holder).filter_map(|named| variables.number(named));
        let variables = self.symbols(numbers.filter(|&number| variables[number].address.is_none()));
        let Some(&first) = variables.first() else { return };
        // The message depends on whether the address was cast to a generic pointer.
        let (name, (module, global)) = (program.name(first), program.origin(holder));
        let ty = program.modules()[module].ir_type(global).unwrap_or_default();
        let toolchain_message = if ty.contains("addrspace(3)") {
            Some(format!(
                "relocation R_AMDGPU_ABS32 cannot be used against symbol '{name}'; recompile with -fPIC"
            ))
        } else {
            ty.contains("ptr").then(|| self.fatal(&format!("unsupported expression in static initializer: addrspacecast (ptr addrspace(3) @{name} to ptr)")))
        };
        let is_reached = self.is_reached(holder);
        let kind = ProblemKind::AddressInInitializer { holder, variables, is_reached };
        self.problems.push(Problem { kind, toolchain_message });
    }

    fn alias(&mut self, alias: SymbolId) {
        let program = &*self.lowering.program;
        let mut users = program.referrers().successors(alias.0).iter();
        let is_used = users.any(|&user| self.lowering.calls.role(user) != Role::None);
        if let Some(variable) = program.named_by(alias).next().filter(|_| is_used) {
            let kind = ProblemKind::Alias { alias, variable };
            self.problems.push(Problem { kind, toolchain_message: None });
        }
    }

    /// `AMDGPUTargetLowering::LowerGlobalAddress`, for a helper that still names a variable.
    fn traps(&mut self) {
        let Lowering { program, variables, calls, classes, mode, release, .. } = self.lowering;
        let is_left = |&number: &u32| {
            let variable = &variables[number];
            let is_moved = *mode == Mode::Sanitize && variable.takes_part;
            // The back end takes this to mean the end of the kernel's frame, wherever it is used.
            let is_extern_array = variable.size == 0
                && program.linkage(variable.symbol) == Linkage::External
                && program.global(variable.symbol).as_variable().is_some();
            let is_found = classes.kernel_count(number) > 0
                && (release.records_addresses() || classes.of(number) != Class::Kernel);
            !is_found && variable.address.is_none() && !is_moved && !is_extern_array
        };
        let is_emitted = |function: SymbolId| {
            matches!(calls.role(function.0), Role::Helper | Role::Inlined)
                && !calls.deleted[function.index()]
                && program.is_live(function)
                && program.is_defined(function)
        };
        let users = calls
            .uses
            .edges()
            .filter(|(user, number)| calls.role(*user) != Role::Kernel && is_left(number));
        let mut users: Vec<u32> = users.map(|(user, _)| user).collect();
        users.dedup();
        if users.is_empty() {
            return;
        }
        // Code that is inlined traps wherever a helper ends up with a copy of it.
        let emitted = program.present().filter(|&function| is_emitted(function));
        let in_helper = calls.inlined.reachable(emitted.map(|function| function.0));
        for function in users.into_iter().filter(|&user| in_helper[user as usize]).map(SymbolId) {
            let left = calls.uses.successors(function.0).iter().copied().filter(is_left);
            let variables = self.symbols(left);
            let is_reached = self.is_reached(function);
            let kind = ProblemKind::OutsideKernel { function, variables, is_reached };
            self.report(kind, "local memory global used by non-kernel function");
        }
    }

    fn is_reached(&mut self, symbol: SymbolId) -> bool {
        let program = &self.lowering.program;
        let kernels = self.lowering.kernels().iter().map(|kernel| kernel.symbol.0);
        self.reached.get_or_insert_with(|| program.references().reachable(kernels))[symbol.index()]
    }

    fn symbols(&self, numbers: impl Iterator<Item = u32>) -> Vec<SymbolId> {
        let mut symbols: Vec<_> = numbers.map(|n| self.lowering.variables[n].symbol).collect();
        symbols.sort_unstable();
        symbols
    }

    fn fatal(&self, message: &str) -> String {
        let mut message = message.to_owned();
        if self.lowering.release.capitalises_errors() {
            message[..1].make_ascii_uppercase();
        }
        message
    }

    fn report(&mut self, kind: ProblemKind, message: impl Into<String>) {
        self.problems.push(Problem { kind, toolchain_message: Some(message.into()) });
    }
}
