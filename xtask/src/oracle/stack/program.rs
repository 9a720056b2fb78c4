//! Random OpenCL programs whose private arrays add up to about a given size.

/// Smaller arrays may be kept in registers or LDS, so they are never counted on.
const LEAST_BYTES: u64 = 8192;

pub(super) struct Program {
    /// The kernel first. A function calls only later ones.
    functions: Vec<Function>,
}

struct Function {
    attribute: &'static str,
    is_recursive: bool,
    /// Blocks that follow one another, so that their arrays may share space.
    scopes: Vec<Scope>,
}

struct Scope {
    /// The bytes of arrays that are indexed by a variable, and live across the calls.
    arrays: Vec<u64>,
    /// An array that a compiler may do without: its bytes and its use.
    decoy: (u64, &'static str),
    callees: Vec<usize>,
}

impl Program {
    pub(super) fn random(rng: &mut fastrand::Rng, bytes: u64) -> Self {
        let count = rng.usize(1..=6);
        let mut program =
            Self { functions: (0..count).map(|at| Function::random(rng, at, count)).collect() };
        let drawn = program.live_bytes();
        let scopes = program.functions.iter_mut().flat_map(|function| &mut function.scopes);
        for array in scopes.flat_map(|scope| &mut scope.arrays) {
            *array = (*array * bytes / drawn).max(LEAST_BYTES);
        }
        program
    }

    /// The most that the arrays hold at one time, which no compiler can go below.
    pub(super) fn live_bytes(&self) -> u64 {
        let mut below = vec![0; self.functions.len()];
        for (at, function) in self.functions.iter().enumerate().rev() {
            let live = |Scope { arrays, callees, .. }: &Scope| {
                arrays.iter().sum::<u64>() + callees.iter().map(|&to| below[to]).max().unwrap_or(0)
            };
            below[at] = function.scopes.iter().map(live).max().unwrap_or(0);
        }
        below[0]
    }

    pub(super) fn source(&self) -> String {
        let functions = self.functions.iter().enumerate().rev();
        functions.map(|(at, function)| function.source(at)).collect()
    }
}

impl Function {
    fn random(rng: &mut fastrand::Rng, at: usize, count: usize) -> Self {
        const DECOYS: [&str; 6] = [
            "",
            "d[3] = *p; *p = d[3];",
            "d[*p] = 1;",
            "if (0) { d[*p] = 1; *p = d[p[1]]; }",
            "*p = d[*p];",
            "char small[16]; small[*p] = 1; small[p[1]] = 2; *p = small[p[2]];",
        ];
        let attributes = ["", "__attribute__((noinline))", "__attribute__((always_inline))"];
        let (attribute, is_recursive) = (attributes[rng.usize(..3)], at > 0 && rng.u8(..10) == 0);
        let scopes = (0..rng.u8(1..=3)).map(|_| Scope {
            arrays: (0..rng.u8(1..=3)).map(|_| rng.u64(1..1000)).collect(),
            decoy: (rng.u64(4..3_000_000), DECOYS[rng.usize(..DECOYS.len())]),
            callees: (at + 1..count).filter(|_| rng.u8(..3) == 0).collect(),
        });
        Self { attribute, is_recursive, scopes: scopes.collect() }
    }

    fn source(&self, at: usize) -> String {
        let start = if at == 0 { "kernel".into() } else { format!("static {}", self.attribute) };
        let mut text = format!("{start} void f{at}(volatile global int *p) {{\n");
        for Scope { arrays, decoy: (bytes, usage), callees } in &self.scopes {
            text += &format!("  {{\n    char d[{bytes}]; {usage}\n");
            for (index, bytes) in arrays.iter().enumerate() {
                text +=
                    &format!("    char a{index}[{bytes}]; a{index}[*p] = *p; a{index}[*p] = 1;\n");
            }
            text.extend(callees.iter().map(|callee| format!("    if (*p) f{callee}(p);\n")));
            text.extend((0..arrays.len()).map(|index| format!("    *p = a{index}[*p];\n")));
            text += "  }\n";
        }
        if self.is_recursive {
            text += &format!("  if (*p) f{at}(p);\n  *p = 0;\n");
        }
        text + "}\n"
    }
}
