#pragma once

#include <ingot/kernels/vector.hpp>

namespace ingot::kernels::INGOT_TARGET {

/// Treats denormals as zero on this thread while it lives, then puts back the caller's mode.
class flush_denormals {
 public:
  INGOT_INLINE flush_denormals() : saved_(read()) {
    if ((saved_ & bits) != bits) write(saved_ | bits);
  }
  INGOT_INLINE ~flush_denormals() {
    if ((saved_ & bits) != bits) write(saved_);
  }
  flush_denormals(const flush_denormals&) = delete;
  flush_denormals& operator=(const flush_denormals&) = delete;

 private:
#ifdef __aarch64__
  using mode = std::uint64_t;
  static constexpr mode bits = 1U << 24;  // FPCR.FZ
  INGOT_INLINE static mode read() {
    mode current = 0;
    asm volatile("mrs %0, fpcr" : "=r"(current));
    return current;
  }
  INGOT_INLINE static void write(mode next) { asm volatile("msr fpcr, %0" : : "r"(next) : "memory"); }
#else
  using mode = unsigned;
  static constexpr mode bits = 0x8040;  // MXCSR.FTZ and DAZ
  INGOT_INLINE static mode read() { return _mm_getcsr(); }
  INGOT_INLINE static void write(mode next) { asm volatile("ldmxcsr %0" : : "m"(next) : "memory"); }
#endif

  mode saved_;
};

}  // namespace ingot::kernels::INGOT_TARGET
