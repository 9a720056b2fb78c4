//! What LLVM would reject, or silently get wrong.

use ir_summary::{GlobalKind, Initializer};

use crate::calls::Role;
use crate::frame::{Mode, Totals};
use crate::set::VariableSet;
use crate::{Class, Lowering, Strategy, SymbolId, initializers};

const MIXED_ABSOLUTE: &str = "module cannot mix absolute and non-absolute LDS GVs";
const OUTSIDE_FRAME: &str = "Absolute address LDS variable outside of static frame";
const NO_KERNEL_ID: &str = "Cannot select: intrinsic %llvm.amdgcn.lds.kernel.id";

/// One fault. [`Lowering::kernels_affected`] gives the kernels that it touches.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong, and with what.
    pub kind: ProblemKind,
    /// What the chosen release prints, without `LLVM ERROR: ` or `error: `; `None` if it is silent
    /// or the words cannot be told.
    pub toolchain_message: Option<String>,
    /// The fault stands, whatever the optimiser or LTO has yet to do. For a trap, a kernel also
    /// calls it by name; for an address in an initializer, the build must keep the holder.
    pub is_certain: bool,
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
    /// warning; `is_reached` says whether a kernel of the program can call a copy that traps.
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
    /// AddressSanitizer leaves `variables` in helpers that are address-taken and never called.
    /// The calls that it adds then mix them with its own absolute variables. Fatal.
    LeftBySanitizer { variables: Vec<SymbolId> },
    /// The graphics function `shader` uses `variable`, which kernels reach through calls and so
    /// have given an address in their own frames. Fatal, or else it overlaps the shader's own.
    SharedWithShader { shader: SymbolId, variable: SymbolId },
}

impl Lowering {
    /// The kernels that a problem touches, in symbol order.
    pub fn kernels_affected(&self, problem: &Problem) -> Vec<SymbolId> {
        use ProblemKind::*;
        let reaching =
            |targets: &[SymbolId]| self.program.kernels_in(&self.program.paths_to(targets));
        match &problem.kind {
            AmbiguousKernel { variable } | SharedWithShader { variable, .. } => {
                self.kernels_reaching(*variable)
            }
            MixedAbsolute { absolute, .. } => reaching(absolute),
            OutsideKernel { function, .. } => self.search_from_trap(*function).1,
            LeftBySanitizer { .. } => {
                self.sanitized_kernels().filter(|&kernel| self.program.is_live(kernel)).collect()
            }
            Initializer { variable: symbol }
            | AddressInInitializer { holder: symbol, .. }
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
    let mut finder = Finder { lowering, problems: Vec::new() };
    finder.mixed_absolute(examined);
    finder.left_by_sanitizer();
    finder.ambiguous_variables();
    finder.kernels(totals);
    finder.shaders();
    finder.globals();
    finder.problems.extend(initializers::find(lowering));
    finder.traps();
    finder.problems
}

struct Finder<'a> {
    lowering: &'a Lowering,
    problems: Vec<Problem>,
}

impl Finder<'_> {
    fn mixed_absolute(&mut self, examined: &VariableSet) {
        let all_absolute = &self.lowering.variables.absolute;
        let absolute = self.symbols(examined.intersection(all_absolute).iter());
        let others = self.symbols(examined.difference(all_absolute).iter());
        if !absolute.is_empty() && !others.is_empty() {
            let message = if self.lowering.release.accepts_addresses() {
                self.fatal(MIXED_ABSOLUTE)
            } else {
                "LDS variables with absolute addresses are unimplemented.".to_owned()
            };
            self.report(others[0], ProblemKind::MixedAbsolute { absolute, others }, message);
        }
    }

    fn left_by_sanitizer(&mut self) {
        if self.lowering.mode != Mode::Sanitize {
            return;
        }
        let variables = self.symbols(self.lowering.left_by_sanitizer().iter());
        if let Some(&first) = variables.first() {
            let message = self.fatal(MIXED_ABSOLUTE);
            self.report(first, ProblemKind::LeftBySanitizer { variables }, message);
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
            self.report(variable, ProblemKind::AmbiguousKernel { variable }, message);
        }
    }

