//! Asks of a module everything that the rules and reports do.

use std::hint::black_box;
use std::sync::Arc;

use ir_summary::{Module, Reference};
use lds_lowering_analysis::{LinkOptions, Lowering, Options, Program, Strategy};

use crate::SAMPLE;

/// Reads bitcode or text, looks up its debug info, and lowers it alone and linked with itself.
pub fn read_and_lower(data: &[u8]) {
    black_box(ir_summary::detect(data));
    let module = match ir_summary::read(data.to_vec().into()) {
        Ok(module) => Arc::new(module),
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    look_up_sources(&module);

    // The length picks the settings, so that every seed stays an ordinary file.
    let strategies = [Strategy::Hybrid, Strategy::Module, Strategy::Table, Strategy::Kernel];
    let mut options = Options::default();
    options.strategy = Some(strategies[data.len() / 4 % 4]);
    options.llvm_major = Some([16, 19, 22][data.len() / 16 % 3]);
    lower(Program::new(module.clone()), options);
    lower(Program::link(vec![module.clone(), module], &LinkOptions::default()), options);
}

fn look_up_sources(module: &Module) {
    for (id, global) in module.iter().take(4 * SAMPLE) {
        black_box((module.declaration(id), module.text_position(id, None)));
        black_box((module.ir_type(id), module.byte_array(id), module.call_sequence(id)));
        black_box((module.members(id), module.indirect_signatures(id)));
        black_box(module.stack_frame(id).map(|frame| frame.peak(|_| true).len()));
        let Some(body) = global.as_function().and_then(|function| function.body.as_ref()) else {
            continue;
        };
        let references = [
            body.calls.last().copied().map(Reference::Call),
            body.uses.last().copied().map(Reference::Use),
            body.unknown_calls.last().copied().map(Reference::UnknownCall),
        ];
        for reference in references.into_iter().flatten() {
            black_box((module.frames(id, reference), module.text_position(id, Some(reference))));
        }
    }
}

fn lower(program: Program, options: Options) {
    let lowering = Lowering::new(Arc::new(program), options);
    for problem in lowering.problems().iter().take(SAMPLE) {
        black_box(lowering.kernels_affected(problem));
    }
    for kernel in lowering.kernels().iter().take(SAMPLE).map(|kernel| kernel.symbol) {
        let (frame, routes) = (lowering.frame(kernel), lowering.routes_from(kernel));
        for variable in frame.slots.iter().take(SAMPLE).map(|slot| slot.variable) {
            black_box((routes.get(variable), lowering.program().name(variable)));
        }
        if let Some(slot) = frame.slots.first() {
            black_box(lowering.size_without(kernel, &[slot.variable]));
            black_box(lowering.kernels_reaching(slot.variable));
            black_box(lowering.routes_to(slot.variable).get(kernel));
        }
    }
}
