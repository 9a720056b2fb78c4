// The ways in which an ESIMD kernel reserves SLM. With -DSPECIALISED, by a specialisation constant.
#include <sycl/sycl.hpp>
#include <sycl/ext/intel/esimd.hpp>
using namespace sycl; namespace es = sycl::ext::intel::esimd;
class full; class allocated; class both; class in_turn; class in_helper; class argument; class specialised;
constexpr specialization_id<unsigned> size(70000);
#define USE(at) { es::slm_block_store<int, 16>(at + p[20] * 64, es::simd<int, 16>(p)); es::barrier(); \
                  es::slm_block_load<int, 16>(at + p[21] * 64).copy_to(p); }
#define HOLD(bytes) { es::slm_allocator<bytes> held; USE(held.get_offset()) }
__attribute__((noinline)) void helper(int *p) HOLD(512)

int main() {
  queue q; int *p = malloc_shared<int>(4096, q); nd_range<1> grid(16, 16);
#ifdef SPECIALISED
  q.submit([&](handler &h) {
    h.parallel_for<specialised>(grid, [=](nd_item<1>, kernel_handler k) SYCL_ESIMD_KERNEL {
      es::slm_init(k.get_specialization_constant<size>()); USE(0) }); });
#else
  q.parallel_for<full>(grid, [=](nd_item<1>) SYCL_ESIMD_KERNEL { es::slm_init<65536>(); USE(0) });
  q.parallel_for<allocated>(grid, [=](nd_item<1>) SYCL_ESIMD_KERNEL HOLD(5000));
  q.parallel_for<both>(grid, [=](nd_item<1>) SYCL_ESIMD_KERNEL { es::slm_init<1001>(); HOLD(2000) });
  q.parallel_for<in_turn>(grid, [=](nd_item<1>) SYCL_ESIMD_KERNEL { es::slm_init<128>(); HOLD(4096) HOLD(2048) });
  q.parallel_for<in_helper>(grid, [=](nd_item<1>) SYCL_ESIMD_KERNEL { es::slm_init<256>(); helper(p); helper(p); });
  q.submit([&](handler &h) { local_accessor<int> l(100, h);
    h.parallel_for<argument>(grid, [=](nd_item<1>) SYCL_ESIMD_KERNEL {
      es::block_store(l, p[3], es::simd<int, 16>(p)); es::barrier(); es::block_load<int, 16>(l, p[4]).copy_to(p); }); });
#endif
}
