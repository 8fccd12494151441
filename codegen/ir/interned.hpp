#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <utility>

namespace ingot::ir {

/// A handle to the one immutable copy of a `Node`. Equal nodes have equal handles, so common
/// subexpressions are shared by construction. Handles order by first use, which is deterministic.
/// Nodes live as long as the process, and only one thread may make them.
template <class Node>
class interned {
 public:
  interned() = default;
  explicit interned(Node node) {
    static std::map<Node, std::size_t> pool;
    const auto entry = pool.try_emplace(std::move(node), pool.size() + 1).first;
    node_ = &entry->first;
    serial_ = entry->second;
  }

  const Node& operator*() const { return *node_; }
  const Node* operator->() const { return node_; }
  explicit operator bool() const { return node_ != nullptr; }

  friend bool operator==(interned a, interned b) { return a.serial_ == b.serial_; }
  friend std::strong_ordering operator<=>(interned a, interned b) { return a.serial_ <=> b.serial_; }

 private:
  const Node* node_ = nullptr;
  std::size_t serial_ = 0;
};

/// A double that orders totally, NaN included, so that it can be part of a node.
class number {
 public:
  number(double value = 0) : value_(value) {}
  operator double() const { return value_; }

  friend std::strong_ordering operator<=>(const number& a, const number& b) {
    return std::strong_order(a.value_, b.value_);
  }
  friend bool operator==(const number& a, const number& b) { return (a <=> b) == 0; }

 private:
  double value_;
};

}  // namespace ingot::ir
