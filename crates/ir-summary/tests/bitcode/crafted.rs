//! Records from a future LLVM, and shapes meant to exhaust the reader.

use ir_summary::Module;

use crate::writer::{RET, Record, Sketch};
use crate::{body, complete, find, names, refusal};

const AGGREGATE: u64 = 7;
const ARRAY: u64 = 11;
const LOAD: u64 = 20;
const FUTURE: u64 = 200;

fn load(distance: u64) -> Record {
    vec![LOAD, distance, 2, 0, 0]
}

fn with_body(body: Vec<Record>) -> Sketch {
    Sketch { bodies: vec![body], ..Sketch::default() }
}

fn only_gap(sketch: &Sketch) -> (Module, String) {
    let module = ir_summary::read(sketch.write().into()).unwrap();
    let [gap] = &module.gaps[..] else { panic!("{:?}", module.gaps) };
    let cause = gap.cause.clone();
    (module, cause)
}

#[test]
fn an_unknown_instruction_is_a_gap_in_its_function() {
    let (module, cause) = only_gap(&with_body(vec![load(2), vec![FUTURE, 1], vec![RET]]));
    assert_eq!(cause, "unknown instruction record 200");
    assert_eq!(module.gaps[0].function, Some(find(&module, "f")));
    assert_eq!(names(&module, &body(&module, "f").uses), ["v"]);
}

#[test]
fn other_unknown_records_are_one_gap_in_the_module() {
    let future = || vec![vec![FUTURE]; 3];
    for (kind, sketch) in [
        ("type", Sketch { types: future(), ..Sketch::default() }),
        ("constant", Sketch { constants: future(), ..Sketch::default() }),
        ("module", Sketch { module_records: future(), ..Sketch::default() }),
    ] {
        let (module, cause) = only_gap(&sketch);
        assert_eq!(cause, format!("unknown {kind} record 200"));
        assert_eq!(module.gaps[0].function, None);
    }
}

#[test]
fn inconsistent_functions_are_refused() {
    let never_defined = vec![LOAD, u64::from(u32::MAX), 2, 2, 0, 0];
    for (body, cause) in [
        (vec![never_defined, vec![RET]], "uses a value that is not defined"),
        (vec![load(3), vec![RET]], "uses a value that is not defined"),
        (vec![load(2)], "wrong number of basic blocks"),
        (vec![vec![LOAD], vec![RET]], "invalid instruction record 20"),
    ] {
        let found = refusal(with_body(body).write());
        assert!(found.ends_with(cause), "{found}");
    }
}

#[test]
fn inconsistent_tables_are_refused() {
    let constant = |part| Sketch { constants: vec![vec![AGGREGATE, part]], ..Sketch::default() };
    for (sketch, cause) in [
        (constant(1), "contains itself"),
        (constant(2), "a value that is not defined"),
        (Sketch { variables: vec![9], ..Sketch::default() }, "invalid operand"),
        (Sketch { types: vec![vec![ARRAY, 1, 3]], ..Sketch::default() }, "is not defined"),
    ] {
        let found = refusal(sketch.write());
        assert!(found.ends_with(cause), "{found}");
    }
}

/// As a tree the constant has 2^50000 leaves, and walked once per user it takes 10^8 steps.
#[test]
fn a_deep_shared_constant_with_many_users_is_walked_once() {
    let (users, depth) = (2_000, 50_000);
    let top = 1 + users;
    let mut constants: Vec<_> = (1..depth).map(|n| vec![AGGREGATE, top + n, top + n]).collect();
    constants.push(vec![AGGREGATE, 0]);
    let bodies = vec![vec![load(depth), vec![RET]]; users as usize];
    let module = complete(Sketch { constants, bodies, ..Sketch::default() }.write());
    for function in module.globals.iter().filter_map(|global| global.as_function()) {
        assert_eq!(function.body.as_ref().unwrap().uses, [find(&module, "v")]);
    }
}

#[test]
fn references_keep_their_order_through_large_shared_constants() {
    let globals = 41;
    let sketch = Sketch {
        variables: vec![globals; 40],
        constants: vec![
            vec![AGGREGATE, 7, globals + 1, globals + 2, globals + 1],
            [AGGREGATE].into_iter().chain((10..globals).rev()).collect(),
            vec![AGGREGATE, 20, 3, 7],
        ],
        ..Sketch::default()
    };
    let module = complete(sketch.write());
    let references = &module.globals[1].as_variable().unwrap().references;
    let expected: Vec<_> = [7].into_iter().chain((10..41).rev()).chain([3]).collect();
    assert_eq!(references.iter().map(|id| id.index()).collect::<Vec<_>>(), expected);
}

#[test]
fn a_deep_type_does_not_overflow_the_stack() {
    let types = (2..100_000).map(|element| vec![ARRAY, 1, element]).collect();
    let module_records = vec![vec![7, 0, 0, 100_000, 2, 0, 0, 0, 0]];
    let module = complete(Sketch { types, module_records, ..Sketch::default() }.write());
    assert_eq!(module.globals[0].as_variable().unwrap().layout.unwrap().size, 8);
}

#[test]
fn threads_do_not_change_the_summary() {
    let body = |n: u64| {
        let mut body = vec![load(1); 20];
        body[0] = load(n % 50 + 1);
        body.extend(n.is_multiple_of(97).then_some(vec![FUTURE]));
        body.push(vec![RET]);
        body
    };
    let bytes = Sketch { bodies: (0..2_000).map(body).collect(), ..Sketch::default() }.write();
    let [one, four] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| ir_summary::read(bytes.clone().into()).unwrap())
    });
    assert_eq!(one.gaps.len(), 21);
    assert_eq!((one.globals, one.gaps), (four.globals, four.gaps));
}
