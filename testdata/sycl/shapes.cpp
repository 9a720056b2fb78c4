// Other ways to have static SLM: element types, tiny and huge arrays, alignment, and scopes.
#include <sycl/sycl.hpp>
#include <sycl/ext/oneapi/work_group_static.hpp>
using namespace sycl;
#define GLM(T) *ext::oneapi::group_local_memory_for_overwrite<T>(it.get_group())
template <class T, int N> class single; template <class A, int N, class B, int M> class both;
class scalar; class scoped; class file_scope; class zeroed; class idle;
struct alignas(64) Line { int v; }; struct alignas(256) Page { int v; };
static const nd_range<1> grid(64, 64);

template <class T> void touch(T *t, int *p, nd_item<1> it) {
  size_t i = it.get_local_id(0);
  t[p[i]] = ((T *)p)[i + 1]; group_barrier(it.get_group()); ((T *)p)[i] = t[p[i + 2]];
}
template <class T, int N> void one(queue &q, int *p) {
  q.parallel_for<single<T, N>>(grid, [=](nd_item<1> it) { touch<T>(GLM(T[N]), p, it); });
}
template <class A, int N, class B, int M> void two(queue &q, int *p) {
  q.parallel_for<both<A, N, B, M>>(grid, [=](nd_item<1> it) {
    touch<A>(GLM(A[N]), p, it); touch<B>(GLM(B[M]), p, it); });
}
ext::oneapi::experimental::work_group_static<int[500]> shared;

int main() {
  queue q; int *p = malloc_shared<int>(4096, q);
  one<char, 1>(q, p); one<char, 16>(q, p); one<char, 17>(q, p); one<char, 33>(q, p);
  one<short, 127>(q, p); one<char, 257>(q, p); one<long, 3>(q, p); one<float4, 100>(q, p);
  one<Line, 5>(q, p); one<Page, 3>(q, p); one<char, 1200000>(q, p);
  // The largest array that fits in 64 KiB under the sanitizer, and the next.
  one<char, 52416>(q, p); one<char, 52417>(q, p);
  two<char, 13, Line, 5>(q, p); two<Line, 5, char, 13>(q, p); two<char, 3, long, 77>(q, p);
  q.parallel_for<scalar>(grid, [=](nd_item<1> it) {
    auto &t = GLM(int); t = p[it.get_local_id(0)]; group_barrier(it.get_group()); p[1] = t; });
  q.parallel_for<file_scope>(grid, [=](nd_item<1> it) { touch<int>(&shared[0], p, it); });
  q.parallel_for<zeroed>(grid, [=](nd_item<1> it) {
    touch<int>(*ext::oneapi::group_local_memory<int[200]>(it.get_group()), p, it); });
  q.submit([&](handler &h) {
    h.parallel_for_work_group<scoped>(range<1>(4), range<1>(64), [=](group<1> g) {
      int t[300];
      g.parallel_for_work_item([&](h_item<1> i) { t[p[i.get_local_id(0)]] = 1; });
      g.parallel_for_work_item([&](h_item<1> i) { p[i.get_local_id(0)] = t[p[3]]; }); }); });
  q.parallel_for<idle>(grid, [=](nd_item<1>) {});
}
