// The first values of omp.h's allocators, so that no OpenMP runtime need be installed.
typedef enum omp_allocator_handle_t {
  omp_null_allocator, omp_default_mem_alloc, omp_large_cap_mem_alloc, omp_const_mem_alloc,
  omp_high_bw_mem_alloc, omp_low_lat_mem_alloc, omp_cgroup_mem_alloc, omp_pteam_mem_alloc,
  omp_thread_mem_alloc, omp_last_allocator = ~0UL
} omp_allocator_handle_t;

#pragma omp declare target
static float tile[20000] __attribute__((loader_uninitialized));
#pragma omp allocate(tile) allocator(omp_pteam_mem_alloc)
#pragma omp end declare target

void blur(float *p, int i) {
#pragma omp target teams ompx_bare num_teams(1) thread_limit(64) map(p[:64])
  { tile[i] = p[0]; p[1] = tile[(int)p[2]]; }
}
