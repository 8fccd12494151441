#pragma once

namespace ingot::dsl {

/// A list that a constant can hold. Make one with `of`, or with empty braces.
///
/// It stays an aggregate without default member initialisers, as do the structs kept in it: a compiler
/// then stores only the items in use, so spare capacity costs nothing.
template <class Item, int Capacity>
struct list {
  Item items[Capacity];
  int size;

  /// Each part is an item, or a list whose items are spliced in.
  template <class... Parts>
  static constexpr list of(const Parts&... parts) {
    list result{};
    (result.splice(parts), ...);
    return result;
  }

  constexpr void add(const Item& item) { items[size++] = item; }
  constexpr void splice(const Item& item) { add(item); }
  constexpr void splice(const list& more) {
    for (const Item& item : more) add(item);
  }

  /// The items from position `first` on.
  [[nodiscard]] constexpr list from(int first) const {
    list result{};
    for (int i = first; i < size; ++i) result.add(items[i]);
    return result;
  }

  constexpr Item& operator[](int position) { return items[position]; }
  constexpr const Item& operator[](int position) const { return items[position]; }
  [[nodiscard]] constexpr const Item* begin() const { return items; }
  [[nodiscard]] constexpr const Item* end() const { return items + size; }

  friend constexpr bool operator==(const list& a, const list& b) {
    if (a.size != b.size) return false;
    for (int i = 0; i < a.size; ++i) {
      if (a[i] != b[i]) return false;
    }
    return true;
  }
};

}  // namespace ingot::dsl
