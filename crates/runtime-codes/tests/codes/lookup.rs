use runtime_codes::{Code, lookup};

use crate::names;

#[test]
fn every_code_is_found_by_name_and_number() {
    for code in Code::all() {
        let (name, value) = (code.name().unwrap(), code.value());
        assert_eq!(lookup(&name.to_lowercase()), [code]);
        assert_eq!(lookup(&name.to_uppercase()), [code]);
        for text in [format!("{value}"), format!("{value:#x}"), format!("0X{value:08X}")] {
            assert!(lookup(&text).contains(&code), "{text}");
        }
    }
}

#[test]
fn other_spellings() {
    let cases: &[(&str, &[&str])] = &[
        ("no-binary-for-gpu", &["hipErrorNoBinaryForGpu"]),
        (" -209 ", &["hipErrorNoBinaryForGpu"]),
        ("hipErrorMemoryAllocation", &["hipErrorOutOfMemory"]),
        ("ze_error_device_lost", &["ZE_RESULT_ERROR_DEVICE_LOST"]),
        ("error_device_lost", &["ZE_RESULT_ERROR_DEVICE_LOST", "UR_RESULT_ERROR_DEVICE_LOST"]),
        ("70000003", &["ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY"]),
        ("100F", &["HSA_STATUS_ERROR_INVALID_ISA"]),
        ("42", &["UR_RESULT_ERROR_PROGRAM_LINK_FAILURE", "HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION"]),
        ("4294967291", &["CL_OUT_OF_RESOURCES"]),
        ("pi_error_out_of_resources", &["CL_OUT_OF_RESOURCES"]),
    ];
    for (text, expected) in cases {
        assert_eq!(names(lookup(text)), *expected, "{text}");
    }
}

#[test]
fn other_text_finds_nothing() {
    for text in ["", "-", "0x", "error", "hip", "62", "-38", "-2147483648", "4294967505", "é1"] {
        assert_eq!(lookup(text), [], "{text}");
    }
}
