//! Each cap ends the work that it bounds.

use ir_summary::UnknownCall;

use crate::writer::{Bits, RET, Sketch};
use crate::{body, complete, find, names, refusal};

const DEFINE_ABBREV: u64 = 2;
const AGGREGATE: u64 = 7;

fn refusal_of(raw_constants: fn(&mut Bits)) -> String {
    refusal(Sketch { raw_constants: Some(raw_constants), ..Sketch::default() }.write())
}

fn define_literals(bits: &mut Bits, count: u64) {
    bits.fixed(DEFINE_ABBREV, Bits::ID_WIDTH);
    bits.vbr(count, 5);
    (0..count).for_each(|_| bits.fixed(1, 9));
}

#[test]
fn an_abbreviation_has_only_so_many_fields() {
    let raw_constants: Option<fn(&mut Bits)> = Some(|bits| define_literals(bits, 128));
    complete(Sketch { raw_constants, ..Sketch::default() }.write());
    assert_eq!(refusal_of(|bits| define_literals(bits, 129)), "invalid abbreviation");
}

#[test]
fn a_record_of_one_bit_operands_cannot_fill_memory() {
    let cause = refusal_of(|bits| {
        // A literal code, then an array whose elements are one bit wide.
        bits.fixed(DEFINE_ABBREV, Bits::ID_WIDTH);
        for (value, width) in [(3, 5), (1, 1), (AGGREGATE, 8), (3 << 1, 4), (1 << 1, 4), (1, 5)] {
            bits.fixed(value, width);
        }
        bits.fixed(4, Bits::ID_WIDTH);
        bits.vbr((1 << 26) + 1, 6);
        bits.zeros((1 << 26) + 1);
    });
    assert_eq!(cause, "a record has too many operands");
}

#[test]
fn many_globals_cannot_share_a_huge_constant() {
    let count = 9_000;
    let constants = vec![[AGGREGATE].into_iter().chain(0..count).collect()];
    let sketch =
        Sketch { variables: vec![count; count as usize - 1], constants, ..Sketch::default() };
    assert_eq!(refusal(sketch.write()), "too many globals share a very large constant");
}

#[test]
fn globals_cannot_multiply_one_name() {
    let module_records = vec![vec![7, 0, 2, 2, 2, 0, 0, 0, 0]; 100];
    let cause = refusal(Sketch { module_records, ..Sketch::default() }.write());
    assert_eq!(cause, "the names of globals overlap");
}

#[test]
fn only_so_many_unknown_records_are_listed() {
    let module_records = (200..300).map(|code| vec![code]).collect();
    let bytes = Sketch { module_records, ..Sketch::default() }.write();
    assert_eq!(ir_summary::read(bytes.into()).unwrap().gaps.len(), 16);
}

#[test]
fn a_callee_under_too_many_casts_counts_as_a_pointer() {
    let (set_type, cast, bitcast, call, explicit_type) = (1, 11, 11, 34, 1 << 15);
    let calling = |casts: u64| {
        // Value 1 is `f`, and each constant after it casts the value before.
        let casts = (1..=casts).map(|value| vec![cast, bitcast, 2, value]);
        let constants = [vec![set_type, 2]].into_iter().chain(casts).collect();
        let bodies = vec![vec![vec![call, 0, explicit_type, 1, 1], vec![RET]]];
        complete(Sketch { constants, bodies, ..Sketch::default() }.write())
    };
    let (few, many) = (calling(15), calling(16));
    assert_eq!(names(&few, &body(&few, "f").calls), ["f"]);
    assert_eq!(body(&many, "f").unknown_calls, [UnknownCall::Pointer]);
    assert_eq!(body(&many, "f").uses, [find(&many, "f")]);
}
