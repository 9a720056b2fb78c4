//! The symbols of functions' static variables.

/// Clang 22 moves the body of an OpenCL kernel into a function named with this prefix.
pub(super) const OPENCL_BODY_PREFIX: &[u8] = b"__clang_ocl_kern_imp_";

/// What clang calls a function's static variable in C and OpenCL C. LLVM numbers later ones of the
/// same name across the module, so their number is a guess.
pub(super) fn c_symbol(function: &[u8], name: &str, occurrence: usize) -> Vec<u8> {
    let function = function.strip_prefix(OPENCL_BODY_PREFIX).unwrap_or(function);
    let number = if occurrence == 0 { String::new() } else { format!(".{occurrence}") };
    [function, format!(".{name}{number}").as_bytes()].concat()
}

/// The Itanium mangling of a function's `occurrence`th static variable called `name`.
pub(super) fn cpp_symbol(function: &[u8], name: &str, occurrence: usize) -> Vec<u8> {
    let encoding = match function.strip_prefix(b"_Z") {
        Some(encoding) => encoding.to_vec(),
        None => [function.len().to_string().as_bytes(), function].concat(),
    };
    let discriminator = match occurrence {
        0 => String::new(),
        1..=10 => format!("_{}", occurrence - 1),
        _ => format!("__{}_", occurrence - 1),
    };
    [b"_ZZ", &encoding[..], format!("E{}{name}{discriminator}", name.len()).as_bytes()].concat()
}

/// The reverse of [`cpp_symbol`]: the function's symbol and the variable's name.
pub(super) fn split_cpp_symbol(symbol: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let rest = symbol.strip_prefix(b"_ZZ")?;
    memchr::memrchr_iter(b'E', rest).find_map(|at| {
        let (name, _) = length_prefixed(&rest[at + 1..])
            .filter(|(_, after)| matches!(after, [] | [b'_', b'0'..=b'9']))?;
        let function = match length_prefixed(&rest[..at]) {
            Some((unmangled, [])) => unmangled.to_vec(),
            _ => [b"_Z", &rest[..at]].concat(),
        };
        Some((function, name))
    })
}

fn length_prefixed(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (digits, rest) =
        text.split_at(text.iter().take(8).position(|byte| !byte.is_ascii_digit())?);
    rest.split_at_checked(str::from_utf8(digits).ok()?.parse().ok()?)
}
