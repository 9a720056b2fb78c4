// A kernel that needs no `core`, which rustup does not ship for this target.
#![feature(no_core, lang_items, abi_gpu_kernel)]
#![no_core]
#![allow(internal_features)]

#[lang = "pointee_sized"]
trait PointeeSized {}
#[lang = "meta_sized"]
trait MetaSized: PointeeSized {}
#[lang = "sized"]
trait Sized: MetaSized {}

unsafe extern "C" {
    fn swap_lanes(value: i32) -> i32;
}

#[unsafe(no_mangle)]
pub unsafe extern "gpu-kernel" fn entry() {
    unsafe { swap_lanes(1) };
}
