//! Seeded random programs that exercise the lowering, as one module or several.

use fastrand::Rng;
use lds_lowering_analysis::Strategy;

use super::case::{Case, STRATEGIES, Tool};
use super::spelling::respell;
use super::write::ModuleWriter;

pub(super) const HEADER: &str = "target datalayout = \"e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64\
    -p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512\
    -v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7\"\ntarget triple = \"amdgcn-amd-amdhsa\"\n";

pub(super) const HSA: &str = "amdgcn-amd-amdhsa";

const SCALARS: &str = "i1;i8;i8;i8;i16;i24;i32;i32;i64;i128;half;float;double;ptr;ptr addrspace(3);\
    <2 x i8>;<3 x i8>;<3 x i16>;<2 x float>;<3 x float>;<4 x i32>;<5 x i32>;<8 x float>;<16 x i32>";

/// A name, and the one module that may define it strongly.
pub(super) struct Symbol {
    pub(super) name: String,
    pub(super) home: usize,
}

/// What the modules of one program agree on.
pub(super) struct Plan {
    pub(super) tool: Tool,
    pub(super) major: u32,
    pub(super) kernels: Vec<Symbol>,
    pub(super) helpers: Vec<Symbol>,
    pub(super) statics: Vec<Symbol>,
    pub(super) dynamics: Vec<Symbol>,
    /// Types to use often, so that sizes tie.
    pub(super) common_types: Vec<String>,
    /// The chances of an absolute variable, an unknown call, a taken address and forced inlining.
    pub(super) absolute: f64,
    pub(super) unknown: f64,
    pub(super) taken: f64,
    pub(super) inlined: f64,
    /// The chance that a kernel has `sanitize_address`; above 0, the module is instrumented.
    pub(super) sanitized: f64,
    pub(super) triple: &'static str,
    /// The most calls that a kernel makes.
    pub(super) calls: usize,
}

/// The case of this seed: under every strategy for `opt`, else under one.
pub(super) fn generate(seed: u64, tool: Tool, major: u32) -> Case {
    let rng = &mut Rng::with_seed(seed);
    let modules = if tool.links() { rng.usize(2..=4) } else { 1 };
    let has_object = tool.links() && chance(rng, 0.3);
    let counts =
        [rng.usize(1..=6), rng.usize(0..=9), rng.usize(1..=12), pick(rng, &[0, 0, 0, 1, 2, 3])];
    let common_types = if chance(rng, 0.4) { 2 } else { 0 };
    let is_sanitized = tool == Tool::Llc && major >= 22 && chance(rng, 0.2);
    let plan = Plan {
        tool,
        major,
        kernels: symbols(rng, "k", counts[0], modules),
        helpers: symbols(rng, "f", counts[1], modules + usize::from(has_object)),
        statics: symbols(rng, "v", counts[2], modules),
        dynamics: symbols(rng, "d", counts[3], modules),
        common_types: (0..common_types).map(|_| random_type(rng, 0)).collect(),
        absolute: if !tool.links() && chance(rng, 0.04) { pick(rng, &[0.15, 1.0]) } else { 0.0 },
        unknown: pick(rng, &[0.0, 0.0, 0.1, 0.3]),
        taken: pick(rng, &[0.0, 0.1, 0.3]),
        inlined: if tool == Tool::Llc { pick(rng, &[0.0, 0.0, 0.2, 0.5]) } else { 0.0 },
        sanitized: if is_sanitized { pick(rng, &[0.3, 1.0]) } else { 0.0 },
        triple: if tool == Tool::Llc && !is_sanitized && chance(rng, 0.25) {
            pick(rng, &["amdgcn-mesa-mesa3d", "amdgcn--", "amdgcn", "amdgcn-amd-amdpal"])
        } else {
            HSA
        },
        calls: rng.usize(1..=3),
    };
    let is_respelt = chance(rng, 0.25);
    let write = |index, rng: &mut Rng| {
        let module = ModuleWriter::write(&plan, index, rng);
        if is_respelt { respell(&module, rng) } else { module }
    };
    let strategies = match tool {
        Tool::Opt => STRATEGIES.map(|(_, strategy)| strategy).to_vec(),
        _ if rng.bool() => vec![Strategy::default_for(Some(major))],
        _ => vec![pick(rng, &STRATEGIES).1],
    };
    Case {
        name: format!("seed-{seed}"),
        tool,
        major,
        strategies,
        modules: (0..modules).map(|index| write(index, rng)).collect(),
        object: has_object.then(|| object(&plan, modules, rng)),
    }
}

/// Defines the helpers whose home it is, and calls some of the others.
fn object(plan: &Plan, index: usize, rng: &mut Rng) -> String {
    let (mut text, mut calls) = (HEADER.to_owned(), String::new());
    for Symbol { name, home } in &plan.helpers {
        if *home == index {
            text += &format!("define void @{name}() {{\n  ret void\n}}\n");
        } else if chance(rng, 0.3) {
            text += &format!("declare void @{name}()\n");
            calls += &format!("  call void @{name}()\n");
        }
    }
    text + &format!("define void @from_object() {{\n{calls}  ret void\n}}\n")
}

/// Names whose byte order differs from their natural order.
fn symbols(rng: &mut Rng, stem: &str, count: usize, homes: usize) -> Vec<Symbol> {
    let suffixes = ["", "1", "2", "10", "A", "a", "_b", ".c", "z"];
    let mut names: Vec<_> = ["", "_", "Z"]
        .iter()
        .flat_map(|start| suffixes.map(|end| format!("{start}{stem}{end}")))
        .collect();
    rng.shuffle(&mut names);
    names.into_iter().take(count).map(|name| Symbol { name, home: rng.usize(..homes) }).collect()
}

pub(super) fn random_type(rng: &mut Rng, depth: u32) -> String {
    let kind = rng.f64();
    if depth > 1 || kind < 0.35 {
        pick(rng, &SCALARS.split(';').collect::<Vec<_>>()).to_owned()
    } else if kind < 0.55 {
        format!("[{} x i8]", pick(rng, &[1, 2, 3, 5, 6, 7, 9, 12, 13, 16, 17, 24, 33, 100]))
    } else if kind < 0.8 {
        format!("[{} x {}]", pick(rng, &[1, 2, 3, 4, 5, 8]), random_type(rng, depth + 1))
    } else {
        let fields: Vec<_> = (0..rng.usize(1..=3)).map(|_| random_type(rng, depth + 1)).collect();
        let body = format!("{{ {} }}", fields.join(", "));
        if chance(rng, 0.25) { format!("<{body}>") } else { body }
    }
}

pub(super) fn chance(rng: &mut Rng, probability: f64) -> bool {
    rng.f64() < probability
}

pub(super) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
