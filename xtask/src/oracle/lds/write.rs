//! Writes one module of a random program as text IR.

use fastrand::Rng;

use super::case::Tool;
use super::generate::{HEADER, HSA, Plan, Symbol, chance, pick, random_type};

const LDS: &str = "ptr addrspace(3)";
const SINK: &str = "ptr addrspace(1) @sink";

/// An intrinsic that LLVM reads as an `atomicrmw`.
pub(super) const UPGRADED: &str = "llvm.amdgcn.atomic.inc.i32.p1";
const HANDLES: &str = ".amdgpu.kernel.runtime.handle";

const DECLARATIONS: &str = "\
@sink = weak addrspace(1) global ptr null
declare void @ext()
declare void @ext.leaf() nocallback
declare void @ext.takes(ptr addrspace(3)) nocallback
declare !callback !2 void @ext.broker(ptr) nocallback
declare void @llvm.amdgcn.s.barrier()
declare void @llvm.amdgcn.s.sleep(i32)
declare void @llvm.debugtrap()
declare void @llvm.donothing()
!0 = !{i32 0, i32 1}
!1 = !{}
!2 = !{!3}
!3 = !{i64 0, i1 false}
";

pub(super) struct ModuleWriter<'a> {
    plan: &'a Plan,
    index: usize,
    rng: &'a mut Rng,
    lines: Vec<String>,
    /// The LDS that code may use, each with the name that its marker gives it.
    lds: Vec<(&'a str, String)>,
    /// What code may call, each with its arguments.
    callees: Vec<(&'a str, &'static str)>,
}

impl<'a> ModuleWriter<'a> {
    pub(super) fn write(plan: &'a Plan, index: usize, rng: &'a mut Rng) -> String {
        let header = HEADER.replace(HSA, plan.triple);
        let lines = vec![format!("source_filename = \"{index}.ll\"\n{header}{DECLARATIONS}")];
        let mut writer = Self { plan, index, rng, lines, lds: Vec::new(), callees: Vec::new() };
        plan.statics.iter().for_each(|variable| writer.static_variable(variable));
        plan.dynamics.iter().for_each(|variable| writer.dynamic_variable(variable));

        let mut functions: Vec<_> =
            plan.helpers.iter().filter_map(|helper| writer.helper_head(helper)).collect();
        for Symbol { name, .. } in plan.kernels.iter().filter(|kernel| kernel.home == index) {
            functions.push((writer.kernel_head(name), plan.calls));
        }
        functions.extend(writer.graphics_heads());
        writer.other_globals();
        writer.exported_initializer();
        writer.module_flags();
        writer.rng.shuffle(&mut functions);
        for (head, calls) in functions {
            let body = if calls == 0 { writer.uses_of_lds() } else { writer.body(calls) };
            writer.define(&head, &body);
        }
        if matches!(plan.tool, Tool::Opt | Tool::Link) {
            let probe = |(name, label): &(&str, String)| {
                format!("store volatile i8 0, {LDS} @{name}, !at.{label} !1")
            };
            let body: Vec<_> = writer.lds.iter().map(probe).collect();
            writer.define(&format!("void @probe{index}()"), &body);
        }
        writer.lines.join("\n") + "\n"
    }

    fn kernel_head(&mut self, name: &str) -> String {
        // A hidden kernel is lowered but not emitted, and so has offsets but no frame.
        let hidden = if self.plan.tool == Tool::Link { "" } else { "hidden " };
        let style = pick(self.rng, &["", "", "", "protected ", "protected ", hidden]);
        let is_internal = self.plan.major >= 22 && self.rare(0.15);
        let style = if is_internal { "internal " } else { style };
        let mut head = format!("{style}amdgpu_kernel void @{name}()");
        if self.chance(self.plan.sanitized) {
            head += " sanitize_address";
        }
        if is_internal && self.chance(0.7) {
            let section = pick(self.rng, &[HANDLES, HANDLES, ".other"]);
            self.lines.push(format!(
                "@{name}.handle = internal addrspace(1) constant i64 0, section \"{section}\""
            ));
            head += &format!(" !associated !{{ptr addrspace(1) @{name}.handle}}");
        }
        head
    }

