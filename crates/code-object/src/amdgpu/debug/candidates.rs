//! The variables that may make up a kernel's LDS, from debug info and the call graph.

use std::collections::hash_map::Entry;

use object::elf::{SHT_DYNSYM, SHT_SYMTAB};
use rustc_hash::{FxHashMap, FxHashSet};

use super::dwarf::{self, Damage, Dwarf};
use super::mangling::{self, OPENCL_BODY_PREFIX};
use super::scopes::{self, Frame, Kept, Scopes};
use super::{SourceLocation, orphans, sections};
use crate::ReadError;
use crate::amdgpu::SymbolKind;
use crate::amdgpu::elf::Elf;
use crate::amdgpu::symbols::{self, Node, is_undefined};

/// A variable that may be part of a kernel's LDS.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LdsCandidate {
    /// The name in the source.
    pub name: String,
    /// The mangled name, which breaks ties in the layout and is the same for every kernel. That of
    /// a local variable is rebuilt from its function's.
    pub symbol: Vec<u8>,
    /// The type as C writes it, such as `double[64][65]`.
    pub type_name: String,
    /// For a struct or union, its largest innermost members with their bytes, as in `sort.keys`.
    pub members: Vec<(String, u64)>,
    /// The size in bytes, never zero.
    pub size: u64,
    /// The ABI alignment of the type as LLVM sees it, which ignores `alignas`.
    pub abi_alignment: u64,
    /// The alignment that the language gives the variable, `alignas` included. The compiler raises
    /// it further, by the variable's size.
    pub alignment: u64,
    /// Where it is declared.
    pub location: Option<SourceLocation>,
    /// How good the reasons are to count it.
    pub certainty: Certainty,
    /// Symbols from the kernel to the function that declares the variable, inlined or not.
    /// Empty if nothing shows which functions use it, as for a variable at file scope.
    pub path: Vec<Vec<u8>>,
    /// Whether it belongs to the kernel or to a function inlined there.
    pub is_used_by_kernel_body: bool,
    /// Whether it is reached through a real call. Only such variables go in the module's struct.
    pub is_used_by_callee: bool,
}

/// How sure it is that a variable is in a kernel's LDS, surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Certainty {
    /// The debug info places it in LDS, and the kernel reaches its function. At `-O0` it may still
    /// be unused.
    Marked,
    /// A static variable without an address in a function that the kernel reaches: LDS, unless it
    /// was optimised out.
    FunctionLocal,
    /// Nothing rules it out, but it may not be LDS or the kernel may not use it.
    Possible,
}

/// The likely LDS variables of the kernels of one object.
///
/// No object records its LDS layout. Lay the candidates out, and trust them only if that gives the
/// kernel's measured size. A kernel is also charged for what shares the module's struct with its
/// callees' variables; those are among the candidates of other kernels.
#[derive(Debug, Default)]
pub struct LdsCandidates {
    graph: Vec<Node>,
    kernels: FxHashMap<Vec<u8>, usize>,
    scopes: Scopes,
    /// Indices of the variables of each function.
    locals: FxHashMap<usize, Vec<usize>>,
    /// Indices of the variables of each unit that no code is known to use.
    unattributed: FxHashMap<usize, Vec<usize>>,
}

impl LdsCandidate {
    pub(super) fn heap_bytes(&self) -> usize {
        let location = self.location.as_ref().map_or(0, |at| at.file.len() + at.directory.len());
        self.name.len() + self.symbol.len() + self.type_name.len() + location
    }
}

impl LdsCandidates {
    /// Reads all of the debug info and machine code once. An object without debug info gives no
    /// candidates and no error.
    pub fn parse(data: &[u8]) -> Result<Self, ReadError> {
        let elf = Elf::parse(data)?;
        let sections = sections::load(&elf)?;
        if sections.total_bytes == 0 {
            return Ok(Self::default());
        }
        let graph = symbols::graph(&elf)?;
        let kernels = (graph.iter().enumerate())
            .filter(|(_, node)| node.symbol.kind == SymbolKind::Kernel)
            .map(|(index, node)| (node.symbol.name.clone(), index))
            .collect();
        let table = elf.symbols(&[SHT_SYMTAB, SHT_DYNSYM])?;
        let mut budget = elf.name_budget();
        let undefined: Vec<&[u8]> = (table.entries.iter().filter(|entry| is_undefined(entry)))
            .map(|entry| table.name(entry, &mut budget))
            .collect::<Result<_, _>>()?;

        let mut candidates = Self { graph, kernels, ..Self::default() };
        Dwarf::parse(&sections)
            .and_then(|dwarf| candidates.read_variables(&dwarf, &undefined))
            .map_err(Damage::into_error)?;
        Ok(candidates)
    }

