use runtime_codes::{Code, find_in_line};

use crate::names;

const OUT_OF_DEVICE_MEMORY: &str = "ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY";

const HITS: &[(&str, &str)] = &[
    ("RuntimeError: HIP error: invalid device function", "hipErrorInvalidDeviceFunction"),
    ("no kernel image is available for execution on the device", "hipErrorNoBinaryForGpu"),
    (
        "\"hipErrorNoBinaryForGpu: Unable to find code object for all current devices!\"",
        "hipErrorNoBinaryForGpu",
    ),
    ("ROCm error: out of memory", "hipErrorOutOfMemory"),
    ("torch.AcceleratorError: CUDA error: invalid argument", "hipErrorInvalidValue"),
    ("HIP error: the operation cannot be performed in the present state", "hipErrorIllegalState"),
    ("Device::callbackQueue aborting with status: 0x100f", "HSA_STATUS_ERROR_INVALID_ISA"),
    ("urKernelSetArgValue failed with error 30", "UR_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX"),
    ("no ROCm-capable device is detected", "hipErrorNoDevice"),
    ("\x1b[1;31mhipErrorInvalidImage\x1b[0m", "hipErrorInvalidImage"),
    (
        "assertion `err == hipSuccess' failed: HIP error 98 at k.hip:7",
        "hipErrorInvalidDeviceFunction",
    ),
    ("hipMalloc(&p, 100) returned 2", "hipErrorOutOfMemory"),
    ("what():  L0 error: insufficient device memory to satisfy call", OUT_OF_DEVICE_MEMORY),
    ("L0 error: insufficient device memory…", OUT_OF_DEVICE_MEMORY),
    ("Triton Error [ZE]: 0x70000003", OUT_OF_DEVICE_MEMORY),
    ("zeKernelCreate -> 1879048195", OUT_OF_DEVICE_MEMORY),
    ("launch failed with status 0x70000003", OUT_OF_DEVICE_MEMORY),
    (
        "backend failed with error: 39 (UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY)",
        "UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY",
    ),
    ("urEnqueueKernelLaunch failed: 40", "UR_RESULT_ERROR_OUT_OF_RESOURCES"),
    ("Native API returns: -5 (PI_ERROR_OUT_OF_RESOURCES)", "CL_OUT_OF_RESOURCES"),
    ("clEnqueueNDRangeKernel failed with error -5", "CL_OUT_OF_RESOURCES"),
    ("hsa_executable_freeze: status=0x1015", "HSA_STATUS_ERROR_VARIABLE_UNDEFINED"),
    (
        "aborting with error : HSA_STATUS_ERROR_INVALID_ISA: bad. code: 0x100f",
        "HSA_STATUS_ERROR_INVALID_ISA",
    ),
];

const MISSES: &[&str] = &[
    "",
    "[98/209] Building HIP object k.o",
    "clang: error: hipModule link failed with exit code 1 (use -v)",
    "make[2]: *** [Makefile:9: hipMalloc.o] Error 2",
    "k.hip:98:13: error: 2 arguments given to hipMalloc",
    "k.hip: error 1",
    "hipBLAS error 1",
    "HIP runtime 1.2 found",
    "hipEventElapsedTime result: 2.5",
    "hipMalloc returned hipSuccess",
    "mapped 4096 bytes at 0x70010000",
    "open: invalid argument; out of memory; file not found",
    "an invalid device functionality",
    "MY_HSA_STATUS_ERROR_COUNT=1",
    "error 700",
];

#[test]
fn finds_names_descriptions_and_announced_numbers() {
    for (line, name) in HITS {
        assert_eq!(names(find_in_line(line)), [*name], "{line}");
    }
}

#[test]
fn ordinary_lines_hold_no_codes() {
    for line in MISSES {
        assert_eq!(find_in_line(line), [], "{line}");
    }
}

#[test]
fn every_error_is_found_by_name() {
    for code in Code::all().filter(|code| code.is_error()) {
        assert_eq!(find_in_line(&format!("failed ({}).", code.name().unwrap())), [code]);
    }
}

#[test]
fn cut_and_spliced_lines_give_only_known_errors() {
    for (index, (line, _)) in HITS.iter().enumerate() {
        for (at, _) in line.char_indices() {
            let filler = ["é", "\x1b[", "-", "0x", "\0"][(index + at) % 5];
            for text in [&line[..at], &format!("{}{filler}{}", &line[..at], &line[at..])] {
                assert!(find_in_line(text).iter().all(|code| !code.causes().is_empty()));
            }
        }
    }
}
