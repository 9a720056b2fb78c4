// A kernel with a descriptor and no metadata, whose code has no size.
  .text
  .globl bare
  .p2align 8
  .type bare,@function
bare:
  s_getpc_b64 s[4:5]
  s_add_u32 s4, s4, missing@gotpcrel32@lo+4
  s_addc_u32 s5, s5, missing@gotpcrel32@hi+12
  s_endpgm
  .rodata
  .p2align 6
  .amdhsa_kernel bare
    .amdhsa_group_segment_fixed_size 70000
    .amdhsa_private_segment_fixed_size 48
    .amdhsa_next_free_vgpr 21
    .amdhsa_next_free_sgpr 30
  .end_amdhsa_kernel
