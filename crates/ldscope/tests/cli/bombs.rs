//! Inputs made to exhaust memory, time or the stack, run under a 2 GB cap.

// Elsewhere `ulimit -v` is missing or has no effect.
#![cfg(target_os = "linux")]

use std::fmt::Write;
use std::path::Path;

use crate::bad_files::{bundle, shell, thin_archive};
use crate::support::{Run, folder_with};

const DEPTH: usize = 100_000;

/// Each thread costs address space for its stack and arena, so their number is fixed. The cap on
/// processor time turns a hang into a failure.
fn capped(folder: &Path, input: &str, line: &str) -> Run {
    shell(folder, &format!(r#"ulimit -v 2097152; ulimit -t 120; {input} "$0" {line} --jobs 4"#))
}

#[track_caller]
fn assert_refused(files: &[(&str, impl AsRef<[u8]>)], line: &str, cause: &str) {
    let refused = capped(folder_with(files).path(), "", line);
    assert!(refused.status == 2 && refused.stdout.contains(cause), "{refused:?}");
}

/// A compressed bundle that really expands to this many gibibytes, in 32 KiB for each.
fn zeros(gibibytes: u64) -> Vec<u8> {
    let run_of_128_kib = |is_last| [2 | u8::from(is_last), 0, 0x10, 0];
    let blocks = (1..=gibibytes << 13).flat_map(|n| run_of_128_kib(n == gibibytes << 13));
    let frame: Vec<u8> = b"\x28\xb5\x2f\xfd\x00\x38".iter().copied().chain(blocks).collect();
    let fields = [32 + frame.len() as u64, gibibytes << 30, 0].map(u64::to_le_bytes);
    [b"CCOB\x03\x00\x01\x00", fields.as_flattened(), &frame].concat()
}

fn archive(member: &[u8]) -> Vec<u8> {
    let header = format!("!<arch>\n{:48}{:<10}`\n", "m/", member.len());
    [header.as_bytes(), member, &b"\n"[..member.len() % 2]].concat()
}

#[test]
fn a_decompression_bomb_is_refused() {
    for command in ["check", "link"] {
        let line = format!("{command} bomb");
        assert_refused(&[("bomb", zeros(4))], &line, "left under the cap");
        assert_refused(&[("bomb", zeros(1).repeat(50))], &line, "left under the cap");
        let padded = |bomb| [bomb, vec![0; 8 << 20]].concat();
        assert_refused(&[("bomb", padded(zeros(9)))], &line, "more than the cap of");
        assert_refused(&[("bomb", padded(zeros(4)))], &line, "more than there is memory for");
    }
}

#[test]
fn containers_nested_past_the_cap_are_refused() {
    let nested = (0..2_000).fold(b"core".to_vec(), |inner, _| archive(&inner));
    assert_refused(&[("a", nested)], "check a", "nested deeper than the cap of 16");
}

#[test]
fn a_thin_archive_cannot_lead_back_to_itself() {
    let thin = thin_archive("a", 50).into_bytes();
    assert_refused(&[("a", &thin)], "check a", "a thin archive cannot hold another");
    assert_refused(&[("a", bundle("gfx90a", &thin))], "check a", "cannot be inside another file");
}

#[test]
fn host_ir_cannot_embed_itself_without_end() {
    let embed = |inner: String| {
        let text = inner.replace('\\', r"\5C").replace('"', r"\22");
        format!("@llvm.embedded.object = constant [{} x i8] c\"{text}\"", inner.len())
    };
    let nested = (0..300).fold("x".to_owned(), |inner, _| embed(inner));
    assert_refused(&[("a", nested)], "check a", "has lost its magic");
}

#[test]
fn an_endless_pipe_is_refused() {
    let refused = capped(Path::new("."), "cat /dev/zero |", "check -");
    assert!(refused.status == 2 && refused.stdout.contains("less than 512 MiB"), "{refused:?}");
}

#[test]
fn a_file_too_large_to_map_is_refused() {
    let folder = folder_with(&[("a", "")]);
    std::fs::File::create(folder.path().join("a")).unwrap().set_len(3 << 30).unwrap();
    for (line, cause) in [("check a", "cannot allocate memory"), ("link @a", "cannot read a")] {
        let refused = capped(folder.path(), "", line);
        assert!(refused.status == 2 && refused.stdout.contains(cause), "{refused:?}");
    }
}

#[test]
fn response_files_are_capped() {
    assert_refused(&[("r", "@r")], "link @r", "without end");
    assert_refused(&[("r", "a\n".repeat(50 << 20))], "link @r", "more than 2000000 arguments");
    assert_refused(&[("r", vec![b'a'; 129 << 20])], "link @r", "may hold 128 MiB in all");
}

/// A module whose kernel `k` runs `instruction`, and so should need the 70,000 bytes of `@v`.
#[track_caller]
fn assert_found(variable_type: &str, instruction: &str, rest: &str) {
    let module = format!(
        "@v = internal addrspace(3) global {variable_type} poison
         define amdgpu_kernel void @k() \"target-cpu\"=\"gfx90a\" {{\n{instruction}\nret void\n}}
         {rest}"
    );
    let folder = folder_with(&[("k.ll", module)]);
    for (line, status) in [("check k.ll", 1), ("link k.ll", 1), ("report k.ll --kernel k", 0)] {
        let run = capped(folder.path(), "", line);
        assert!(run.status == status && run.stdout.contains("70,000"), "{line}: {run:?}");
        assert!(run.stdout.len() < 5_000, "{line} prints {} bytes", run.stdout.len());
    }
}

const BYTES: &str = "[70000 x i8]";
const STORE: &str = "store i8 0, ptr addrspace(3) @v";

fn chain(link: impl Fn(usize, usize) -> String) -> String {
    (0..DEPTH).fold(String::new(), |mut text, n| {
        writeln!(text, "{}", link(n, n + 1)).unwrap();
        text
    })
}

fn nest(open: &str, core: &str, close: &str) -> String {
    [&open.repeat(DEPTH), core, &close.repeat(DEPTH)].concat()
}

#[test]
fn a_deep_call_chain_is_followed() {
    let function = |n, body: &str| format!("define void @f{n}() {{\n{body}\nret void\n}}");
    let calls = chain(|n, next| function(n, &format!("call void @f{next}()")));
    assert_found(BYTES, "call void @f0()", &(calls + &function(DEPTH, STORE)));
}

#[test]
fn deep_types_are_measured() {
    assert_found(&nest("[1 x {", BYTES, "}]"), STORE, "");
    let named = chain(|n, next| format!("%t{n} = type {{ %t{next} }}"));
    assert_found("%t0", STORE, &format!("{named}%t{DEPTH} = type {{ {BYTES} }}"));
}

#[test]
fn deep_constants_and_metadata_are_read() {
    let address = nest("getelementptr (i8, ptr addrspace(3) ", "@v", ")");
    let metadata = format!("!0 = {}", nest("!{", "", "}"));
    assert_found(BYTES, &STORE.replace("@v", &address), &metadata);
}
