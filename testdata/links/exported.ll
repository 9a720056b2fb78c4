target triple = "amdgcn-amd-amdhsa"

declare void @from_loader()

define void @exported() "target-cpu"="gfx90a" {
  call void @from_loader()
  ret void
}