    /// Shaders and the functions of their kind, which HSA refuses. Each makes no call.
    fn graphics_heads(&mut self) -> Vec<(String, usize)> {
        let heads = ["amdgpu_cs void @shader()", "amdgpu_gfx void @callable()"];
        let is_allowed = self.plan.triple != HSA && self.plan.major >= 22;
        let heads = heads.into_iter().filter(|_| is_allowed && self.chance(0.5));
        heads.map(|head| (head.to_owned(), 0)).collect()
    }

    fn exported_initializer(&mut self) {
        if self.plan.tool == Tool::Llc && self.plan.major >= 19 && self.chance(0.05) {
            let variable = &self.plan.statics[self.rng.usize(..self.plan.statics.len())].name;
            let ty = pick(self.rng, &["ptr", "ptr addrspace(1)", "ptr addrspace(4)"]);
            let linkage = pick(self.rng, &["", "hidden ", "weak "]);
            self.lines.push(format!(
                "@where = {linkage}addrspace(1) global {ty} addrspacecast ({LDS} @{variable} to {ty})"
            ));
        }
    }

    fn module_flags(&mut self) {
        if self.plan.sanitized > 0.0 {
            self.lines.push("!llvm.module.flags = !{!4}".to_owned());
            self.lines.push("!4 = !{i32 4, !\"nosanitize_address\", i32 1}".to_owned());
        }
    }

    fn static_variable(&mut self, Symbol { name, home }: &'a Symbol) {
        let links = self.plan.tool.links();
        let ty = match self.rng.choice(&self.plan.common_types) {
            Some(common) if self.chance(0.8) => common.clone(),
            _ => random_type(self.rng, 0),
        };
        let linkage = if *home == self.index {
            pick(self.rng, &["", "hidden ", "internal ", "internal unnamed_addr ", "linkonce_odr "])
        } else {
            pick(self.rng, &["internal ", "internal ", "weak ", "weak hidden ", "linkonce_odr "])
        };
        let is_declared = self.chance(0.05) && !links;
        let definition = if is_declared {
            format!("external addrspace(3) global {ty}")
        } else if self.rare(0.02) {
            format!("{linkage}addrspace(3) constant {ty} undef")
        } else if self.rare(0.02) {
            format!("{linkage}addrspace(3) global {ty} zeroinitializer")
        } else {
            format!("{linkage}addrspace(3) global {ty} {}", pick(self.rng, &["undef", "poison"]))
        };
        let align = self.align(&[1, 1, 2, 4, 4, 8, 16, 32, 64]);
        let address = if self.chance(self.plan.absolute) { ", !absolute_symbol !0" } else { "" };
        self.lines.push(format!("@{name} = {definition}{align}{address}"));
        let is_own = links && linkage.starts_with("internal");
        self.lds.push((name, if is_own { format!("{}.{name}", self.index) } else { name.clone() }));
    }

    fn dynamic_variable(&mut self, Symbol { name, .. }: &'a Symbol) {
        let element = pick(self.rng, &["i8", "i32", "{ i16 }", "<4 x i32>"]);
        let definition = if self.rare(0.1) {
            format!("addrspace(3) global [0 x {element}] undef")
        } else {
            format!("external addrspace(3) global [0 x {element}]")
        };
        let align = self.align(&[1, 4, 8, 16, 128]);
        self.lines.push(format!("@{name} = {definition}{align}"));
        self.lds.push((name, name.clone()));
    }

    fn align(&mut self, choices: &[u32]) -> String {
        if self.chance(0.25) {
            String::new()
        } else {
            format!(", align {}", pick(self.rng, choices))
        }
    }