    /// The candidates of the kernel with this symbol: the surest first, then the nearest.
    pub fn of_kernel(&self, symbol: &[u8]) -> Vec<LdsCandidate> {
        let Some(&kernel) = self.kernels.get(symbol) else { return Vec::new() };
        let mut found: Vec<LdsCandidate> = Vec::new();
        // Each partition of an LTO link describes the same variables again.
        let mut index_of = FxHashMap::default();
        let mut add = |variable: usize, path: &dyn Fn() -> Vec<Vec<u8>>, user: Option<usize>| {
            let candidate = &self.scopes.variables[variable].candidate;
            let key = (&candidate.symbol, &candidate.type_name, &candidate.location);
            let index = *index_of.entry(key).or_insert_with(|| {
                found.push(LdsCandidate { path: path(), ..candidate.clone() });
                found.len() - 1
            });
            found[index].is_used_by_kernel_body |= user == Some(kernel);
            found[index].is_used_by_callee |= user.is_some_and(|user| user != kernel);
        };

        let (reached, callers) = self.reach(kernel);
        let mut units = Vec::new();
        for node in reached {
            let body = self.graph[node].address.and_then(|start| self.scopes.bodies.get(&start));
            let body = body.map_or(&[][..], Vec::as_slice);
            let mut seen = FxHashSet::default();
            for (index, frame) in body.iter().enumerate().filter(|(_, f)| seen.insert(f.function)) {
                units.push(self.scopes.functions[frame.function].unit);
                for &variable in self.locals.get(&frame.function).into_iter().flatten() {
                    add(variable, &|| self.path(&callers, node, body, index), Some(node));
                }
            }
        }
        units.sort_unstable();
        units.dedup();
        for &variable in units.iter().filter_map(|unit| self.unattributed.get(unit)).flatten() {
            add(variable, &Vec::new, None);
        }
        found.sort_by_key(|candidate| candidate.certainty);
        found
    }

    fn read_variables(&mut self, dwarf: &Dwarf<'_>, undefined: &[&[u8]]) -> dwarf::Result<()> {
        self.scopes = scopes::read(dwarf, Kept::Lds)?;
        orphans::adopt(dwarf, &mut self.scopes, undefined)?;

        let mut occurrences = FxHashMap::default();
        for (index, variable) in self.scopes.variables.iter_mut().enumerate() {
            let candidate = &mut variable.candidate;
            let owner =
                variable.function.map(|function| (function, &self.scopes.functions[function]));
            if let Some((function, owner)) = owner.filter(|(_, owner)| !owner.symbol.is_empty()) {
                let earlier = occurrences.entry((function, candidate.name.clone())).or_insert(0);
                let is_c = dwarf.is_c(variable.unit)?;
                let mangle = if is_c { mangling::c_symbol } else { mangling::cpp_symbol };
                dwarf.spend(owner.symbol.len())?;
                candidate.symbol = mangle(&owner.symbol, &candidate.name, *earlier);
                *earlier += 1;
            }
            // A function that only returns its variable's address leaves no code once inlined.
            match owner.filter(|(_, owner)| owner.has_code) {
                Some((function, _)) => self.locals.entry(function).or_default().push(index),
                None => {
                    candidate.certainty = Certainty::Possible;
                    self.unattributed.entry(variable.unit).or_default().push(index);
                }
            }
        }
        Ok(())
    }

    /// What `kernel` reaches, nearest first, and through whom.
    fn reach(&self, kernel: usize) -> (Vec<usize>, FxHashMap<usize, usize>) {
        let (mut reached, mut callers) = (vec![kernel], FxHashMap::default());
        let mut next = 0;
        while let Some(&caller) = reached.get(next) {
            for &callee in &self.graph[caller].symbol.references {
                // A kernel's address can be taken, but only to launch it with LDS of its own.
                if self.graph[callee].symbol.kind != SymbolKind::Kernel
                    && let Entry::Vacant(unseen) = callers.entry(callee)
                {
                    unseen.insert(caller);
                    reached.push(callee);
                }
            }
            next += 1;
        }
        (reached, callers)
    }

    /// The symbols from the kernel to a frame of the body of `node`.
    fn path(
        &self,
        callers: &FxHashMap<usize, usize>,
        node: usize,
        body: &[Frame],
        frame: usize,
    ) -> Vec<Vec<u8>> {
        let inlined = std::iter::successors(Some(body[frame]), |frame| Some(body[frame.caller?]))
            .filter(|frame| frame.caller.is_some())
            .map(|frame| &self.scopes.functions[frame.function].symbol);
        let called = std::iter::successors(Some(node), |node| callers.get(node).copied())
            .map(|node| &self.graph[node].symbol)
            .filter(|symbol| symbol.kind != SymbolKind::Data)
            .map(|symbol| &symbol.name);
        let is_shown = |name: &&Vec<u8>| !name.is_empty() && !name.starts_with(OPENCL_BODY_PREFIX);
        let mut path: Vec<Vec<u8>> = inlined.chain(called).filter(is_shown).cloned().collect();
        path.reverse();
        path
    }
}
