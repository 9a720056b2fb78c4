#![no_std]

#[unsafe(no_mangle)]
pub static mut COUNTS: [u32; 4] = [0; 4];

#[unsafe(no_mangle)]
pub fn bump(index: usize) {
    unsafe { COUNTS[index % 4] += 1 }
}
