#include "emit/nest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "emit/accesses.hpp"
#include "emit/expression.hpp"
#include "ir/patterns.hpp"

namespace ingot::emit {
namespace {

using namespace ir;
using namespace schedule;

std::string lambda(const std::string& parameters, const std::string& body) {
  return fmt::format("[&]({}) {{\n{}}}", parameters, body);
}

std::string for_loop(const std::string& variable, const std::string& first, const std::string& last,
                     const std::string& body) {
  return fmt::format("for (index {0} = {1}; {0} < {2}; ++{0}) {{\n{3}}}\n", variable, first, last, body);
}

bool uses_variable(const std::string& code, const std::string& name) {
  const auto continues = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == ':' || c == '.';
  };
  for (auto at = code.find(name); at != std::string::npos; at = code.find(name, at + 1)) {
    if (!continues(code[at - 1]) && !continues(code[at + name.size()])) return true;
  }
  return false;
}

class nest_writer {
 public:
  nest_writer(const step& current, const group& whole, extent tile_rows, source_file& file)
      : step_(current),
        tiles_(current.tiles),
        anchor_(current.work.anchor),
        cut_(whole.cut),
        listed_(whole.is_listed()),
        tile_rows_(tile_rows),
        file_(file),
        where_(anchor_->loops),
        memory_(current, where_) {
    const bool in_runs = tiles_.rows.size() > 1 && tiles_.height > 1 &&
                         anchor_->loops[tiles_.rows.back()] % tiles_.height == 0;
    where_.bind({.variable = "outer", .loops = tiles_.outer});
    if (listed_) {
      where_.bind({.variable = "positions[at.row]", .loops = tiles_.rows, .slot = "at.row"});
    } else {
      where_.bind({.variable = "at.row", .loops = tiles_.rows, .run_start = in_runs ? "at.tile_row" : ""});
    }
    where_.bind({.variable = "at.column", .loops = cut_loops(tiles_, cut_along::columns)});
  }

  nest_function write(const std::string& comments) {
    std::string body = tiles_.transposes ? transposition() : grid();
    if (!tiles_.outer.empty()) {
      const auto [first, last] = bounds(cut_along::outer);
      body = for_loop("outer", first, last, body);
    }

    nest_function made{.buffers = memory_.inputs()};
    made.buffers.insert(made.buffers.end(), memory_.outputs().begin(), memory_.outputs().end());
    std::vector<std::string> parameters;
    static constexpr std::array<std::pair<const char*, const char*>, 8> scalars = {
        {{"index", "rows"},
         {"index", "first"},
         {"index", "last"},
         {"const index* __restrict", "positions"},
         {"index", "first_row"},
         {"bool", "is_first_tile"},
         {"float", "row_count"},
         {"std::uint64_t", "seed"}}};
    for (const auto& [type, name] : scalars) {
      if (!uses_variable(body, name)) continue;
      made.scalars.emplace_back(name);
      parameters.push_back(fmt::format("{} {}", type, name));
    }
    for (std::size_t i = 0; i < memory_.inputs().size(); ++i) parameters.push_back(fmt::format("in x{}", i));
    for (std::size_t i = 0; i < memory_.outputs().size(); ++i)
      parameters.push_back(fmt::format("out y{}", i));
    constexpr double briefest_call = 400;  // in cycles
    const char* kind = tile_rows_ == 1 && tiles_.cycles < briefest_call ? "INGOT_INLINE" : "INGOT_NEST";
    made.name = file_.defined.add(
        "nest", fmt::format("{} void @({}) {{\n{}}}\n", kind, fmt::join(parameters, ", "), body), comments);
    return made;
  }

 private:
  [[nodiscard]] std::string extent_of(const std::vector<int>& loops) const {
    return extent_text(loops, anchor_->loops, tile_rows_, "rows");
  }

  [[nodiscard]] std::pair<std::string, std::string> bounds(cut_along side) const {
    if (side == cut_) return {"first", "last"};
    return {"0", extent_of(cut_loops(tiles_, side))};
  }

