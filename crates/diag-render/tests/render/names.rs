//! Demangling and shortening.

use diag_render::names::{demangle, function, qualified_variable, shorten, variable};
use unicode_width::UnicodeWidthStr;

/// Symbols, and what `llvm-cxxfilt` 22 prints for them less any return type.
const ITANIUM: [(&str, &str); 6] = [
    ("_Z8equalizePf", "equalize(float*)"),
    ("_Z8exchangeIdEPT_S1_", "exchange<double>(double*)"),
    ("_Z4sortILj256ELm5ELln3E4lessIiEEvv", "sort<256u, 5ul, -3l, less<int>>()"),
    ("_ZN12_GLOBAL__N_14anonEi", "(anonymous namespace)::anon(int)"),
    ("_ZNK4lessIiEltES0_", "less<int>::operator<(less<int>) const"),
    ("_ZZ8exchangeIdEPT_S1_E5slots", "exchange<double>(double*)::slots"),
];

fn check(name: fn(&[u8]) -> String, cases: &[(&str, &str)]) {
    for (symbol, expected) in cases {
        assert_eq!(name(symbol.as_bytes()), *expected);
    }
}

#[test]
fn cpp_rust_and_sycl_symbols_are_demangled() {
    check(demangle, &ITANIUM);
    check(
        demangle,
        &[
            ("_ZN4core3ptr13drop_in_place17h0123456789abcdefE", "core::ptr::drop_in_place"),
            ("_RINvCs1234_7mycrate3foofEB2_", "mycrate::foo::<f32>"),
            ("_ZTS6ReduceIfE", "Reduce<float>"),
        ],
    );
}

#[test]
fn suffixes_of_tools_are_dropped() {
    check(
        demangle,
        &[
            ("_Z1fi.kd", "f(int)"),
            ("_ZL1fi.intern.ab12.kd", "f(int)"),
            ("_Z1fi.3.llvm.1234", "f(int)"),
            ("_Z1fi.cold", "f(int) (.cold)"),
            ("_ZN1a1b17h0123456789abcdefE.llvm.12AB", "a::b"),
            ("blur.kd", "blur"),
        ],
    );
}

#[test]
fn other_symbols_stay_as_they_are() {
    for symbol in
        ["", "f", "i", ".kd", "0", "tile.1", "_Z", "_Zx.1", "_Reduce", "llvm.amdgcn.module.lds"]
    {
        for name in [demangle, function, variable, qualified_variable] {
            assert_eq!(name(symbol.as_bytes()), symbol);
        }
    }
    assert_eq!(demangle(b"caf\xe9\xff"), r"caf\xe9\xff");
}

#[test]
fn functions_lose_scope_and_parameters() {
    check(
        function,
        &[
            ("_Z8equalizePf", "equalize"),
            ("_Z8exchangeIdEPT_S1_", "exchange<double>"),
            ("_ZN12_GLOBAL__N_14anonEi", "anon"),
            ("_Z6launchIZ3usevE3$_0EvT_", "launch<use()::$_0>"),
            ("_ZNK4lessIiEclEii", "less<int>::operator()"),
            ("_ZNK4lessIiEltES0_", "less<int>::operator<"),
            ("_ZN2ns9operatorsEv", "operators"),
            ("_RINvCs1234_7mycrate3foofEB2_", "foo::<f32>"),
        ],
    );
}

#[test]
fn variables_have_a_plain_and_a_qualified_name() {
    for (symbol, plain, qualified) in [
        ("_ZZ10block_scanfE7partial", "partial", "block_scan::partial"),
        ("_ZZ8exchangeIdEPT_S1_E5slots.2", "slots", "exchange<double>::slots"),
        ("_ZZ1fvE4tile_0", "tile", "f::tile"),
        ("_ZZNK4lessIiEclEiiE1v", "v", "less<int>::operator()::v"),
        ("blur.line", "line", "blur::line"),
        ("blur.line.1", "line", "blur::line"),
    ] {
        check(variable, &[(symbol, plain)]);
        check(qualified_variable, &[(symbol, qualified)]);
    }
}

#[test]
fn shortening_gives_up_the_name_last() {
    let name = "lib::detail::merge_sort<256u, pair<int, float>>(pair<int, float>*, int)";
    for (max, expected) in [
        (71, name),
        (70, "lib::detail::merge_sort<256u, pair<int, float>>(pair<int, …>*, int)"),
        (50, "lib::detail::merge_sort<256u, pair<int, float>>(…)"),
        (42, "lib::detail::merge_sort<256u, pair<…>>(…)"),
        (35, "lib::detail::merge_sort<256u, …>(…)"),
        (29, "lib::detail::merge_sort<…>(…)"),
        (20, "…::merge_sort<…>(…)"),
        (16, "merge_sort<…>(…)"),
        (12, "merge_sort…"),
    ] {
        assert_eq!(shorten(name, max), expected);
    }
    assert_eq!(shorten("main_dispatch_17_matmul_f32", 15), "main_di…mul_f32");
}

