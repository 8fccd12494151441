// Which targets this CPU runs. Compiled without any target's flags.
#pragma once

namespace ingot::kernels {

/// Whether the CPU runs `target`, and it is the one `wanted`; null wants any.
inline bool can_use(const char* target, const char* wanted) {
  const auto is = [&](const char* name) { return __builtin_strcmp(target, name) == 0; };
  if (wanted != nullptr && !is(wanted)) return false;
#ifdef __x86_64__
  __builtin_cpu_init();  // a network may be made before main
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  return is("sse2") || (is("avx2") && avx2) || (is("avx512") && avx512);
#else
  return is("neon");
#endif
}

}  // namespace ingot::kernels