  /// One side of the grid, for tiles of `size` points.
  [[nodiscard]] std::string span(cut_along side, extent size) const {
    const std::vector<int> loops = cut_loops(tiles_, side);
    const extent rest = flattened(loops, anchor_->loops) % size;
    const bool is_known = listed_ && side == cut_along::rows
                              ? size == 1
                              : rest == 0 || !varies(loops, anchor_->loops, tile_rows_);
    const auto [first, last] = bounds(side);
    return fmt::format("span<{}>{{{}, {}}}", is_known ? std::to_string(rest) : "varying", first, last);
  }

  [[nodiscard]] lane_context lanes_along(int loop, bool aligned = true) const {
    const bool full = aligned && loop != no_loop && anchor_->loops[loop] % file_.machine.lanes == 0;
    return {.loop = loop, .count = full ? "lanes" : "at.count", .full = full, .aligned = aligned};
  }

  /// A function of one point, which starts with the coordinates that `body` uses.
  std::string at_point(const std::string& parameters, const std::string& body) {
    return lambda("point at" + parameters, where_.declarations() + body);
  }

  /// Computes and stores the nest's values, starting from `result`, the anchor's; if that is empty the anchor
  /// is a map, and is computed here too.
  std::string epilogue(const std::string& result, bool starts_sum = false) {
    const lane_context lanes = lanes_along(tiles_.column, !tiles_.lanes_on_reduction());
    std::vector<std::string> arguments;
    const auto argument_for = [&](const std::string& text) {
      if (std::ranges::count(arguments, text) == 0) arguments.push_back(text);
      return argument(static_cast<int>(std::ranges::find(arguments, text) - arguments.begin()));
    };
    std::map<value, scalar> values;
    const auto compute_here = [&](value tensor) {
      std::vector<scalar> operands;
      for (const access& operand : tensor->operands) {
        const access read = tensor == anchor_ ? operand : step_.work.in_anchor_loops(tensor, operand);
        operands.push_back(values.contains(read.source) ? values.at(read.source)
                                                        : argument_for(memory_.load(read, lanes)));
      }
      return substitute(tensor->body, operands);
    };
    values.emplace(anchor_, result.empty() ? compute_here(anchor_) : argument_for(result));
    if (step_.work.winner) values.emplace(step_.work.winner, argument_for("result.winner"));
    for (const value map : step_.work.epilogue) values.emplace(map, compute_here(map));

    std::vector<value> stored = step_.work.stored;
    std::erase_if(stored, [&](value tensor) { return !step_.writes.contains(tensor); });
    std::vector<scalar> roots(stored.size());
    std::ranges::transform(stored, roots.begin(), [&](value tensor) { return values.at(tensor); });
    auto [code, results] = vectorise(roots, arguments, lanes.count);
    const bool adds = (sums_rows(anchor_) && !starts_sum) || !is_assigned(anchor_);
    for (std::size_t i = 0; i < stored.size(); ++i) code += memory_.store(stored[i], results[i], adds, lanes);
    return code;
  }

  [[nodiscard]] const layout& layout_of(const access& read) const {
    return step_.reads.at({read.source, contiguous_dimension(read.index, tiles_.lane)})->form;
  }

  [[nodiscard]] bool scans_steps() const {
    return tiles_.sparse && tiles_.sparse->scanned_loop == tiles_.reduced.back();
  }

  /// Whether the innermost loop runs along a dimension that is cut into panels. Compilers spill registers
  /// unless it then takes one panel at a time.
  [[nodiscard]] bool steps_across_panels() const {
    return !tiles_.sparse && std::ranges::any_of(anchor_->operands, [&](const access& read) {
      if (is_generated(read.source)) return false;
      const layout& form = layout_of(read);
      return form.panel != 0 && read.index[form.lane_dimension] == axis(tiles_.reduced.back());
    });
  }

