//! Respells a module in ways that LLVM's parser accepts and its printer never uses.

use fastrand::Rng;

use super::generate::chance;

/// Each is the usual spelling, then an odd one. Attribute groups from 7 on are never defined.
const SPELLINGS: [(&str, &str); 10] = [
    (" x ", "x "),
    (" x <", "x<"),
    (" = ", "="),
    (", align ", ",align "),
    ("addrspace(3)", "addrspace ( 03 )"),
    ("amdgpu_kernel ", "cc 91 "),
    ("ret void", "ret ; }\n void"),
    ("void @ext()", "void @\"\\65xt\"()"),
    ("() {", "() #7 {"),
    ("s.barrier()", "s.barrier() #8"),
];

/// Changes about a third of the places where an odd spelling fits.
pub(super) fn respell(module: &str, rng: &mut Rng) -> String {
    let mut text = String::new();
    for line in module.lines() {
        let mut line = line.to_owned();
        // The oracle itself reads the lines that define aliases, and `0x` would start a number.
        let is_free = !line.contains("alias void") && !line.contains("[0 x");
        for (usual, odd) in SPELLINGS {
            if chance(rng, 0.3) && is_free {
                line = line.replacen(usual, odd, 1);
            }
        }
        text += &line;
        text.push('\n');
    }
    text
}
