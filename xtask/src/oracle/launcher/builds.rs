//! The builds that the launcher is tried on, and what it must say of each.

/// One command, in which `$RUN` is the launcher and `$LINKER` the stand-in linker.
#[derive(Default)]
pub(super) struct Build {
    pub(super) setup: String,
    pub(super) command: String,
    /// What our output must hold; with none, we must print nothing.
    pub(super) findings: &'static [&'static str],
    /// The output that we must remove, though the toolchain wrote it.
    pub(super) rejects: Option<&'static str>,
    /// It fails for a reason that is none of our business.
    pub(super) is_broken: bool,
}

type Findings = &'static [&'static str];

const GEMM: Findings = &[
    "`tile_mul<double, 64>(double*)` needs",
    "lhs",
    "gemm.hip:2",
    "rhs",
    "gemm.hip:3",
    "ready",
    "gemm.hip:4",
];
const EQUALIZE: Findings =
    &["`equalize(float*)` needs", "main.hip:4", "partial", "scan.hip:2", "bins", "hist.hip:2"];
const UNDEFINED: Findings = &["error[undefined-device-symbol]", "`block_hist(int)`", "main.hip:4"];
const OPENMP: Findings = &["error[lds-over-limit]", "tile", "omp.c:9"];
const NEVER_ALLOCATED: Findings = &["error[lds-outside-kernel]", "swap_lanes", "mailbox"];

const HIP: &str =
    "-nogpulib -nogpuinc -fhip-new-launch-api -fno-crash-diagnostics -include gpu.h -fPIC";
const DEVICE_ONLY: &str = "--cuda-device-only --no-gpu-bundle-output";
const PLAIN: &str = "clang-22 --target=amdgcn-amd-amdhsa -nogpulib -O2 -fvisibility=hidden";
const RUSTC: &str = "rustc --edition 2024 --target amdgcn-amd-amdhsa -Ctarget-cpu=gfx90a --crate-type cdylib entry.rs";

pub(super) fn all() -> Vec<Build> {
    let drivers = [19, 22].into_iter().flat_map(|release| {
        ["--no-offload-new-driver", "--offload-new-driver"]
            .map(|driver| offloading(release, driver))
    });
    drivers
        .chain([cases(), command_lines(), links(), other_tools(), own_files(), host_inputs()])
        .flatten()
        .collect()
}

fn build(command: impl Into<String>, findings: Findings) -> Build {
    Build { command: command.into(), findings, ..Build::default() }
}

impl Build {
    fn after(self, setup: impl Into<String>) -> Self {
        Self { setup: setup.into(), ..self }
    }

    fn rejecting(self, output: &'static str) -> Self {
        Self { rejects: Some(output), ..self }
    }

    fn broken(self) -> Self {
        Self { is_broken: true, ..self }
    }
}

/// The compiles of `testdata/cases`.
fn cases() -> Vec<Build> {
    let hip = |rest: &str| format!("$RUN clang++-22 {HIP} {DEVICE_ONLY} -c {rest} -o out");
    vec![
        build(hip("-O2 --offload-arch=gfx942 gemm.hip"), GEMM),
        build(hip("-O2 --offload-arch=gfx950 gemm.hip"), &[]),
        build(hip("-O2 --offload-arch=gfx942 -g -emit-llvm gemm.hip"), GEMM).rejecting("out"),
        build(
            hip("-O0 --offload-arch=gfx90a red.hip"),
            &["fast_sum", "exact_sum", "exchange<double>::slots", "red.hip:1"],
        ),
        build(hip("-O2 --offload-arch=gfx90a red.hip"), &[]),
        build(
            hip("-O2 --offload-arch=gfx90a ops.hip"),
            &[
                "`count(int*, int)` needs",
                "window",
                "ops.hip:1",
                "tally",
                "ops.hip:7",
                "ops.hip:8",
                "ops.hip:3",
            ],
        ),
        build(
            hip("-O0 --offload-arch=gfx90a ptr.hip"),
            &["error[lds-address-in-initializer]", "`bufs`", "ptr.hip:3", "`ping` is", "ping[64]"],
        ),
        build(hip("-O2 --offload-arch=gfx1030 walk.hip"), &[]),
        build(
            format!("$RUN {PLAIN} -mcpu=gfx90a -Wno-override-module -c zero.ll"),
            &["error[lds-initializer]", "`hit_counts`", "zero.ll:2"],
        ),
        build(
            format!("$RUN {PLAIN} -mcpu=gfx90a -c lib.c"),
            &[
                "warning[lds-outside-kernel]",
                "`swap_lanes`",
                "lib.c:2",
                "`mailbox` is",
                "mailbox[256]",
            ],
        ),
        build(format!("$RUN {PLAIN} -mcpu=gfx90a -c kern.cl"), &[]),
    ]
}

