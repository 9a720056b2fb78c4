use std::collections::HashSet;

use runtime_codes::{Code, Fault, Runtime};

#[test]
fn codes_are_distinct_and_every_error_has_a_cause() {
    let names: HashSet<_> = Code::all().map(|code| code.name().unwrap()).collect();
    assert_eq!(names.len(), Code::all().count());
    for code in Code::all() {
        assert_eq!(code.is_error(), !code.causes().is_empty(), "{code}");
        for cause in code.causes().iter().filter(|cause| cause.fault().is_some()) {
            assert!(cause.command().unwrap().starts_with("ldscope "), "{code}");
        }
    }
}

#[test]
fn level_zero_has_no_holes() {
    let runs = [0x7000_0001..=0x7000_0007, 0x7800_0001..=0x7800_002a, 0x7ff0_0001..=0x7ff0_0006];
    for value in runs.into_iter().flatten() {
        assert!(Code::new(Runtime::LevelZero, value).meaning().is_some(), "{value:#x}");
    }
}

#[test]
fn an_unknown_value_is_kept() {
    let code = Code::new(Runtime::LevelZero, 0x7800_00ff);
    assert_eq!((code.value(), code.name(), code.is_error()), (0x7800_00ff, None, true));
    let error: Box<dyn std::error::Error> = code.into();
    assert_eq!(error.to_string(), "unknown Level Zero result 0x780000ff");
}

#[test]
fn a_known_code_displays_name_value_and_meaning() {
    let text = Code::new(Runtime::Hip, 100).to_string();
    assert_eq!(text, "hipErrorNoDevice (100): the runtime sees no GPU");
}

#[test]
fn faults_are_listed_once() {
    let faults = |runtime, value| Code::new(runtime, value).faults().collect::<Vec<_>>();
    assert_eq!(
        faults(Runtime::UnifiedRuntime, 39),
        [Fault::SharedMemory, Fault::ScratchOrRegisters]
    );
    assert_eq!(faults(Runtime::Hsa, 0x1015), [Fault::UndefinedSymbol]);
    assert_eq!(faults(Runtime::Hip, 100), []);
}