    /// Declares a helper, or returns the head of its definition and how many calls it may make.
    fn helper_head(&mut self, Symbol { name, home }: &'a Symbol) -> Option<(String, usize)> {
        let is_home = *home == self.index;
        if !is_home && self.chance(0.6) {
            let (parameters, arguments) =
                if self.chance(0.05) { ("i32", "i32 0") } else { ("", "") };
            let style =
                if self.chance(0.1) { pick(self.rng, &["hidden ", "extern_weak "]) } else { "" };
            self.lines.push(format!("declare {style}void @{name}({parameters})"));
            self.callees.push((name, arguments));
            return None;
        }
        self.callees.push((name, ""));
        let linkage = if is_home {
            pick(self.rng, &["", "", "hidden ", "internal ", "weak ", "linkonce_odr "])
        } else {
            pick(self.rng, &["internal ", "weak ", "weak hidden ", "linkonce hidden "])
        };
        // Before 20 the back end crashes on an internal function that only dead code calls.
        let is_risky =
            self.plan.tool != Tool::Opt && self.plan.major < 20 && linkage == "internal ";
        let substitute = if is_home { "" } else { "weak " };
        let mut head = format!("{}void @{name}()", if is_risky { substitute } else { linkage });
        if self.chance(self.plan.inlined) {
            head += " alwaysinline";
        }
        if self.plan.tool.links() && linkage.starts_with("linkonce ") {
            self.lines.push(format!("${name} = comdat any"));
            head += " comdat";
        }
        Some((head, (self.plan.calls - 1).max(1)))
    }

    fn other_globals(&mut self) {
        let variable = &self.plan.statics[self.rng.usize(..self.plan.statics.len())].name;
        if self.rare(0.1) {
            self.lines.push(format!("@holder = addrspace(1) global {LDS} @{variable}"));
        }
        if self.rare(0.1) {
            self.lines.push(format!("@lds.alias = alias i8, {LDS} @aliased"));
            self.lines.push("@aliased = addrspace(3) global i32 poison".to_owned());
            self.lds.extend(["lds.alias", "aliased"].map(|name| (name, name.to_owned())));
        }
        // Only LLVM 22 has a pass that `opt` can run to take barriers out of LDS.
        if self.plan.tool == Tool::Opt && self.plan.major >= 22 && self.chance(0.03) {
            let ty = "[2 x target(\"amdgcn.named.barrier\", 0)]";
            self.lines.push(format!("@barrier = internal addrspace(3) global {ty} poison"));
            self.lds.push(("barrier", "barrier".to_owned()));
        }
        let mut used = Vec::new();
        if self.chance(0.2) {
            used.push(format!("ptr addrspacecast ({LDS} @{variable} to ptr)"));
        }
        used.extend(self.helper(0.2).map(|helper| format!("ptr @{helper}")));
        if !used.is_empty() {
            self.lines.push(format!(
                "@llvm.{}used = appending global [{} x ptr] [{}], section \"llvm.metadata\"",
                pick(self.rng, &["", "compiler."]),
                used.len(),
                used.join(", ")
            ));
        }
        if let Some(helper) = self.helper(0.25) {
            let (index, style) = (self.index, pick(self.rng, &["", "hidden "]));
            self.lines.push(format!(
                "@vtable{index} = {style}addrspace(1) global [1 x ptr] [ptr @{helper}]"
            ));
        }
        if self.plan.tool.links() {
            return;
        }
        if let Some(helper) = self.helper(0.1) {
            let linkage = pick(self.rng, &["", "internal "]);
            self.lines.push(format!("@fn.alias = {linkage}alias void (), ptr @{helper}"));
            self.callees.push(("fn.alias", ""));
        }
        if let Some(helper) = self.helper(0.1) {
            let (list, ty) = (pick(self.rng, &["ctors", "dtors"]), "{ i32, ptr, ptr }");
            self.lines.push(format!(
                "@llvm.global_{list} = appending global [1 x {ty}] [{ty} {{ i32 1, ptr @{helper}, ptr null }}]"
            ));
        }
    }

    fn uses_of_lds(&mut self) -> Vec<String> {
        (0..self.rng.usize(0..=3)).map(|number| self.use_of_lds(number)).collect()
    }

