//! An intrinsic that LLVM's readers replace calls back only if its replacement does.

use crate::{body, fixture, fixture_text, read};

#[test]
fn an_upgraded_intrinsic_does_not_call_back() {
    let upgraded = fixture_text("upgraded-22.ll");
    for (above, line) in upgraded.lines().zip(upgraded.lines().skip(1)) {
        assert!(!line.starts_with("declare") || above.contains(" nocallback"), "{line}");
    }
    for name in ["upgraded.ll", "upgraded-14.bc"] {
        let module = read(fixture(name));
        let calls = body(&module, "calls");
        assert!(calls.calls.len() > 25 && calls.unknown_calls.is_empty(), "{name}");
        for &callee in &calls.calls {
            let callee = &module[callee];
            assert!(callee.as_function().unwrap().no_callback, "{} in {name}", callee.name);
        }
    }
}
