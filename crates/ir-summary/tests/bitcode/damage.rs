//! Cut and corrupted files.

use ir_summary::{Bytes, Module, Position, Reference};

use crate::fixture;

#[test]
fn every_truncation_is_an_error_within_the_file() {
    for name in ["kernel.bc", "thin.bc", "typed.bc"] {
        let bytes = Bytes::from(fixture(name));
        for length in 4..bytes.len() {
            let error = ir_summary::read(bytes.slice(..length)).err();
            let position = error.unwrap_or_else(|| panic!("{name} cut to {length}")).position;
            assert!(matches!(position, Position::Offset(offset) if offset <= length as u64));
        }
    }
}

#[test]
fn mutations_never_panic() {
    let mut random = fastrand::Rng::with_seed(7);
    let (mut accepted, mut refused) = (0, 0);
    for name in ["kernel.bc", "counter.bc", "funclets.bc", "wrapped.bc", "host.bc", "typed.bc"] {
        let original = fixture(name);
        for _ in 0..600 {
            let mut bytes = original.clone();
            for _ in 0..random.usize(1..4) {
                let flips = if random.bool() { 1 << random.u8(..8) } else { random.u8(1..) };
                bytes[random.usize(4..original.len())] ^= flips;
            }
            match ir_summary::read(bytes.into()) {
                Ok(module) => {
                    ask_everything(&module);
                    accepted += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}

fn ask_everything(module: &Module) {
    for (id, global) in module.iter() {
        let _ = (module.declaration(id), module.ir_type(id), module.byte_array(id));
        let body = global.as_function().and_then(|function| function.body.as_ref());
        for &used in body.iter().flat_map(|body| &body.uses) {
            let _ = (&module[used], module.frames(id, Reference::Use(used)));
        }
    }
}
