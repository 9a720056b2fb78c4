use code_object::amdgpu::{self, Kernel};

use crate::{fixture, objects, recorded, text};

fn kernel(file: &str, name: &str) -> Kernel {
    let kernels = amdgpu::read(&fixture(file)).unwrap().kernels;
    kernels.into_iter().find(|kernel| kernel.name == name.as_bytes()).unwrap()
}

fn row(file: &str, kernel: &Kernel) -> String {
    let Kernel { lds_bytes, scratch_bytes, vgprs, sgprs, wave_size, .. } = kernel;
    let (name, group) = (text(&kernel.name), kernel.max_workgroup_size.unwrap());
    let stack = kernel.uses_dynamic_stack;
    format!("{file} {name} {lds_bytes} {scratch_bytes} {vgprs} {sgprs} {wave_size} {group} {stack}")
}

fn recorded_rows(file: &str) -> Vec<String> {
    recorded("kernels.txt").iter().filter(|row| row[0] == file).map(|row| row.join(" ")).collect()
}

fn rows(file: &str) -> Vec<String> {
    // Objects inside containers are often not aligned.
    let shifted = [&[0][..], &fixture(file)].concat();
    amdgpu::read(&shifted[1..]).unwrap().kernels.iter().map(|kernel| row(file, kernel)).collect()
}

#[test]
fn kernels_equal_those_of_llvm_readelf() {
    let notes_are_not_all = ["bare.o", "disagreeing.o", "overridden.hsaco"];
    for file in objects("").iter().filter(|file| !notes_are_not_all.contains(&file.as_str())) {
        assert_eq!(rows(file), recorded_rows(file));
    }
}

#[test]
fn an_overridden_weak_kernel_counts_once_as_the_copy_that_was_linked() {
    assert_eq!(rows("overridden.hsaco"), recorded_rows("overridden.hsaco")[1..]);
}

#[test]
fn the_descriptor_wins_over_the_note() {
    assert!(recorded_rows("disagreeing.o")[0].contains(" fixed_lds 4000 "));
    assert_eq!(kernel("disagreeing.o", "fixed_lds").lds_bytes, 70_000);
}

#[test]
fn a_kernel_without_metadata_equals_its_disassembled_descriptor() {
    let bare = kernel("bare.o", "bare");
    let expected: Vec<u64> = recorded("bare.txt").iter().map(|r| r[1].parse().unwrap()).collect();
    assert_eq!(
        expected,
        [bare.lds_bytes, bare.scratch_bytes, bare.vgprs.into(), bare.sgprs.into()]
    );
    assert!(!bare.has_metadata);
}

#[test]
fn descriptors_alone_give_the_sizes_of_the_notes_and_enough_registers() {
    for file in objects("c") {
        let mut data = fixture(&file);
        let with_notes = amdgpu::read(&data).unwrap().kernels;
        let owners: Vec<usize> = memchr::memmem::find_iter(&data, b"AMD").collect();
        owners.into_iter().for_each(|at| data[at] = b'X');
        let without = amdgpu::read(&data).unwrap().kernels;
        assert_eq!(without.len(), with_notes.len(), "{file}");
        for full in with_notes {
            let bare = without.iter().find(|bare| bare.name == full.name).unwrap();
            let sizes =
                |kernel: &Kernel| (kernel.lds_bytes, kernel.scratch_bytes, kernel.wave_size);
            assert!(!bare.has_metadata);
            assert_eq!(sizes(bare), sizes(&full), "{file}");
            // A kernel with LDS may be given spare registers, which cost it no occupancy.
            let most = if full.lds_bytes == 0 { full.vgprs + 15 } else { 256 };
            assert!((full.vgprs..=most).contains(&bare.vgprs), "{file}: {bare:?}");
        }
    }
}

#[test]
fn the_object_describes_itself() {
    for version in 2..=6 {
        let object = amdgpu::read(&fixture(&format!("cov{version}.hsaco"))).unwrap();
        assert_eq!(object.header.code_object_version(), Some(version));
        assert!(object.is_linked && !object.has_debug_info);
        assert!(object.producers[0].contains("clang version"), "{:?}", object.producers);
        assert!(object.producers[1].starts_with("Linker:"), "{:?}", object.producers);
    }
    let object = amdgpu::read(&fixture("lines_tables_only.o")).unwrap();
    assert!(!object.is_linked && object.has_debug_info);
}

#[test]
fn launch_constraints_are_read() {
    for file in ["opencl_v2.hsaco", "cu_mode.hsaco"] {
        assert_eq!(kernel(file, "shaped").required_workgroup_size, Some([32, 4, 2]));
        assert_eq!(kernel(file, "recursive").required_workgroup_size, None);
    }
    assert!(!kernel("cu_mode.hsaco", "shaped").wgp_mode);
    assert!(!kernel("cov5.hsaco", "fixed_lds").wgp_mode);
    // Version 4 has the mode in the descriptor only.
    assert!(kernel("wave64.hsaco", "shaped").wgp_mode);
}

#[test]
fn dynamic_lds_leaves_hints() {
    for file in ["local.o", "opencl_v2.hsaco"] {
        assert_eq!(kernel(file, "local_arg").lds_pointer_arguments, 1);
    }
    assert_eq!(kernel("opencl_v2.hsaco", "shaped").lds_pointer_arguments, 0);
    assert!(kernel("generic_O0.hsaco", "dynamic_lds").reads_dynamic_lds_size);
    assert!(!kernel("generic_O0.hsaco", "fixed_lds").reads_dynamic_lds_size);
}
