#pragma once

namespace ingot {

/// How a file stores a number. `f80` is x86's long double, padded to 16 bytes.
enum class element_type { boolean, u8, i8, u16, i16, u32, i32, u64, i64, f16, bf16, f32, f64, f80 };

}  // namespace ingot
