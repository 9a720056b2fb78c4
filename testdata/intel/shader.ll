target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" {
  ret void
}
