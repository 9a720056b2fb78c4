; Local variables outside kernels, as SYCL makes them. OpenCL C cannot.
target triple = "spir64-unknown-unknown"

@deep = internal addrspace(3) global [100 x i32] undef, align 4
@folded = internal addrspace(3) global [50 x i64] undef, align 8
@unused = internal addrspace(3) global [9000 x i32] undef, align 4
@__AsanLaunchInfo = internal addrspace(3) global i64 undef, align 8

define internal spir_func void @leaf(i64 %i) noinline {
  %p = getelementptr [100 x i32], [100 x i32] addrspace(3)* @deep, i64 0, i64 %i
  store volatile i32 1, i32 addrspace(3)* %p, align 4
  ret void
}

define internal spir_func void @middle(i64 %i) noinline {
  call spir_func void @leaf(i64 %i)
  ret void
}

define spir_kernel void @through_calls(i64 %i) {
  call spir_func void @middle(i64 %i)
  ret void
}

define spir_kernel void @through_constant() {
  store volatile i64 1, i64 addrspace(3)* getelementptr ([50 x i64], [50 x i64] addrspace(3)* @folded, i64 0, i64 3), align 8
  ret void
}

define spir_kernel void @sanitized() {
  store volatile i64 1, i64 addrspace(3)* @__AsanLaunchInfo, align 8
  ret void
}

; The alignments are literals that equal the ids of variables.
define spir_kernel void @no_variables(i32 addrspace(1)* %p) {
  store volatile i32 1, i32 addrspace(1)* %p, align 4
  store volatile i32 1, i32 addrspace(1)* %p, align 8
  store volatile i32 1, i32 addrspace(1)* %p, align 16
  ret void
}