fn offloading(release: u32, driver: &str) -> Vec<Build> {
    let hip = format!(
        "clang++-{release} {driver} {HIP} -O2 --offload-arch=gfx90a --offload-arch=gfx1030"
    );
    let objects = format!("{hip} -fgpu-rdc -g -c scan.hip hist.hip main.hip");
    let link = format!("$RUN {hip} -fgpu-rdc --hip-link -no-hip-rt -shared -o out");
    let mut builds = vec![
        build(format!("$RUN {hip} -c gemm.hip"), GEMM),
        build(format!("$RUN {hip} -c main.hip"), UNDEFINED),
        build(format!("$RUN {hip} -c red.hip"), &[]),
        build(
            format!("$RUN {hip} -fgpu-rdc -c gemm.hip"),
            &["warning[lds-over-limit]", "an estimated"],
        ),
        build(
            format!("$RUN {hip} -fgpu-rdc -no-hip-rt -shared scan.hip hist.hip main.hip"),
            EQUALIZE,
        ),
        build(format!("{link} main.o scan.o -L. -lhist"), EQUALIZE)
            .after(format!("{objects}; ar rcD libhist.a hist.o")),
        build(format!("{link} scan.o main.o"), UNDEFINED).after(objects),
    ];
    if driver == "--offload-new-driver" {
        let openmp = format!(
            "clang-{release} -O2 -fopenmp=libomp --offload-arch=gfx90a -nogpulib -nogpuinc -fPIC"
        );
        builds.extend([
            build(format!("$RUN {openmp} -nostdlib -shared omp.c"), OPENMP),
            build(format!("$RUN {openmp} -nostdlib -shared $TMPDIR/omp.o"), OPENMP)
                .after(format!("{openmp} -g -c omp.c -o $TMPDIR/omp.o")),
        ]);
    }
    builds
}

/// The ways in which a compile may be written.
fn command_lines() -> Vec<Build> {
    let flags = format!("{HIP} -O2 --offload-arch=gfx90a");
    let hip = format!("clang++-22 {flags}");
    let side_files = "-MD -MF k.d -MJ k.json --serialize-diagnostics k.dia -fstack-usage -fsave-optimization-record";
    let two_kernels = "cat scan.hip > two.hip; for k in a b; do echo \"__global__ void $k(float *p) { *p = block_scan(*p); }\"; done >> two.hip";
    vec![
        build(format!("$RUN {hip} -c gemm.hip {side_files}"), GEMM),
        build(format!("$RUN {hip} -c main.hip {side_files} -Wp,-MD,p.d"), UNDEFINED),
        build(format!("$RUN {hip} -c gemm.hip -save-temps"), GEMM),
        build(
            format!(
                "$RUN {hip} -c gemm.hip -gline-tables-only -ffile-prefix-map=$PWD=/gone -Werror"
            ),
            GEMM,
        ),
        build("$RUN clang++-22 @k.rsp", GEMM)
            .after(format!("echo {flags} -MJ k.json -c gemm.hip > k.rsp")),
        build(format!("$RUN env A=b ccache {hip} -c gemm.hip"), GEMM),
        build("$RUN ./cxx -c gemm.hip", &["could not be recovered", "gemm.hip:1"])
            .after(format!("printf '#!/bin/sh\\n{hip} \"$@\"' > cxx; chmod +x cxx")),
        build(
            format!("cat gemm.hip | $RUN {hip} {DEVICE_ONLY} -c -x hip - -o out"),
            &["lhs", "<stdin>:2"],
        ),
        build(format!("$RUN {hip} -c gemm.hip -fcolor-diagnostics -fmessage-length=40"), GEMM),
        build(
            format!("$RUN {hip} -O0 -c two.hip -mllvm -amdgpu-lower-module-lds-strategy=kernel"),
            &["error[lds-ambiguous-kernel]", "`partial`", "two.hip:2"],
        )
        .after(two_kernels),
        build(format!("$RUN {hip} -c gemm.hip -DN="), &[]).broken(),
        build(format!("$RUN {hip} {DEVICE_ONLY} -c red.hip -o -"), &[]),
        build(
            format!(
                "TERM=xterm script -qec \"stty cols 50; $RUN {hip} -c gemm.hip\" /dev/null >&2"
            ),
            &["lhs", "66,568"],
        ),
        build(format!("$RUN {hip} -fsyntax-only gemm.hip"), &[]),
        build(format!("$RUN {hip} -c red.hip"), &["error[over-budget]"])
            .after(BUDGET)
            .rejecting("red.o"),
        build(format!("$RUN {hip} {DEVICE_ONLY} -c red.hip"), &["error[over-budget]"])
            .after(BUDGET)
            .rejecting("red-hip-amdgcn-amd-amdhsa-gfx90a.out"),
    ]
}

