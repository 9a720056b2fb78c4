//! One pass over a module, gathering its entry points, functions, variables and their uses.

use rustc_hash::FxHashMap;

use super::annotations::{Annotations, InstructionSet, Position};
use super::esimd::SLM_INIT;
use super::fp64::Doubles;
use super::graph::{Graph, Node};
use super::op;
use super::types::{STORAGE_WORKGROUP, Types};
use super::words::{Instruction, Words, split_string, string};
use crate::ReadError;
use crate::intel::{ASAN_ARGUMENT, LocalArgument};

const CAPABILITY_KERNEL: u32 = 6;
const MODEL_KERNEL: u32 = 6;
const MODE_LOCAL_SIZE: u32 = 17;
const MODE_SUBGROUP_SIZE: u32 = 35;
const MODE_SHARED_LOCAL_MEMORY_SIZE: u32 = 5618;

/// The generator version by which both of LLVM's SPIR-V writers mark AMD's flavour.
const AMD_GENERATOR_VERSION: u16 = u16::MAX;

#[derive(Default)]
pub(super) struct Scan<'a> {
    pub(super) annotations: Annotations<'a>,
    pub(super) types: Types,
    pub(super) has_kernel_capability: bool,
    pub(super) entries: Vec<Entry<'a>>,
    pub(super) modes: FxHashMap<u32, Modes>,
    pub(super) functions: FxHashMap<u32, Function>,
    pub(super) variables: Vec<Declaration>,
    pub(super) slm_inits: Vec<SlmInit>,
    pub(super) doubles: Doubles,
    pub(super) graph: Graph,
    /// The graph's node for each id that can lead to a variable.
    pub(super) nodes: FxHashMap<u32, usize>,
    /// The function being read, with its id.
    open: Option<(u32, Function)>,
    /// The callees and where each is called, since they may be defined later.
    forward_uses: Vec<(usize, u32, usize)>,
    line: Option<Position>,
}

pub(super) struct Entry<'a> {
    pub(super) name: String,
    pub(super) function: u32,
    pub(super) interface: &'a [u32],
    pub(super) offset: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Modes {
    pub(super) work_group_size: Option<[u32; 3]>,
    pub(super) sub_group_size: Option<u32>,
    pub(super) slm_bytes: Option<u32>,
}

/// A call of ESIMD's `slm_init`.
pub(super) struct SlmInit {
    /// The node of the function that makes it.
    pub(super) caller: usize,
    /// A specialisation constant counts at its default.
    pub(super) bytes: Option<u64>,
}

#[derive(Default)]
pub(super) struct Function {
    pub(super) node: usize,
    pub(super) line: Option<Position>,
    pub(super) local_arguments: Vec<LocalArgument>,
    pub(super) has_asan_argument: bool,
    pub(super) calls_indirectly: bool,
    pub(super) first_callee: Option<u32>,
    parameters: u32,
}

/// A variable in the `Workgroup` storage class.
pub(super) struct Declaration {
    pub(super) id: u32,
    pub(super) node: usize,
    pub(super) type_id: Option<u32>,
    pub(super) line: Option<Position>,
}

impl<'a> Scan<'a> {
    pub(super) fn new(words: &'a Words) -> Result<Self, ReadError> {
        let mut scan = Self::default();
        scan.types.amd = words.generator() as u16 == AMD_GENERATOR_VERSION;
        words.for_each(|instruction| scan.add(instruction))?;
        if scan.open.is_some() {
            return Err(ReadError::new("the SPIR-V module ends inside a function"));
        }
        if scan.types.addressing_model.is_none() {
            return Err(ReadError::new("the SPIR-V module has no memory model"));
        }
        for &(user, id, offset) in &scan.forward_uses {
            let callee = scan.functions.get(&id).ok_or_else(|| missing_function(id, offset))?;
            scan.graph.nodes[user].uses.push(callee.node);
        }
        for node in &mut scan.graph.nodes {
            node.uses.sort_unstable();
            node.uses.dedup();
        }
        Ok(scan)
    }

    fn add(&mut self, instruction: Instruction<'a>) -> Result<(), ReadError> {
        self.doubles.declare(instruction);
        match instruction.opcode {
            op::LINE => {
                let ([file, line, column], _) = instruction.split()?;
                self.line = Some(Position { file, line, column });
                if let Some((_, function)) = &mut self.open {
                    function.line = function.line.or(self.line);
                }
            }
            op::NO_LINE => self.line = None,
            op::FUNCTION if self.open.is_some() => {
                return Err(instruction.error("a SPIR-V function starts inside another"));
            }
            op::FUNCTION => {
                let ([_, id], _) = instruction.split()?;
                let node = self.add_node(instruction, id)?;
                self.graph.nodes[node].function_name = Some(self.annotations.label(id));
                self.open = Some((id, Function { node, line: self.line, ..Function::default() }));
            }
            op::FUNCTION_END => {
                let open = self.open.take();
                let (id, function) =
                    open.ok_or_else(|| instruction.error("a stray OpFunctionEnd"))?;
                self.functions.insert(id, function);
                self.line = None;
            }
            _ if self.open.is_some() => self.add_to_function(instruction)?,
            _ => self.add_to_module(instruction)?,
        }
        if instruction.opcode == op::EXT_INST {
            self.annotations.add_debug_info(instruction.operands, &self.types);
        }
        Ok(())
    }

