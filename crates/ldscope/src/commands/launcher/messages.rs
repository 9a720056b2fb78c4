//! Picks out of a toolchain's output what it says about limits, device links and versions.

use diag_render::Location;
use gpu_targets::TargetId;

use crate::commands::toolchain_text::{Fields, Message, MessageTable, failed_target, unwrapped};
use crate::rule::Rule;
use crate::rules::{
    OVER_LIMIT, STACK_OVER_LIMIT, UNDEFINED_SYMBOL, UNLINKED_CODE, UNSUPPORTED_FEATURE,
};

/// How drivers say that a link for the GPU failed. A host link is a "linker command".
const DEVICE_LINK_FAILED: [&str; 5] = [
    "amdgcn-link command failed",
    "ld.lld command failed",
    "clang-linker-wrapper: error: 'clang",
    "clang-linker-wrapper: error: failed to link",
    "error: linking with `",
];

/// All that matters to us in a command's output.
#[derive(Debug, Default)]
pub(super) struct Transcript {
    pub(super) overflows: Vec<Overflow>,
    pub(super) stacks: Vec<Overflow>,
    /// The code generator's other messages.
    pub(super) complaints: Vec<Complaint>,
    /// What stopped the build before or after code generation.
    pub(super) refusals: Vec<Complaint>,
    /// The symbols that lld missed, as it names them.
    pub(super) undefined: Vec<String>,
    pub(super) device_link_failed: bool,
    /// The target that clang was compiling for when it gave up.
    pub(super) target: Option<String>,
    /// Another ldscope, inside the command, has spoken.
    pub(super) is_already_explained: bool,
}

/// `local memory (73728) exceeds limit (65536) in function 'k'`, or the same of a stack.
#[derive(Debug, PartialEq)]
pub(super) struct Overflow {
    /// Mangled in lld's words, and demangled in clang's.
    pub(super) kernel: String,
    pub(super) bytes: u64,
    pub(super) limit: u64,
    pub(super) complaint: Complaint,
}

/// One message of the toolchain.
#[derive(Debug, PartialEq)]
pub(super) struct Complaint {
    pub(super) rule: &'static str,
    pub(super) message: Message,
    pub(super) fields: Fields,
    pub(super) text: String,
    pub(super) location: Option<Location>,
}

impl Transcript {
    pub(super) fn read(printed: &[u8], rules: &[Rule]) -> Self {
        let mut transcript = Self::default();
        if printed.is_empty() {
            return transcript;
        }
        let (plain, table) =
            (anstream::adapter::strip_bytes(printed).into_vec(), MessageTable::new(rules));
        let lines: Vec<_> = plain.split(|&byte| byte == b'\n').collect();
        for first in 0..lines.len() {
            let line = String::from_utf8_lossy(&unwrapped(&lines[first..])).trim_end().to_owned();
            transcript.is_already_explained |= is_ours(line.trim_start(), rules);
            transcript.add(&line, &table);
        }
        transcript
    }

    pub(super) fn blames_code_generator(&self) -> bool {
        !self.overflows.is_empty() || !self.stacks.is_empty() || !self.complaints.is_empty()
    }

    pub(super) fn failed_target(&self) -> Option<TargetId> {
        self.target.as_ref()?.parse().ok()
    }

    pub(super) fn has(&self, code: &str) -> bool {
        self.complaints.iter().chain(&self.refusals).any(|complaint| complaint.rule == code)
    }

    fn add(&mut self, line: &str, table: &MessageTable) {
        self.target = self.target.take().or(failed_target(line).map(str::to_owned));
        // GNU ld does not call its errors so.
        let of_gnu_ld = || line.find("undefined reference to").filter(|_| !is_quoted(line));
        let Some(start) = text_start(line).or_else(of_gnu_ld) else { return };
        let text = &line[start..];
        self.device_link_failed |= DEVICE_LINK_FAILED.iter().any(|words| line.contains(words));
        let Some((message @ &Message { rule: Some(rule), kind, .. }, fields)) = table.find(line)
        else {
            return;
        };
        let complaint = |text: &str| Complaint {
            rule,
            message: message.clone(),
            fields: fields.clone(),
            text: text.into(),
            location: location(line),
        };
        let opening =
            ["local memory (", "stack frame size ("].iter().find_map(|own| text.find(own));
        match (opening, &fields) {
            _ if rule == UNDEFINED_SYMBOL => self.undefined.extend(fields.name),
            _ if rule == UNLINKED_CODE && self.has(rule) => {}
            _ if !kind.is_from_code_generator => {
                let is_refusal = kind.stops_build || rule == UNSUPPORTED_FEATURE;
                self.refusals.extend(is_refusal.then(|| complaint(text)));
            }
            (
                Some(at),
                &Fields { name: Some(ref kernel), bytes: Some(bytes), limit: Some(limit), .. },
            ) if bytes > limit => {
                let complaint = complaint(&text[at..=at + text[at..].rfind('\'').unwrap_or(0)]);
                let list = if rule == OVER_LIMIT { &mut self.overflows } else { &mut self.stacks };
                list.push(Overflow { kernel: kernel.clone(), bytes, limit, complaint });
            }
            _ if rule == OVER_LIMIT || rule == STACK_OVER_LIMIT => {}
            _ => self.complaints.push(complaint(text)),
        }
    }
}

