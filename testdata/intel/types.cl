// One variable to a kernel, so that the compiler's slm_size is that variable's size.
struct particle { char tag; float3 position; short id; };
struct __attribute__((packed)) record { char tag; int value; };
struct nest { struct record records[3]; long count; };

#define KERNEL(name, type, dimensions)                      \
  kernel void name(global int *p) {                         \
    local type v dimensions;                                \
    ((volatile local char *)&v)[p[0]] = p[1];               \
    barrier(CLK_LOCAL_MEM_FENCE);                           \
    p[2] = ((volatile local char *)&v)[p[3]];               \
  }

KERNEL(vectors, float3, [10])
KERNEL(matrix, short, [16][8])
KERNEL(structs, struct particle, [7])
KERNEL(packed, struct record, [64])
KERNEL(nested, struct nest, [4])
typedef global float *pointer;
KERNEL(pointers, pointer, [32])