    fn add_to_module(&mut self, instruction: Instruction<'a>) -> Result<(), ReadError> {
        let offset = instruction.offset;
        match instruction.opcode {
            op::CAPABILITY => {
                self.has_kernel_capability |= instruction.operands == [CAPABILITY_KERNEL];
            }
            op::MEMORY_MODEL => self.types.addressing_model = Some(instruction.split::<2>()?.0[0]),
            op::ENTRY_POINT => {
                if let ([MODEL_KERNEL, function], rest) = instruction.split()? {
                    let (name, interface) = split_string(rest);
                    self.entries.push(Entry { name: string(name), function, interface, offset });
                }
            }
            op::EXECUTION_MODE => match instruction.split()? {
                ([id, MODE_LOCAL_SIZE], &[x, y, z]) => {
                    self.modes.entry(id).or_default().work_group_size = Some([x, y, z]);
                }
                ([id, MODE_SUBGROUP_SIZE], &[size]) => {
                    self.modes.entry(id).or_default().sub_group_size = Some(size);
                }
                ([id, MODE_SHARED_LOCAL_MEMORY_SIZE], &[bytes]) => {
                    self.modes.entry(id).or_default().slm_bytes = Some(bytes);
                }
                _ => {}
            },
            op::VARIABLE | op::UNTYPED_VARIABLE => self.add_variable(instruction)?,
            op::CONSTANT_COMPOSITE | op::SPEC_CONSTANT_COMPOSITE => {
                let ([_, id], parts) = instruction.split()?;
                self.add_derived(instruction, id, parts)?;
            }
            op::SPEC_CONSTANT_OP => {
                let ([_, id, opcode], operands) = instruction.split()?;
                // The inner opcode's type and result are this instruction's.
                let ids = op::id_operands(opcode as u16).saturating_sub(2).min(operands.len());
                self.add_derived(instruction, id, &operands[..ids])?;
                self.types.add(instruction, &self.annotations)?;
            }
            op::CONSTANT_FUNCTION_POINTER => {
                let ([_, id, function], _) = instruction.split()?;
                let node = self.add_node(instruction, id)?;
                self.forward_uses.push((node, function, offset));
            }
            _ => {
                self.annotations.add(instruction)?;
                self.types.add(instruction, &self.annotations)?;
            }
        }
        Ok(())
    }

    fn add_variable(&mut self, instruction: Instruction) -> Result<(), ReadError> {
        let ([pointer, id, storage_class], rest) = instruction.split()?;
        let (type_id, initializer) = match rest {
            [data, rest @ ..] if instruction.opcode == op::UNTYPED_VARIABLE => (Some(*data), rest),
            _ => (self.types.get(pointer).pointer.and_then(|pointer| pointer.pointee), rest),
        };
        if storage_class != STORAGE_WORKGROUP {
            return self.add_derived(instruction, id, initializer);
        }
        let node = self.add_node(instruction, id)?;
        self.variables.push(Declaration { id, node, type_id, line: self.line });
        Ok(())
    }

    /// Gives a constant or global a node if any of its parts has one.
    fn add_derived(&mut self, at: Instruction, id: u32, parts: &[u32]) -> Result<(), ReadError> {
        let uses: Vec<_> = parts.iter().filter_map(|part| self.nodes.get(part).copied()).collect();
        if !uses.is_empty() {
            let node = self.add_node(at, id)?;
            self.graph.nodes[node].uses = uses;
        }
        Ok(())
    }

    fn add_node(&mut self, at: Instruction, id: u32) -> Result<usize, ReadError> {
        let node = self.graph.nodes.len();
        if self.nodes.insert(id, node).is_some() {
            return Err(at.error(format!("SPIR-V id %{id} is defined twice")));
        }
        self.graph.nodes.push(Node::default());
        Ok(node)
    }

    fn add_to_function(&mut self, instruction: Instruction) -> Result<(), ReadError> {
        let Some((_, function)) = &mut self.open else { return Ok(()) };
        let ids = match instruction.opcode {
            op::FUNCTION_PARAMETER => {
                let ([type_id, id], _) = instruction.split()?;
                let pointer = self.types.get(type_id).pointer;
                if let Some(pointer) = pointer.filter(|p| p.storage_class == STORAGE_WORKGROUP) {
                    let stated = self.annotations.decorations(id).alignment.map(u64::from);
                    let natural = pointer.pointee.map_or(1, |id| self.types.get(id).alignment);
                    let (index, alignment) = (function.parameters, stated.unwrap_or(natural));
                    function.local_arguments.push(LocalArgument { index, alignment });
                }
                function.has_asan_argument = self.annotations.is_named(id, ASAN_ARGUMENT);
                function.parameters = function.parameters.saturating_add(1);
                return Ok(());
            }
            op::FUNCTION_CALL => {
                let ([_, _, callee], arguments) = instruction.split()?;
                if self.annotations.is_named(callee, SLM_INIT) {
                    let bytes = arguments.first().and_then(|&id| self.types.constant(id));
                    self.slm_inits.push(SlmInit { caller: function.node, bytes });
                }
                function.first_callee.get_or_insert(callee);
                self.forward_uses.push((function.node, callee, instruction.offset));
                arguments
            }
            op::EXT_INST => {
                let ([_, _, set, kind], operands) = instruction.split()?;
                match (self.annotations.set(set), operands) {
                    (InstructionSet::OpenCl, [ids @ .., _]) if op::ends_in_literal(kind) => ids,
                    (InstructionSet::OpenCl | InstructionSet::Other, _) => operands,
                    _ => &[],
                }
            }
            opcode => {
                function.calls_indirectly |= opcode == op::FUNCTION_POINTER_CALL;
                &instruction.operands[..op::id_operands(opcode).min(instruction.operands.len())]
            }
        };
        self.doubles.add(instruction, ids, function.node, self.line);
        self.graph.nodes[function.node].uses.extend(ids.iter().filter_map(|id| self.nodes.get(id)));
        Ok(())
    }
}

pub(super) fn missing_function(id: u32, offset: usize) -> ReadError {
    ReadError::at(offset, format!("the SPIR-V module lacks function %{id}, which is named"))
}
