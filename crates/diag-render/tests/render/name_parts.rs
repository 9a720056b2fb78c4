//! Taking printed names apart.

use diag_render::names::{
    identifier, without_parameters, without_return_type, without_template_arguments,
};

#[test]
fn parameters_are_dropped() {
    for (name, expected) in [
        ("ns::mul<double, 64>(double*)", "ns::mul<double, 64>"),
        ("(anonymousnamespace)::f(void(*)(int))", "(anonymousnamespace)::f"),
        ("less<int>::operator()(int, int) const", "less<int>::operator()"),
        ("operator<(A, A)", "operator<"),
        ("my_operator()", "my_operator"),
        ("f(int)::{lambda(int)#1}::operator()(int) const", "f(int)::{lambda(int)#1}::operator()"),
    ] {
        assert_eq!(without_parameters(name), expected);
    }
    for name in ["", "f", "f(int)::x", "(anonymous namespace)::x", "A::operator()", "f<(e)1>"] {
        assert_eq!(without_parameters(name), name);
    }
}

#[test]
fn return_types_are_dropped() {
    let types = ["", "void ", "unsigned int* ", "T *", "if_t<a, b>::type ", "decltype(a + b) "];
    for name in [
        "f",
        "n::f<a, b>(unsigned int) const",
        "(anonymous namespace)::f<int>(int)",
        "a::(anonymous namespace)::f<(anonymous namespace)::T>()",
        "operator new(unsigned long)",
        "A::operator unsigned int() const",
        "operator< <int>(A, A)",
        "f<int>(int)::'lambda'(int)::operator()(int) const::x",
    ] {
        for returned in types {
            assert_eq!(without_return_type(&format!("{returned}{name}")), name);
        }
    }
}

#[test]
fn template_arguments_are_dropped() {
    for (name, expected) in [
        ("mul<float>::tile", "mul::tile"),
        ("ns::mul<pair<a, b>, 64>(vec<int>*)", "ns::mul(vec*)"),
        ("less<int>::operator<", "less::operator<"),
        ("operator<< <int>", "operator<<"),
        ("ptr<int>::operator->", "ptr::operator->"),
        ("f<(1>2)>::x", "f::x"),
        ("my_operator<int>", "my_operator"),
        ("mycrate::foo::<f32>", "mycrate::foo"),
    ] {
        assert_eq!(without_template_arguments(name), expected);
    }
}

#[test]
fn every_spelling_has_the_same_identifier() {
    for name in [
        "f",
        "f(int)",
        "f<int>",
        "f[abi:cxx11](int)",
        "void a::b::f<c::d, (e)1>(g::h*)",
        "(anonymous namespace)::f((anonymous namespace)::T)",
        "void a::(anonymous namespace)::f<(anonymous namespace)::T>()",
        "if_t<a, void>::type A<int>::f<int>(int) const",
        "mycrate::f::<f32>",
        "f<int>::operator()",
        "f(int)::{lambda(int)#1}::operator()(int) const",
        "typeinfo name for f(int)::'lambda'(int)",
    ] {
        assert_eq!(identifier(name), "f", "{name}");
    }
    assert_eq!(identifier("bool operator< <int>(A, A)"), "operator<");
    assert_eq!(identifier("operator new(unsigned long)"), "operator new");
}

#[test]
fn any_text_gives_a_part_of_itself() {
    let pieces = ["<", ">", "(", ")", "{", "}", "::", ":", " ", "operator", "é", "f", "->"];
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..5_000 {
        let name: String = (0..rng.usize(..10)).map(|_| rng.choice(pieces).unwrap()).collect();
        assert!(name.starts_with(without_parameters(&name)));
        assert!(name.ends_with(without_return_type(&name)));
        assert!(name.contains(identifier(&name)));
        assert!(without_template_arguments(&name).len() <= name.len());
    }
}
