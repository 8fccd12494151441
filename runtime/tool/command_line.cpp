#include "tool/command_line.hpp"

#include <CLI/CLI.hpp>

namespace ingot::tool {
namespace {

template <class>
constexpr bool is_list = false;
template <class Item>
constexpr bool is_list<std::vector<Item>> = true;

constexpr std::size_t most_threads = 1024;

}  // namespace

void arguments::required(const std::string& name, std::filesystem::path& value, const std::string& help) {
  command_.add_option(name, value, help)->type_name(name.starts_with('-') ? "FILE" : "")->required();
}

void arguments::flag(const std::string& name, bool& value, const std::string& help) {
  command_.add_flag(name, value, help);
}

template <class Value>
void arguments::option(const std::string& name, Value& value, const std::string& placeholder,
                       const std::string& help) {
  CLI::Option* added = command_.add_option(name, value, help)->option_text(placeholder);
  if constexpr (is_list<Value>) added->delimiter(',')->allow_extra_args(false);
}

using text = const std::string&;
template void arguments::option(text, std::filesystem::path&, text, text);
template void arguments::option(text, std::string&, text, text);
template void arguments::option(text, std::size_t&, text, text);
template void arguments::option(text, double&, text, text);
template void arguments::option(text, std::optional<std::size_t>&, text, text);
template void arguments::option(text, std::optional<double>&, text, text);
template void arguments::option(text, std::vector<std::string>&, text, text);
template void arguments::option(text, std::vector<std::size_t>&, text, text);
template void arguments::option(text, std::vector<double>&, text, text);

void arguments::one_of(const std::string& name, std::span<const std::string_view> names,
                       const std::string& help, const std::function<void(const std::string&)>& take) {
  command_.add_option_function(name, take, help)
      ->check(CLI::IsMember(std::vector<std::string>(names.begin(), names.end())))
      ->option_text(fmt::format("{}", fmt::join(names, "|")));
}

std::optional<invocation> parse_command_line(int argc, char** argv) {
  const std::string program = std::filesystem::path(argv[0]).filename().string();
  CLI::App app("Trains and runs one compiled model.", program);
  app.require_subcommand(0, 1);
  std::size_t threads = 0;
  std::vector<std::unique_ptr<command>> made;
  std::vector<std::string_view> names;
  for (const command_entry& entry : commands) {
    CLI::App* subcommand = app.add_subcommand(entry.name, entry.purpose);
    arguments declared(*subcommand);
    made.push_back(entry.make(declared));
    declared.option("--threads", threads, "N", "The most threads to use; by default as many as pay");
    names.emplace_back(entry.name);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return {};
  } catch (const CLI::ParseError& wrong) {
    const auto chosen = app.get_subcommands();
    if (!chosen.empty())
      io::refuse("{} (see {} {} --help)", wrong.what(), program, chosen.front()->get_name());
  }
  if (threads > most_threads) io::refuse("--threads is at most {}", most_threads);
  for (std::size_t index = 0; index < made.size(); ++index)
    if (app.got_subcommand(commands[index].name))
      return invocation{commands[index], std::move(made[index]), threads};
  io::refuse("{} one of: {} (see {} --help)",
             argc > 1 ? fmt::format("{} is not a command; give", io::quote(argv[1])) : "give a command,",
             fmt::join(names, ", "), program);
}

}  // namespace ingot::tool