const BUDGET: &str = "echo max-lds = 1024 > ldscope.toml";

fn links() -> Vec<Build> {
    let kernel =
        |name: &str, flags: &str| format!("{PLAIN} -DNAME={name} {flags} -c k.cl -o {name}.o;");
    let lld = "$RUN ld.lld-22 -shared -plugin-opt=mcpu=gfx90a -o out";
    let two = |first: &str, second: &str| kernel("a", first) + &kernel("b", second);
    let helper =
        format!("{PLAIN} -mcpu=gfx90a -g -emit-llvm -c lib.c; {PLAIN} -mcpu=gfx90a -c kern.cl");
    let wrong_processor = two("-mcpu=gfx90a -flto", "-mcpu=gfx1030 -flto");
    let rdc = format!("clang++-22 {HIP} -O2 -g -fgpu-rdc --offload-arch=gfx90a");
    let as_lld = format!("{rdc} -c scan.hip hist.hip main.hip; mkdir bin");
    vec![
        build(format!("{lld} a.o b.o"), &[]).after(two("-mcpu=gfx90a", "-mcpu=gfx90a:xnack+")),
        build(format!("{lld} a.o b.o"), &["error[xnack-conflict]", "a.o", "b.o"]).after(two("-mcpu=gfx90a:xnack-", "-mcpu=gfx90a:xnack+")),
        build(format!("{lld} a.o b.o"), &["error[abi-version-conflict]"]).after(two("-mcpu=gfx90a -flto -mcode-object-version=4", "-mcpu=gfx90a -flto")),
        build(format!("{lld} a.o b.o"), &["error[mach-conflict]", "gfx1030"]).after(&wrong_processor).rejecting("out"),
        build(format!("{lld} kern.o lib.bc"), NEVER_ALLOCATED).after(&helper).rejecting("out"),
        build(format!("{lld} a.o missing.o"), &[]).after(kernel("a", "-mcpu=gfx90a")).broken(),
        build(format!("$RUN {PLAIN} -mcpu=gfx90a -DNAME=b k.cl a.o"), &["error[mach-conflict]", "k.cl", "a.o"]).after(kernel("a", "-mcpu=gfx908")),
        build(format!("{PLAIN} -mcpu=gfx90a --ld-path=\"$LINKER\" -DNAME=a k.cl"), &[]),
        build(format!("{PLAIN} -mcpu=gfx90a --ld-path=\"$LINKER\" a.o b.o"), &["error[mach-conflict]"]).after(&wrong_processor).rejecting("a.out"),
        build(format!("ln -s \"$LINKER\" bin/lld; {rdc} -Bbin --hip-link -no-hip-rt -shared scan.o hist.o main.o"), EQUALIZE).after(as_lld),
        // lld warns here of a copy that no kernel calls.
        build(format!("$RUN {PLAIN} -mcpu=gfx90a -flto lib.c kern.cl"), &[]),
        build("$RUN clang-22 --ld-path=/usr/bin/ld.lld-22 -DNAME=f f.c", &[]).broken(),
        build(format!("$RUN {RUSTC} -Clink-arg=--no-undefined"), &["error[undefined-device-symbol]", "`swap_lanes`", "entry.rs:18"]),
        build(format!("{RUSTC} ${{RUN:+-Clinker=$LINKER}} -Clink-arg=lib.o"), &[]).after(format!("{PLAIN} -mcpu=gfx90a -DNAME=swap_lanes -c f.c -o lib.o")),
    ]
}

