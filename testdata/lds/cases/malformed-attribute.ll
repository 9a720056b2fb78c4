; run: llc 22
; run: llc 19
define amdgpu_kernel void @first() "amdgpu-lds-size"="lots" {
  ret void
}
define amdgpu_kernel void @hexadecimal() "amdgpu-lds-size"="0x20" {
  ret void
}
define amdgpu_kernel void @second() "amdgpu-lds-size"="0,lots" {
  ret void
}
