// The loads and stores of one step.
#pragma once

#include "emit/coordinates.hpp"
#include "schedule/program.hpp"

namespace ingot::emit {

/// What lies in the lanes where an access is made.
struct lane_context {
  int loop;           ///< or `no_loop`
  std::string count;  ///< the expression for how many lanes matter
  bool full;          ///< they always all do
  bool aligned;       ///< lane 0 is at a multiple of the vector's length along `loop`
};

class accesses {
 public:
  accesses(const schedule::step& current, coordinates& where) : step_(current), where_(where) {}

  /// An expression for the vector.
  std::string load(const ir::access& read, const lane_context& lanes);

  /// An expression for where that vector starts. It must be contiguous and in range.
  std::string address(const ir::access& read, const lane_context& lanes);

  /// A statement that stores `vector`, or adds it, at the anchor's destination in the buffer of `tensor`.
  std::string store(ir::value tensor, const std::string& vector, bool adds, const lane_context& lanes);

  /// The buffers used so far, in order; each is called x0, x1... if read and y0, y1... if written.
  [[nodiscard]] const std::vector<schedule::buffer_handle>& inputs() const { return inputs_; }
  [[nodiscard]] const std::vector<schedule::buffer_handle>& outputs() const { return outputs_; }

 private:
  /// How to reach one vector of a buffer.
  struct location {
    enum { broadcast, contiguous, strided } kind;
    std::string offset{};  ///< of lane 0, or if strided of the lane `lane`
    std::string guard{};   ///< the condition for being in range, likewise; empty if always
    std::string range{};   ///< if contiguous, the lanes to touch; empty for all
  };

  location locate(const schedule::buffer& memory, ir::index_map index, const lane_context& lanes,
                  bool writes);
  std::string generate(const ir::access& read, const lane_context& lanes);
  std::string counting(const ir::affine& expression, int lane_loop, const std::string& start = "");

  const schedule::step& step_;
  coordinates& where_;
  std::vector<schedule::buffer_handle> inputs_, outputs_;
};

}  // namespace ingot::emit
