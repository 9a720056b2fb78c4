; Typed pointers, as LLVM 14 writes them.
target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p3:32:32"

%node = type { %node*, [2 x %node]*, i8 }

@list = addrspace(3) global %node undef

declare void @takes_bytes(i8*)
declare void @takes_nothing()

define void @caller(i32* %pointer) {
  call void bitcast (void (i8*)* @takes_bytes to void (i32*)*)(i32* %pointer)
  call void bitcast (void ()* @takes_nothing to void (i32*)*)(i32* %pointer)
  store i8 0, i8 addrspace(3)* bitcast (%node addrspace(3)* @list to i8 addrspace(3)*)
  ret void
}
