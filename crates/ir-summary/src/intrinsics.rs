//! Which intrinsics LLVM marks `nocallback`, whatever a module says of them.

/// Whether the function `name` is `nocallback`, given whether the module's attributes say so.
pub(crate) fn no_callback(name: &[u8], written: bool) -> bool {
    let exceptions: [&[u8]; 4] =
        [b"llvm.trap", b"llvm.debugtrap", b"llvm.ubsantrap", b"llvm.amdgcn.s.sleep.var"];
    if name.starts_with(b"llvm.") { !exceptions.contains(&name) } else { written }
}
