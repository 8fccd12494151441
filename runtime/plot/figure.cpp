#include <ingot/plot/figure.hpp>

#include <ingot/data/output_file.hpp>
#include "data/messages.hpp"
#include "data/text.hpp"
#include "plot/canvas.hpp"
#include "plot/gnuplot.hpp"

#include <algorithm>
#include <array>

namespace ingot::plot {
namespace {

struct file_format {
  std::string_view extension, terminal;
  std::string_view closing;  // stands near the end of a whole file
};

constexpr std::array<file_format, 2> formats{
    {{".png", "pngcairo font 'sans,10'", "IEND"}, {".svg", "svg font 'sans-serif,12'", "</svg>"}}};

const file_format& format_of(const std::filesystem::path& path) {
  const auto* found = std::ranges::find(formats, io::extension_of(path), &file_format::extension);
  if (found == formats.end()) io::refuse_file(path, "the name of a plot must end in .png or .svg");
  return *found;
}

double ratio(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

std::string make_script(const figure& drawing, const file_format& format) {
  const std::size_t count = drawing.panels.size();
  if (count == 0) io::refuse("a figure needs at least one panel");
  const std::size_t columns = drawing.columns > 0 ? drawing.columns
                              : count == 4        ? 2
                                                  : std::min<std::size_t>(count, 3);
  const std::size_t rows = (count + columns - 1) / columns, title_height = drawing.title.empty() ? 0 : 36;
  const std::size_t width = columns * drawing.panel_width,
                    height = rows * drawing.panel_height + title_height;

  std::string definitions, commands;
  for (std::size_t i = 0; i < count; ++i) {
    const canvas drawn = draw(drawing.panels[i], i);
    definitions += drawn.definitions;
    // In three dimensions gnuplot leaves no room for the colour scale's label.
    const double share = drawn.is_solid() && drawn.colour.is_used() ? 0.9 : 1;
    commands +=
        fmt::format("reset\nset origin {:f}, {:f}\nset size {:f}, {:f}\n", ratio(i % columns, columns),
                    ratio((rows - 1 - i / columns) * drawing.panel_height, height), share * ratio(1, columns),
                    ratio(drawing.panel_height, height));
    commands += drawn.commands();
  }
  return fmt::format(
      "set encoding utf8\nset terminal {} size {}, {} noenhanced background 'white'\n{}"
      "set multiplot title {} font ',14'\n{}unset multiplot\n",
      format.terminal, width, height, definitions, literal(drawing.title), commands);
}

}  // namespace

void save(const std::filesystem::path& path, const figure& drawing) {
  const file_format& format = format_of(path);
  output_file file(path);
  const std::string picture = run_gnuplot(make_script(drawing, format));
  // gnuplot reports success even when its output did not fit on the disk.
  constexpr std::size_t tail_bytes = 16;
  if (picture.find(format.closing, picture.size() - std::min(picture.size(), tail_bytes)) ==
      std::string::npos) {
    io::refuse("cannot write {}: gnuplot's picture is incomplete; is the temporary folder full?",
               path.string());
  }
  file.write(picture);
  file.commit();
}

void save(const std::filesystem::path& path, const panel& drawing) {
  save(path, figure{.panels = {drawing}});
}

void check_can_save(const std::filesystem::path& path) {
  const file_format& format = format_of(path);
  check_writable(path);
  run_gnuplot(fmt::format("set terminal {}\n", format.terminal));
}

}  // namespace ingot::plot
