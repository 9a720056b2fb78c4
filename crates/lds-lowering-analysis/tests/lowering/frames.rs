use lds_lowering_analysis::{Accuracy, Class, Doubt, Holder, Reach, Strategy};

use crate::{id, ids, kernel, lower, lower_with};

const SHARED: &str = "
    @a = addrspace(3) global [100 x i8] undef
    @b = addrspace(3) global i32 undef
    @own = addrspace(3) global i64 undef
    @dynamic = external addrspace(3) global [0 x i8], align 32
    define void @fa() { use @a ;}
    define void @fb() { use @b ;}
    define amdgpu_kernel void @ka() { call void @fa() use @own use @dynamic ;}
    define amdgpu_kernel void @kb() { call void @fb() ;}";

#[test]
fn a_frame_says_why_each_variable_is_there() {
    let lowering = lower_with(SHARED, |options| options.strategy = Some(Strategy::Module));
    let frame = lowering.frame(id(&lowering, "ka"));
    let slots: Vec<_> =
        frame.slots.iter().map(|s| (s.padding, s.class, s.holder, s.reach)).collect();
    let (module, own) = (Some(Holder::ModuleStruct), Some(Holder::KernelStruct));
    assert_eq!(
        slots,
        [
            (0, Class::Module, module, Reach::Call),
            (0, Class::Module, module, Reach::ModuleStruct),
            (0, Class::Direct, own, Reach::Direct),
            (16, Class::Dynamic, None, Reach::Direct),
        ]
    );
    assert_eq!(lowering.kernels_reaching(id(&lowering, "b")), ids(&lowering, "kb"));
    assert_eq!(lowering.routes_from(id(&lowering, "ka")).get(id(&lowering, "b")), None);
}

#[test]
fn leaving_variables_out_gives_the_size_of_a_program_without_them() {
    let module_strategy = |text: &str| lower_with(text, |o| o.strategy = Some(Strategy::Module));
    let whole = module_strategy(SHARED);
    for name in ["b", "own", "dynamic"] {
        let without = module_strategy(&SHARED.replace(&format!("use @{name} "), ""));
        let predicted = whole.size_without(id(&whole, "ka"), &ids(&whole, name));
        assert_eq!(predicted, kernel(&without, "ka").size, "without {name}");
    }
}

#[test]
fn the_size_does_not_wrap_with_the_attribute() {
    let lowering = lower(
        "@four = addrspace(3) global [4294967296 x i8] undef
         @vast = addrspace(3) global [18446744073709551615 x i64] undef, align 4294967296
         define amdgpu_kernel void @k() { use @four ;}
         define amdgpu_kernel void @both() { use @four use @vast ;}",
    );
    assert_eq!((kernel(&lowering, "k").size, kernel(&lowering, "k").attribute), (1 << 32, None));
    assert_eq!(kernel(&lowering, "both").size, u64::MAX);
    assert_eq!(lowering.frame(id(&lowering, "both")).slots.len(), 2);
}

#[test]
fn only_allocas_that_can_be_promoted_make_a_size_a_lower_bound() {
    let alloca = "%p = alloca [9 x i32], addrspace(5)";
    let lowering = lower(&format!(
        "@dynamic = external addrspace(3) global [0 x i8]
         define void @inlined() alwaysinline {{ {alloca} ;}}
         define void @called() {{ {alloca} ;}}
         define amdgpu_kernel void @own() {{ {alloca} ;}}
         define amdgpu_kernel void @inlines() {{ call void @inlined() ;}}
         define amdgpu_kernel void @calls() {{ call void @called() ;}}
         define amdgpu_kernel void @unoptimized() noinline optnone {{ {alloca} ;}}
         define amdgpu_kernel void @parameter(ptr addrspace(3) %lds) {{ {alloca} ;}}
         define amdgpu_kernel void @launch_sized() {{ {alloca} use @dynamic ;}}"
    ));
    let accuracies: Vec<_> = lowering.kernels().iter().map(|kernel| kernel.accuracy).collect();
    assert_eq!(accuracies[..2], [Accuracy::AtLeast(Doubt::PromotableAllocas); 2]);
    assert_eq!(accuracies[2..], [Accuracy::Exact; 4]);
}

#[test]
fn what_is_not_understood_is_never_exact() {
    let lowering = lower("define amdgpu_kernel void @k() {\n frob i32 0 ;}");
    assert_eq!(kernel(&lowering, "k").accuracy, Accuracy::AtLeast(Doubt::Undecoded));
    let old = lower_with(SHARED, |options| options.llvm_major = Some(15));
    assert_eq!(kernel(&old, "kb").accuracy, Accuracy::Estimate(Doubt::OldRelease));
}

#[test]
fn the_sanitizer_leaves_no_slots() {
    let lowering = lower(
        "@v = addrspace(3) global [1000 x i8] undef
         define amdgpu_kernel void @k() sanitize_address { use @v ;}
         !llvm.module.flags = !{!0}
         !0 = !{i32 4, !\"nosanitize_address\", i32 1}",
    );
    let frame = lowering.frame(id(&lowering, "k"));
    assert_eq!((frame.slots, frame.moved_by_sanitizer), (vec![], ids(&lowering, "v")));
}