fn is_quoted(line: &str) -> bool {
    line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|')
}

/// Where a message's text starts. Quoted source, which could say anything, has none.
fn text_start(line: &str) -> Option<usize> {
    let ends =
        ["error:", "warning:", "LLVM ERROR:"].map(|mark| Some(line.find(mark)? + mark.len()));
    let end = ends.into_iter().flatten().min().filter(|_| !is_quoted(line))?;
    Some(line.len() - line[end..].trim_start().len())
}

/// clang puts `k.hip:4:17: ` first, and lld after its own name and `error: `.
fn location(line: &str) -> Option<Location> {
    line.split(": ").take(3).find_map(|part| {
        let (rest, column) = part.rsplit_once(':')?;
        let (file, row) = rest.rsplit_once(':').filter(|(file, _)| *file != "<unknown>")?;
        Some(Location::new(file, row.parse().ok()?, column.parse().ok()?))
    })
}

/// Whether a line of one of our formats carries a rule's code.
fn is_ours(line: &str, rules: &[Rule]) -> bool {
    let human = || line.strip_prefix("error[").or(line.strip_prefix("warning["))?.split(']').next();
    let short = || line.strip_suffix(']')?.rsplit('[').next();
    let json = || {
        line.split_once("\"code\": \"").or(line.split_once("\"ruleId\": \""))?.1.split('"').next()
    };
    let code = human().or_else(short).or_else(json);
    code.is_some_and(|code| rules.iter().any(|rule| rule.code() == code))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(printed: &[u8]) -> Transcript {
        Transcript::read(printed, Rule::built_in())
    }

    const WRAPPED: &str = "\x1b[1mgemm.hip:1:43: \x1b[0m\x1b[0;1;31merror: \x1b[0m\x1b[1mlocal memory (66568) exceeds\n      \
        limit (65536) in 'void tile_mul<double,\n      64>(double*)'\x1b[0m\n    \
        1 | template <class T> // error: anonymous kernels cannot use LDS\n      |    ^\n\
        1 error generated when compiling for gfx942.\n";

    #[test]
    fn clang_on_a_narrow_terminal() {
        let messages = read(WRAPPED.as_bytes());
        let [overflow] = &messages.overflows[..] else { panic!("{messages:?}") };
        assert_eq!((overflow.bytes, overflow.limit), (66_568, 65_536));
        assert_eq!(overflow.kernel, "void tile_mul<double, 64>(double*)");
        assert_eq!(overflow.complaint.location, Some(Location::new("gemm.hip", 1, 43)));
        assert_eq!((messages.target.as_deref(), messages.complaints.len()), (Some("gfx942"), 0));
    }

    #[test]
    fn lld_under_a_driver() {
        let messages = read(
            b"lld: error: main.hip:4:0: local memory (73728) exceeds limit (65536) in function '_Z1kv'\n\
              lld: error: undefined hidden symbol: f(int)\n\
              clang++: error: amdgcn-link command failed with exit code 1\n",
        );
        assert_eq!(messages.overflows[0].kernel, "_Z1kv");
        assert_eq!(messages.overflows[0].complaint.location, Some(Location::new("main.hip", 4, 0)));
        assert_eq!(messages.undefined, ["f(int)"]);
        assert!(messages.device_link_failed);
    }

    #[test]
    fn a_host_link_is_not_a_device_link() {
        let messages = read(
            b"ld.lld: error: undefined symbol: f\nclang: error: linker command failed with exit code 1\n",
        );
        assert!(!messages.device_link_failed && !messages.blames_code_generator());
    }

    #[test]
    fn damaged_output_is_no_trouble() {
        let mut random = fastrand::Rng::with_seed(4);
        let name_end = WRAPPED.find("*)'").unwrap() + 2;
        for length in 0..WRAPPED.len() {
            let cut = read(&WRAPPED.as_bytes()[..length]);
            assert_eq!(cut.overflows.len(), usize::from(length > name_end), "{length}");
            let mut damaged = WRAPPED.as_bytes().to_vec();
            damaged[length] = random.u8(..);
            assert!(read(&damaged).complaints.is_empty() || length > name_end, "{length}");
        }
    }
}