  /// As many of the last reduced loops as can run as one, with no decoding.
  [[nodiscard]] std::vector<int> innermost_run() const {
    std::vector<int> run = tiles_.reduced;
    const auto is_one_loop = [&](const access& read) {
      const auto moves = [&](const affine& index) {
        return std::ranges::any_of(run, [&](int loop) { return index.terms.contains(loop); });
      };
      if (std::ranges::none_of(read.index, moves)) return true;
      if (is_generated(read.source) || !in_range(read.index, anchor_->loops, read.source->shape))
        return false;
      const layout& form = layout_of(read);
      return !(form.panel != 0 && moves(read.index[form.lane_dimension])) &&
             is_linear(offset_in(form, read.index), run, anchor_->loops);
    };
    while (run.size() > 1 && (tiles_.lanes_on_reduction() || scans_steps() ||
                              !std::ranges::all_of(anchor_->operands, is_one_loop))) {
      run.erase(run.begin());
    }
    return run;
  }

  std::string stream(access weights) {
    index_map at_start = identity(anchor_->loops.size());
    for (const int loop : tiles_.reduced) at_start[loop] = {};
    weights.index = compose(weights.index, at_start);
    return fmt::format(
        "stream ahead = block.following({}, {}, {});\n", span(cut_along::rows, tiles_.height),
        extent_of(tiles_.reduced),
        at_point("", fmt::format("return {};\n", memory_.address(weights, lanes_along(tiles_.lane)))));
  }

  std::string reduction() {
    const std::vector<int> run = innermost_run();
    const bool by_panels = steps_across_panels();
    const std::string depth =
        by_panels ? fmt::format("smaller({0} - {1} * panel, {1})", extent_of(run), line) : extent_of(run);
    where_.bind({.variable = by_panels ? fmt::format("({} * panel + step)", line) : "step",
                 .loops = run,
                 .by_panels = by_panels});
    const lane_context lanes = lanes_along(tiles_.lane);
    std::vector<std::string> arguments;
    arguments.reserve(anchor_->operands.size());
    for (const access& operand : anchor_->operands) arguments.push_back(memory_.load(operand, lanes));
    const auto [statements, terms] = vectorise({anchor_->body}, arguments, lanes.count);
    std::vector<std::string> given = {
        at_point(", index step", fmt::format("{}return {};\n", statements, terms[0]))};
    if (tiles_.streamed) given.emplace_back("ahead");
    if (tiles_.sparse) {
      const std::string factors =
          memory_.load(anchor_->operands[tiles_.sparse->operand], lanes_along(tiles_.sparse->scanned_loop));
      given.insert(given.begin(), at_point(", index step", fmt::format("return {};\n", factors)));
    }
    std::string code = fmt::format("tile.accumulate({}, {});\n", depth, fmt::join(given, ", "));
    if (by_panels)
      code = for_loop("panel", "0", std::to_string(divide_up(anchor_->loops[run[0]], line)), code);
    for (auto i = std::ssize(tiles_.reduced) - std::ssize(run) - 1; i >= 0; --i) {
      code = for_loop(loop_name(tiles_.reduced[i]), "0", extent_of({tiles_.reduced[i]}), code);
    }
    if (tiles_.streamed) code = stream(anchor_->operands[*tiles_.streamed]) + code;
    if (!step_.writes.begin()->second->started_by_tile) return code + finish(false);
    const std::string starting = finish(true);
    return code + fmt::format("if (is_first_tile) {{\n{}}} else {{\n{}}}\n", starting, finish(false));
  }

  std::string finish(bool starts_sum) {
    const bool races = step_.work.finds_winner();
    const char* result = !races ? "result" : step_.work.winner ? "result.best" : "result.winner";
    return fmt::format("tile.finish({});\n",
                       at_point(races ? ", race result" : ", vec result", epilogue(result, starts_sum)));
  }

  std::string matrix_name(const axis_matrix& matrix) {
    const auto& [source, index, fill] = anchor_->operands[matrix.operand];
    const affine place = offset_in(row_major(source->shape, 1), index);
    const extent outputs = anchor_->loops[matrix.to_loop];
    const extent inputs = anchor_->loops[matrix.from_loop];
    std::string rows;
    for (extent to = 0; to < outputs; ++to) {
      std::vector<std::string> row(inputs);
      for (extent from = 0; from < inputs; ++from) {
        row[from] = float_literal(source->elements[to * place.coefficient(matrix.to_loop) +
                                                   from * place.coefficient(matrix.from_loop)]);
      }
      rows += fmt::format("{{{}}},\n", fmt::join(row, ", "));
    }
    return file_.defined.add("matrix",
                             fmt::format("constexpr matrix<{}, {}> @{{{{\n{}}}}};\n", outputs, inputs, rows));
  }

