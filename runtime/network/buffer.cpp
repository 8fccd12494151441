#include <ingot/table.h>
#include <sys/mman.h>
#include <ingot/buffer.hpp>

#include <algorithm>
#include <cstdint>
#include <new>

namespace ingot {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::align_val_t alignment{INGOT_ALIGNMENT};

constexpr std::size_t round_up(std::size_t bytes, std::size_t step) {
  return (bytes + step - 1) / step * step;
}

bool is_big(std::size_t bytes) { return bytes >= huge_page / 2; }

/// Huge pages must be aligned, and `mmap` promises only small ones: map one more and trim both ends.
void* map_huge_pages(std::size_t bytes) {
  const std::size_t size = round_up(bytes, huge_page);
  void* mapped = mmap(nullptr, size + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t lead = round_up(address, huge_page) - address;
  char* start = static_cast<char*>(mapped) + lead;
  if (lead != 0) munmap(mapped, lead);
  munmap(start + size, huge_page - lead);
#ifdef MADV_HUGEPAGE
  madvise(start, size, MADV_HUGEPAGE);
#endif
  return start;
}

}  // namespace

buffer::buffer(std::size_t size) : size_(size) {
  const std::size_t bytes = size * sizeof(float);
  if (is_big(bytes)) {
    data_ = static_cast<float*>(map_huge_pages(bytes));
  } else if (size != 0) {
    // Whole cache lines, so that threads writing to different buffers never share one.
    data_ = static_cast<float*>(::operator new(round_up(bytes, INGOT_ALIGNMENT), alignment));
    std::fill_n(data_, size, 0.0f);
  }
}

buffer::buffer(std::span<const float> values) : buffer(values.size()) { std::ranges::copy(values, data_); }

buffer::~buffer() {
  const std::size_t bytes = size_ * sizeof(float);
  if (is_big(bytes))
    munmap(data_, round_up(bytes, huge_page));
  else
    ::operator delete(data_, alignment);
}

}  // namespace ingot
