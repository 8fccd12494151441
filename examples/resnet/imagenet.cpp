#include "imagenet.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <ingot/error.hpp>

namespace imagenet {
namespace {

namespace fs = std::filesystem;

const fs::path sources = RESNET_FOLDER;

fs::path from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

fs::path cache_folder() {
  const fs::path chosen = from_environment("XDG_CACHE_HOME");
  return (chosen.empty() ? from_environment("HOME") / ".cache" : chosen) / "ingot" / "weights";
}

void fetch(const std::string& model, const fs::path& file) {
  std::array<std::string, 5> words{CMAKE_PROGRAM, "-DMODEL=" + model, "-DFILE=" + file.string(), "-P",
                                   sources / "fetch_weights.cmake"};
  std::array<char*, words.size() + 1> arguments{};
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  pid_t child = 0;
  if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0)
    waitpid(child, nullptr, 0);
}

}  // namespace

fs::path weights(const std::string& model) {
  fs::path file = cache_folder() / (model + ".a1_in1k.safetensors");
  if (!fs::exists(file)) fetch(model, file);
  if (!fs::exists(file)) {
    throw ingot::error("cannot fetch timm/" + model + ".a1_in1k; save its model.safetensors as " +
                       file.string() + ", or set HF_ENDPOINT to a mirror");
  }
  return file;
}

fs::path cat_photo() { return sources / "chelsea.png"; }

}  // namespace imagenet
