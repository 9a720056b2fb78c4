# Only ldscope_check_all reaches these.
add_library(nested STATIC)
gpu_sources(nested missing-arch/k.hip)

add_library(nested_fails_to_compile STATIC EXCLUDE_FROM_ALL)
gpu_sources(nested_fails_to_compile template-overflow/gemm.hip)

add_library(headers INTERFACE)
add_custom_target(chore)
