# The project that `cargo xtask oracle cmake` builds, beside a copy of ../cases and ../launcher.
cmake_minimum_required(VERSION 3.21)
project(sample CXX)
include(cmake/ldscope.cmake)

set(LANGUAGE CXX CACHE STRING "What the GPU sources are to CMake: CXX or HIP")
set(DEVICE MI210 CACHE STRING "The GPU that the good targets must run on")
set(DYNAMIC_LDS 0 CACHE STRING "What their launches ask for")
set(MODE "" CACHE STRING "NO_LAUNCHERS leaves their faults to the check after the link")
set(OTHERS "" CACHE STRING "The GPU for the targets that have no call of their own")
if(OTHERS)
  ldscope_check_all(DEVICES ${OTHERS})
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(LANGUAGE STREQUAL "HIP")
  set(CMAKE_HIP_ARCHITECTURES gfx90a)
  set(CMAKE_HIP_FLAGS "-nogpulib -nogpuinc")
  set(CMAKE_HIP_LINK_FLAGS -no-hip-rt)
  # CMake insists on ROCm's package for the language. An empty one will do, as nothing is run.
  set(CMAKE_HIP_COMPILER_ROCM_ROOT "${PROJECT_BINARY_DIR}/rocm")
  file(WRITE "${CMAKE_HIP_COMPILER_ROCM_ROOT}/lib/cmake/hip-lang/hip-lang-config.cmake"
    "add_library(hip-lang::device INTERFACE IMPORTED)")
  enable_language(HIP)
endif()
if(RULE_LAUNCHER)
  set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "${RULE_LAUNCHER}")
endif()

function(gpu_sources target)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/../cases/")
  target_sources(${target} PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE ${LANGUAGE})
  target_compile_options(${target} PRIVATE -xhip --offload-arch=gfx90a -O2 -nogpulib -nogpuinc
    -fno-crash-diagnostics -DNAME=bump -include "${PROJECT_SOURCE_DIR}/../cases/gpu.h")
endfunction()

add_library(objects OBJECT)
add_library(static STATIC)
add_library(shared SHARED)
add_executable(program main.cpp)
# Nothing is run, so the HIP runtime is not needed.
target_link_options(program PRIVATE LINKER:--unresolved-symbols=ignore-all)
set_target_properties(shared PROPERTIES OUTPUT_NAME "shared kernels" VERSION 1.2)
foreach(target objects static shared program)
  gpu_sources(${target} missing-arch/k.hip)
  ldscope_check(${target} ${MODE} DEVICES gfx90a "${DEVICE}" FLAGS --dynamic-lds "*=${DYNAMIC_LDS}")
endforeach()

add_executable(host main.cpp)
add_library(host_static STATIC main.cpp)
ldscope_check(host DEVICES "${DEVICE}")
ldscope_check(host_static)

add_library(relocatable STATIC EXCLUDE_FROM_ALL)
gpu_sources(relocatable ../launcher/rdc.hip)
target_compile_options(relocatable PRIVATE -fgpu-rdc)
ldscope_check(relocatable)

add_library(fails_to_compile SHARED EXCLUDE_FROM_ALL)
gpu_sources(fails_to_compile template-overflow/gemm.hip)
ldscope_check(fails_to_compile)

add_library(fails_to_link SHARED EXCLUDE_FROM_ALL)
gpu_sources(fails_to_link rdc-cross-file/scan.hip rdc-cross-file/hist.hip rdc-cross-file/main.hip)
target_compile_options(fails_to_link PRIVATE -g -fgpu-rdc)
target_link_options(fails_to_link PRIVATE
  --hip-link -no-hip-rt -nogpulib -fgpu-rdc --offload-arch=gfx90a)
ldscope_check(fails_to_link)

add_subdirectory(nested)
