//! Modules that the installed compilers do not write, built word by word.

use code_object::intel::{self, Module};

use crate::symbols;

const INT: u32 = 1;
const POINTER: u32 = 2;
const VARIABLE: u32 = 4;

struct Builder(Vec<u32>);

impl Builder {
    /// Starts with one `int` in local memory.
    fn new() -> Self {
        let mut builder = Self(vec![0x0723_0203, 0x0001_0400, 0, u32::MAX, 0]);
        builder.op(17, &[6]).op(14, &[2, 2]).op(21, &[INT, 32, 0]).op(32, &[POINTER, 4, INT]);
        builder.op(59, &[POINTER, VARIABLE, 4]);
        builder
    }

    fn op(&mut self, opcode: u32, operands: &[u32]) -> &mut Self {
        self.0.push((operands.len() as u32 + 1) << 16 | opcode);
        self.0.extend(operands);
        self
    }

    fn entry(&mut self, function: u32, interface: &[u32]) -> &mut Self {
        self.op(15, &[&[6, function, u32::from(b'k')], interface].concat())
    }

    /// A function of one instruction.
    fn function(&mut self, id: u32, opcode: u32, operands: &[u32]) -> &mut Self {
        self.op(54, &[INT, id, 0, 3]).op(opcode, operands).op(56, &[])
    }

    fn calling(&mut self, id: u32, callee: u32) -> &mut Self {
        self.function(id, 57, &[INT, 9, callee])
    }

    fn loading(&mut self, id: u32, pointer: u32) -> &mut Self {
        self.function(id, 61, &[INT, 9, pointer])
    }

    fn read(&self) -> Module {
        intel::read(&self.0.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>()).unwrap()
    }

    fn slm(&self) -> Vec<u64> {
        self.read().kernels.iter().map(|kernel| kernel.slm_bytes).collect()
    }
}

#[test]
fn an_alignment_or_a_listing_is_no_use_of_a_variable() {
    let mut builder = Builder::new();
    builder.entry(10, &[VARIABLE]).function(10, 61, &[INT, 9, 8, 2, VARIABLE]);
    assert_eq!(builder.slm(), [0]);
}

#[test]
fn a_constant_expression_leads_to_its_variable() {
    let mut builder = Builder::new();
    builder.entry(10, &[]).op(52, &[POINTER, 20, 124, VARIABLE]).op(52, &[POINTER, 21, 124, 20]);
    assert_eq!(symbols(&builder.loading(10, 21).read().kernels[0]), ["%4"]);
}

#[test]
fn indirect_calls_go_by_function_pointers_and_the_interface_list() {
    let mut builder = Builder::new();
    builder.entry(10, &[]).entry(11, &[VARIABLE]).entry(11, &[]).op(5600, &[POINTER, 20, 12]);
    builder.function(10, 5601, &[INT, 9, 20]).loading(12, VARIABLE);
    assert_eq!(builder.function(11, 5601, &[INT, 9, 8]).slm()[..2], [4, 4]);
}

#[test]
fn recursion_is_followed_all_the_way_round() {
    let mut builder = Builder::new();
    builder.entry(10, &[]).entry(12, &[]).calling(11, 12).calling(12, 10);
    builder.op(54, &[INT, 10, 0, 3]).op(57, &[INT, 9, 11]).op(62, &[VARIABLE, 9]).op(56, &[]);
    assert_eq!(builder.slm(), [4, 4]);
}

#[test]
fn many_kernels_share_a_deep_call_chain() {
    let (mut builder, last) = (Builder::new(), 100_010);
    for kernel in 0..130 {
        builder.entry(10 + kernel, &[]);
    }
    for id in 10..last {
        builder.calling(id, id + 1);
    }
    let module = builder.loading(last, VARIABLE).read();
    assert!(module.kernels.iter().all(|kernel| kernel.slm_bytes == 4));
    let kernel = &module.kernels[0];
    assert_eq!(module.call_path(kernel, &kernel.variables.as_ref().unwrap()[0]).len(), 100_001);
}

#[test]
fn a_type_that_doubles_at_every_level_stays_short_and_over_any_limit() {
    let (mut builder, last) = (Builder::new(), 20_000);
    builder.entry(10, &[]).op(30, &[100, INT, INT]);
    for id in 100..last {
        builder.op(30, &[id + 1, id, id]);
    }
    let module = builder.op(32, &[20, 4, last]).op(59, &[20, 21, 4]).loading(10, 21).read();
    assert_eq!(module.kernels[0].sanitized_demand(&[]).total(), u64::MAX);
    assert!(module.kernels[0].variables.as_ref().unwrap()[0].type_text.len() < 300);
}

#[test]
fn a_type_without_a_layout_is_a_gap() {
    let mut builder = Builder::new();
    builder.entry(10, &[]).op(34, &[22]).op(32, &[20, 4, 22]).op(59, &[20, 21, 4]);
    assert_eq!(
        builder.loading(10, 21).read().gaps,
        ["the size of `%21`, of type opaque, is unknown"]
    );
}
