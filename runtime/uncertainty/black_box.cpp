#include <ingot/uncertainty/black_box.hpp>
#include <vector>

#include "data/messages.hpp"

namespace ingot {

void detail::refuse_black_box(std::size_t given, std::size_t expected) {
  io::refuse("the black box gives {} for a row, but should give {}", io::count_of(given, "value"), expected);
}

void add_black_box(dataset& data, const black_box& box) {
  if (!box) io::refuse("the black box is empty");
  std::vector<double> row(data.inputs.width()), results;
  std::size_t width = 1;
  for (std::size_t index = 0; index < data.rows(); ++index) {
    data.inputs.copy_rows(index, row);
    const auto ask = [&] {
      results.resize((index + 1) * width);
      return box.predict(row, std::span(results).last(width));
    };
    std::size_t given = ask();
    if (index == 0 && given > width) {  // the first row tells how many to expect
      width = given;
      given = ask();
    }
    if (given != width) detail::refuse_black_box(given, width);
  }
  data.black_box = make_samples(std::span<const double>(results), {width});
  data.schema.black_box.clear();
}

}  // namespace ingot