/// Good builds beside files that are not, and the outputs of other drivers.
fn own_files() -> Vec<Build> {
    let hip = format!("clang++-22 {HIP} -O2 --offload-arch=gfx90a");
    let stale = format!(
        "{BUDGET}; {hip} -c red.hip -o k.o; touch -d '+1 minute' k.o; mkdir sub; echo 'int x;' | tee h.c > sub/h.c"
    );
    let untouched = [
        "clang-22 -working-directory $PWD/sub -c h.c -o k.o",
        "clang-22 -c h.c -o k.o -osecond.o",
        "clang-22 -ccc-print-phases -c h.c -o k.o",
        "clang-22 -mcpu=help -c h.c -o k.o",
        "nm -o k.o",
    ];
    let estimate = &["warning[lds-over-limit]", "an estimated 72,000"];
    let others = [
        build(format!("$RUN {hip} -save-temps -c fold.hip"), &[]),
        build(format!("$RUN {hip} {DEVICE_ONLY} -save-temps -c fold.hip"), &[]),
        build(format!("$RUN {hip} {DEVICE_ONLY} -fgpu-rdc -c rdc.hip"), estimate),
        build(format!("$RUN {hip} -fgpu-rdc --hip-link -no-hip-rt -shared rdc.o"), &[]),
        // LTO cannot change the size, but the file may go into an archive that no link takes it from.
        build(
            format!("$RUN {hip} {DEVICE_ONLY} -fgpu-rdc -D__gfx950__ -c per_gpu.hip"),
            &["warning[lds-over-limit]", "80,000"],
        ),
        build("$RUN g++ -shared k.o", &["error[over-budget]"]).after(&stale).rejecting("a.out"),
        build(format!("$RUN {RUSTC} -Clink-arg=lib.o"), &["error[code-object-too-new]"])
            .after(format!("echo max-code-object-version = 4 > ldscope.toml; {PLAIN} -mcpu=gfx90a -DNAME=swap_lanes -c f.c -o lib.o"))
            .rejecting("entry.elf"),
    ];
    untouched
        .map(|line| build(format!("$RUN {line}"), &[]).after(&stale))
        .into_iter()
        .chain(others)
        .collect()
}

/// Failed device links with host code among their inputs, each of which has one fault.
fn host_inputs() -> Vec<Build> {
    let host = "echo 'int x;' > u.c; clang-22 -fPIC -c u.c; ar rcD libu.a u.o";
    let old = |release| {
        format!(
            "$RUN clang++-{release} --no-offload-new-driver {HIP} -O2 -fgpu-rdc --offload-arch=gfx90a -no-hip-rt -shared"
        )
    };
    let header = "sed -i '1s|^|#include <hip/hip_runtime.h>\\n#define TID threadIdx.x\\n#define SYNC __syncthreads\\n#define NOINLINE\\n#line 1\\n|' main.hip scan.hip hist.hip";
    let hipcc = |target| format!("hipcc -w -g -fgpu-rdc --offload-arch={target}");
    let library = |target| {
        format!("{header}; {} -c scan.hip hist.hip; ar rcD lib.a scan.o hist.o", hipcc(target))
    };
    let link = format!("$RUN {} lib.a main.hip", hipcc("gfx90a"));
    vec![
        build(format!("{} main.hip scan.hip -L. -lu", old(22)), &["`block_hist(int)`", "1 error:"])
            .after(host),
        build(format!("{} u.o main.hip scan.hip hist.hip -L. -lu", old(19)), &["bins", "1 error:"])
            .after(host),
        build(&link, &["bins", "hist.hip:2", "1 error:"]).after(library("gfx90a")),
        build(&link, &["lib.a(hist.o) defines it for gfx908 only", "2 errors:"])
            .after(library("gfx908")),
    ]
}

fn other_tools() -> Vec<Build> {
    let ir = format!(
        "clang++-19 {HIP} {DEVICE_ONLY} -O2 -g --offload-arch=gfx90a -emit-llvm -c gemm.hip -o gemm.bc"
    );
    let header = "sed -i '1s|^|#include <hip/hip_runtime.h>\\n#define TID threadIdx.x\\n#define SYNC __syncthreads\\n#line 1\\n|' gemm.hip";
    vec![
        build("$RUN llc-19 -filetype=obj gemm.bc", GEMM).after(ir),
        build(
            "$RUN llc-22 -mcpu gfx90a zero.ll -o /dev/null",
            &["error[lds-initializer]", "zero.ll:2"],
        ),
        build("$RUN hipcc --offload-arch=gfx90a -c gemm.hip", GEMM).after(header),
        build(format!("$RUN clang++-16 {HIP} -O2 --offload-arch=gfx90a -c gemm.hip"), GEMM),
    ]
}