    fn body(&mut self, calls: usize) -> Vec<String> {
        let mut body = self.uses_of_lds();
        for _ in 0..self.rng.usize(0..=calls) {
            let callee = self.rng.choice(&self.callees);
            body.extend(callee.map(|(name, arguments)| format!("call void @{name}({arguments})")));
        }
        let Plan { unknown, taken, tool, .. } = *self.plan;
        body.extend(self.helper(taken).map(|name| format!("store volatile ptr @{name}, {SINK}")));
        body.extend(self.helper(0.02).map(|name| format!("call void @ext.broker(ptr @{name})")));
        if !tool.links() {
            body.extend(self.helper(0.03).map(|name| format!("call void @{name}(i32 0)")));
        }
        let through_pointer = format!("%fp = load volatile ptr, {SINK}\n  call void %fp()");
        let upgraded = format!("call i32 @{UPGRADED}({SINK}, i32 1, i32 0, i32 0, i1 false)");
        let others = [
            (if self.plan.major >= 22 { 0.04 } else { 0.0 }, upgraded.as_str()),
            (unknown, through_pointer.as_str()),
            (unknown / 2.0, "call void @ext()"),
            (0.08, "call void @ext.leaf()"),
            (0.1, "call void @llvm.amdgcn.s.barrier()"),
            (0.05, "call void @llvm.amdgcn.s.sleep(i32 1)"),
            (0.02, "call void @llvm.debugtrap()"),
            (0.04, "call void asm sideeffect \"s_nop 0\", \"\"()"),
        ];
        body.extend(
            others.iter().filter(|other| self.chance(other.0)).map(|other| other.1.to_owned()),
        );
        self.rng.shuffle(&mut body);
        body
    }

    /// `number` keeps the names within one function apart.
    fn use_of_lds(&mut self, number: usize) -> String {
        let (name, label) = &self.lds[self.rng.usize(..self.lds.len())];
        let (pointer, marker) = (format!("{LDS} @{name}"), format!(", !at.{label} !1"));
        let element = format!("{LDS} getelementptr (i8, {pointer}, i32 1)");
        // The last three leave nothing for the back end to see.
        let forms = if self.plan.tool == Tool::Opt { 19 } else { 16 };
        match self.rng.u32(..forms) {
            0..=4 => format!("store volatile i8 1, {pointer}{marker}"),
            5..=6 => format!("store volatile i8 2, {element}{marker}"),
            7..=8 => format!("store volatile i8 3, ptr addrspacecast ({element} to ptr){marker}"),
            9..=10 => format!(
                "store volatile i32 add (i32 ptrtoint ({pointer} to i32), i32 4), {SINK}{marker}"
            ),
            11..=13 => format!("store volatile {pointer}, {SINK}{marker}"),
            // LLVM 16 overlooks a use inside an aggregate, which a summary cannot tell apart.
            14 if self.plan.major <= 16 => format!("store volatile {element}, {SINK}{marker}"),
            14 => format!("store volatile {{ i32, {LDS} }} {{ i32 0, {pointer} }}, {SINK}{marker}"),
            15 => format!("call void @ext.takes({pointer}){marker}"),
            16 => format!("call void @llvm.donothing() [ \"kept\"({pointer}) ]{marker}"),
            17 => format!("%dead{number} = load i8, {pointer}{marker}"),
            _ => format!(
                "br label %live{number}\nskipped{number}:\n  store i8 4, {pointer}{marker}\n  \
                 br label %live{number}\nlive{number}:"
            ),
        }
    }

    fn define(&mut self, head: &str, body: &[String]) {
        let is_optimized = self.plan.tool.links() && self.plan.tool != Tool::Link;
        let head = head.replace("()", if is_optimized { "() noinline optnone" } else { "()" });
        self.lines.push(format!("define {head} {{"));
        self.lines.extend(body.iter().map(|instruction| format!("  {instruction}")));
        self.lines.push("  ret void\n}".to_owned());
    }

    /// With this probability, a helper, if there is any.
    fn helper(&mut self, probability: f64) -> Option<&'a str> {
        let helper = self.rng.choice(&self.plan.helpers)?;
        self.chance(probability).then_some(&helper.name)
    }

    /// The chance of something that would fail a link.
    fn rare(&mut self, probability: f64) -> bool {
        self.chance(probability) && !self.plan.tool.links()
    }

    fn chance(&mut self, probability: f64) -> bool {
        chance(self.rng, probability)
    }
}