  std::string transformation(const ir::transform& form) {
    std::array<std::string, 2> matrices = {"unchanged", "unchanged"};
    std::array<std::string, 2> from = {"index", "index"};
    std::array<std::string, 2> to = from;
    for (std::size_t i = 0; i < form.matrices.size(); ++i) {
      matrices.at(i) = matrix_name(form.matrices[i]);
      from.at(i) += " " + loop_name(form.matrices[i].from_loop);
      to.at(i) += " " + loop_name(form.matrices[i].to_loop);
    }
    const std::string read = memory_.load(anchor_->operands[form.data], lanes_along(tiles_.lane));
    return fmt::format("transform<{}>({}, {});\n", fmt::join(matrices, ", "),
                       lambda(fmt::to_string(fmt::join(from, ", ")), "return " + read + ";\n"),
                       lambda(fmt::format("{}, vec result", fmt::join(to, ", ")), epilogue("result")));
  }

  std::string grid() {
    const std::string spans =
        fmt::format("{}, {}", span(cut_along::rows, tiles_.height),
                    span(cut_along::columns, cut_unit(tiles_, cut_along::columns, file_.machine)));
    if (tiles_.sparse) {
      const std::string body = fmt::format("auto tile = make_sparse_tile<scanning::{}>(block);\n{}",
                                           scans_steps() ? "steps" : "rows", reduction());
      return fmt::format("for_ragged_blocks<{}, {}>({}, {});\n", tiles_.height, tiles_.width, spans,
                         lambda("auto block", body));
    }
    const char* joining = step_.work.finds_winner()           ? "argmax_of"
                          : anchor_->combine == combiner::max ? "max_of"
                                                              : "sum_of";
    const auto form = as_transform(anchor_);
    const std::string body =
        form || tiles_.reduced.empty()
            ? fmt::format("block.each({});\n", at_point("", form ? transformation(*form) : epilogue("")))
            : fmt::format("auto tile = make_tile<{}, {}>(block);\n{}", joining, tiles_.copies, reduction());
    const bool joins = tiles_.lanes_on_reduction();
    return fmt::format("for_blocks<{}, {}, outermost::{}{}>({}, {});\n", tiles_.height, tiles_.width,
                       tiles_.columns_outermost ? "columns" : "rows", joins ? ", lanes_on::reduction" : "",
                       spans, lambda("auto block", body));
  }

  std::string transposition() {
    const std::string read = at_point(
        "", fmt::format("return {};\n", memory_.load(anchor_->operands[0], lanes_along(tiles_.column))));
    const std::string write =
        at_point(", vec values", memory_.store(anchor_, "values", false, lanes_along(tiles_.rows[0])));
    return fmt::format("transpose_grid({}, {}, {}, {});\n", span(cut_along::rows, file_.machine.lanes),
                       span(cut_along::columns, file_.machine.lanes), read, write);
  }

  const step& step_;
  const tiling& tiles_;
  value anchor_;
  cut_along cut_;
  bool listed_;
  extent tile_rows_;
  source_file& file_;
  coordinates where_;
  accesses memory_;
};

}  // namespace

std::string extent_text(const std::vector<int>& loops, const extents& sizes, extent tile_rows,
                        const std::string& rows) {
  const extent fixed = flattened(loops, sizes);
  if (!varies(loops, sizes, tile_rows)) return std::to_string(fixed);
  return fixed == 1 ? rows : fmt::format("{} * {}", fixed, rows);
}

nest_function emit_nest(const step& current, const group& whole, extent tile_rows, printer& names,
                        source_file& file) {
  std::string comments = comment(names.definition(current.work.anchor));
  for (const value map : current.work.epilogue) comments += comment(names.definition(map));
  return nest_writer(current, whole, tile_rows, file).write(comments);
}

}  // namespace ingot::emit