    fn kernels(&mut self, totals: &[Totals]) {
        let Lowering { program, variables, mode, .. } = self.lowering;
        let version = program.modules().iter().find_map(|module| module.code_object_version);
        for (uses, totals) in self.lowering.uses.iter().zip(totals) {
            let kernel = uses.symbol;
            if totals.needs_name && program.name(kernel).is_empty() {
                let message = self.fatal("anonymous kernels cannot use LDS variables");
                self.report(kernel, ProblemKind::AnonymousKernel { kernel }, message);
            }
            if *mode == Mode::Sanitize && totals.has_dynamic_lds && version.is_some_and(|v| v < 5) {
                let message = "Dynamic LDS size query is only supported for CO V5 and later.";
                self.report(kernel, ProblemKind::SanitizedDynamicLds { kernel }, message);
            }
            if variables.absolute.is_empty() || !program.is_live(kernel) {
                continue;
            }
            let frame_end = totals.attribute.map_or(0, |attribute| attribute.bytes.into());
            for used in
                uses.direct.difference(&variables.relocated).iter().map(|number| &variables[number])
            {
                let Some(address) = used.address.filter(|_| !used.is_dynamic) else { continue };
                if used.takes_part && *mode != Mode::AlreadyLowered {
                    continue;
                }
                let variable = used.symbol;
                if address % used.back_end_align != 0 {
                    let message =
                        "Absolute address LDS variable inconsistent with variable alignment";
                    self.report(
                        kernel,
                        ProblemKind::AbsoluteMisaligned { kernel, variable },
                        message,
                    );
                } else if address.saturating_add(used.size) > frame_end {
                    self.report(
                        kernel,
                        ProblemKind::AbsoluteOutsideFrame { kernel, variable },
                        OUTSIDE_FRAME,
                    );
                }
            }
        }
    }

    fn shaders(&mut self) {
        let lowering = self.lowering;
        let Lowering { program, variables, calls, classes, release, .. } = lowering;
        let shared = calls.uses.edges().filter(|&(user, number)| {
            classes.kernel_count(number) > 0
                && calls.role(user) != Role::Kernel
                && lowering.is_entry(user)
                && program.is_live(SymbolId(user))
        });
        for (user, number) in shared.filter(|_| release.records_addresses()) {
            let (shader, variable) = (SymbolId(user), variables[number].symbol);
            let is_looked_up = variables[number].is_dynamic || classes.of(number) == Class::Table;
            let message = match is_looked_up {
                true if calls.role(user) == Role::Shader => NO_KERNEL_ID,
                false if lowering.given_attribute(shader).is_none() => OUTSIDE_FRAME,
                _ => continue,
            };
            let kind = ProblemKind::SharedWithShader { shader, variable };
            // LLVM takes the shader's own variables for room, if it meets them first.
            let mut own = calls.uses.successors(user).iter();
            if !is_looked_up && own.any(|&other| classes.kernel_count(other) == 0) {
                self.problems.push(Problem { kind, toolchain_message: None, is_certain: false });
            } else {
                self.report(shader, kind, message);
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
                        self.report(symbol, ProblemKind::Initializer { variable: symbol }, message);
                    }
                }
                GlobalKind::Alias(_) if program.is_lds(symbol) => self.alias(symbol),
                GlobalKind::Variable(_) | GlobalKind::Alias(_) => {}
                GlobalKind::Function(_) => {
                    let is_replaced =
                        lowering.kernel(symbol).is_some_and(|k| k.attribute.is_some());
                    if let (Some(Err(half)), false) =
                        (lowering.given_attribute(symbol), is_replaced)
                    {
                        let message =
                            format!("can't parse {half} integer attribute amdgpu-lds-size");
                        self.report(
                            symbol,
                            ProblemKind::MalformedAttribute { function: symbol },
                            message,
                        );
                    }
                }
            }
        }
    }

    fn alias(&mut self, alias: SymbolId) {
        let program = &*self.lowering.program;
        let mut users = program.referrers().successors(alias.0).iter();
        let is_used = users.any(|&user| self.lowering.calls.role(user) != Role::None);
        let variables = &self.lowering.variables;
        let is_allocated =
            variables.number(alias).is_some_and(|n| !variables.relocated.contains(n));
        if let Some(variable) = program.named_by(alias).next().filter(|_| is_used && is_allocated) {
            let kind = ProblemKind::Alias { alias, variable };
            let is_certain = self.lowering.is_final(alias);
            self.problems.push(Problem { kind, toolchain_message: None, is_certain });
        }
    }

    fn traps(&mut self) {
        for trap in self.lowering.traps() {
            let (function, is_reached) = (trap.function, trap.may_be_called);
            let variables = self.symbols(trap.variables.into_iter());
            self.problems.push(Problem {
                kind: ProblemKind::OutsideKernel { function, variables, is_reached },
                toolchain_message: Some("local memory global used by non-kernel function".into()),
                is_certain: trap.is_called && self.lowering.is_final(function),
            });
        }
    }

    fn symbols(&self, numbers: impl Iterator<Item = u32>) -> Vec<SymbolId> {
        let mut symbols: Vec<_> = numbers.map(|n| self.lowering.variables[n].symbol).collect();
        symbols.sort_unstable();
        symbols
    }

    fn fatal(&self, message: &str) -> String {
        self.lowering.release.fatal(message)
    }

    /// The problem is certain if `subject` is final.
    fn report(&mut self, subject: SymbolId, kind: ProblemKind, message: impl Into<String>) {
        let is_certain = self.lowering.is_final(subject);
        self.problems.push(Problem { kind, toolchain_message: Some(message.into()), is_certain });
    }
}