#[test]
fn damaged_symbols_give_names_that_fit() {
    let mut rng = fastrand::Rng::with_seed(5);
    let pieces = ["<", ">", "(", ")", "::", ":", ", ", "operator", "共", "ab", "->", "{", "]", "…"];
    for _ in 0..4_000 {
        let mut symbol = ITANIUM[rng.usize(..ITANIUM.len())].0.as_bytes().to_vec();
        let at = rng.usize(..symbol.len());
        symbol[at] = if rng.bool() { rng.u8(..) } else { rng.alphanumeric() as u8 };
        symbol.truncate(rng.usize(..80));
        let soup: String =
            (0..rng.usize(..20)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let wrapped = format!("_Z{}{soup}v", soup.len());
        let names = [demangle, function, qualified_variable].into_iter();
        for name in names.flat_map(|name| [name(&symbol), name(wrapped.as_bytes())]) {
            let (name, max) = (diag_render::escape(&name), rng.usize(..40));
            assert!(shorten(&name, max).width() <= max, "{name} in {max}");
        }
    }
}

#[test]
fn deeply_nested_templates_are_demangled() {
    let symbol = format!("_Z1f{}i{}", "1aI".repeat(40), "E".repeat(40));
    assert_eq!(demangle(symbol.as_bytes()), format!("f({}int{})", "a<".repeat(40), ">".repeat(40)));
}

#[test]
fn deep_or_explosive_symbols_stay_mangled() {
    let deep = |unit: &str| format!("_Z1f{}i", unit.repeat(5_000));
    // Each parameter is a template of the one before, twice.
    let doubling = ('0'..='9').chain('A'..='Z').map(|n| format!("S_IS{n}_S{n}_E"));
    let backtracking = format!("_Z1fDT{}i", "nw".repeat(60));
    let explosive = format!("_Z1f1aIiiE{}", doubling.collect::<String>());
    for symbol in [
        deep("P"),
        deep("1aI"),
        deep("IJ"),
        deep("DTng"),
        deep("PF"),
        deep("DTnw_"),
        deep("Z1f"),
        backtracking,
        explosive,
    ] {
        assert_eq!(demangle(symbol.as_bytes()), symbol);
    }
    let nested = format!("f{}{}", "<a".repeat(20_000), ">".repeat(20_000));
    assert_eq!(shorten(&nested, 8), "f<a<…>>");
}

#[test]
fn a_fault_deep_in_a_symbol_is_found_without_backtracking() {
    let nested = |core: &str| format!("_Z1fIiEv{}{core}{}", "S_I".repeat(40), "E".repeat(40));
    assert!(demangle(nested("i").as_bytes()).starts_with("f<int>(f<f<"));
    for symbol in ["?", "SZZ_", "S00_", "9i", "NS_E", "XnwE"].map(nested) {
        assert_eq!(demangle(symbol.as_bytes()), symbol);
    }
}

/// A debug assertion fails if our grammar accepts what cpp_demangle then rejects.
#[test]
fn mutated_symbols_are_demangled_or_left_alone() {
    let symbols = [
        "_ZN7rocprim6detail4scanILj256EN1aIiLb0EEEJPKfRS3_EEENSt9enable_ifIXsr1bIT0_EE5valueEvE4typeET_",
        "_ZZN1a1bIiEEDTclfp_Li1EEERA4_T_ENKUlvE0_clEv",
        "_ZN1acvPFvDv4_fEEM1bU3AS3DF16_",
    ];
    let mut random = fastrand::Rng::with_seed(6);
    for symbol in symbols {
        assert_ne!(demangle(symbol.as_bytes()), symbol);
        let mut demangled = 0;
        for _ in 0..3_000 {
            let donor = symbols[random.usize(..symbols.len())];
            let (at, from) = (random.usize(2..symbol.len()), random.usize(..donor.len() - 4));
            let mut mutant = symbol.to_owned();
            let end = symbol.len().min(at + random.usize(..4));
            mutant.replace_range(at..end, &donor[from..from + random.usize(..4)]);
            demangled += usize::from(demangle(mutant.as_bytes()) != mutant);
        }
        assert!((100..2_900).contains(&demangled), "{demangled}");
    }
}
