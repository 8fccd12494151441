// What a prediction may do in a real-time loop.
#include <unistd.h>

#include <catch2/catch_test_macros.hpp>
#include <cfenv>
#include <ingot/runtime.hpp>
#include <limits>
#include <mutex>
#include <thread>

#include "classifier.h"
#include "deploy/watch.hpp"
#include "models.kernels.hpp"
#include "portable.h"

namespace {

using nn::test::lapse;
using nn::test::watch;

const std::filesystem::path weights_folder = WEIGHTS_FOLDER;

/// Every way to predict, on one row and on many.
class predictions {
 public:
  void make() {
    dense_(std::span(floats_).first<3>(), dense_memory_);
    dense_.predict(std::span(doubles_).first(3 * rows), std::span(results_).first(4 * rows), dense_memory_);
    image_(std::span(floats_).first<128>(), image_memory_);
    image_.predict(doubles_, std::span(results_).first(3 * rows), image_memory_);
    predictor_(std::span(floats_).first<3>()).interval(0.9);
    linearizer_(std::span(doubles_).first(3), std::span(results_).first(4), std::span(results_).last(12));

    portable_predict_double(doubles_.data(), rows, results_.data(), &exported_memory_);
    portable_intervals(floats_.data(), 1, 0.9, intervals_.data(), &exported_memory_);
    portable_jacobian_double(doubles_.data(), results_.data(), &results_[4], &exported_memory_);
    classifier_predict_double(doubles_.data(), rows, results_.data(), exported_image_memory_.get());
  }

 private:
  static constexpr std::size_t rows = 100;

  const nn::network<spread> dense_{weights_folder / "spread.safetensors"};
  const nn::network<digits> image_{weights_folder / "digits.safetensors"};
  nn::workspace dense_memory_{dense_}, image_memory_{image_};
  nn::predictor predictor_{dense_, 1};
  nn::linearizer linearizer_{dense_};
  portable_workspace exported_memory_{};
  std::unique_ptr<classifier_workspace> exported_image_memory_ = std::make_unique<classifier_workspace>();
  std::vector<float> floats_ = std::vector<float>(128, 0.5F);
  std::vector<double> doubles_ = std::vector<double>(128 * rows, 0.5),
                      results_ = std::vector<double>(4 * rows);
  std::array<portable_interval, 2> intervals_{};
};

bool keeps_denormals() {
  const volatile float least = std::numeric_limits<float>::denorm_min();
  return std::bit_cast<unsigned>(least + least) != 0;
}

}  // namespace

TEST_CASE("the watch sees an allocation, a lock and a system call") {
  std::mutex mutex;
  std::vector<int> list;
  CHECK(watch([] {}) == lapse::none);
  CHECK(watch([&] { list.push_back(1); }) != lapse::none);
  CHECK(watch([&] { const std::scoped_lock lock(mutex); }) == lapse::allocation_or_lock);
  CHECK(watch([] { getppid(); }) == lapse::system_call);
}

TEST_CASE("not even a first prediction allocates, locks or makes a system call") {
  predictions all;
  CHECK(watch([&] { all.make(); }) == lapse::none);
}

TEST_CASE("predictions leave the floating-point mode as it was") {
  predictions all;
  std::fenv_t original;
  std::fegetenv(&original);
  for (const int rounding : {FE_TONEAREST, FE_TOWARDZERO}) {
    std::fesetround(rounding);
    all.make();
    const volatile float third = 1.F / 3;  // rounded up by the compiler
    const volatile float three = 3;
    CHECK((1 / three == third) == (rounding == FE_TONEAREST));
    CHECK(keeps_denormals());
  }
#ifdef __x86_64__
  constexpr unsigned flushing = 0x8000, status_flags = 0x3f;  // flush to zero, but not denormals as zero
  const unsigned mode = __builtin_ia32_stmxcsr() | flushing | status_flags;
  __builtin_ia32_ldmxcsr(mode);
  all.make();
  CHECK(__builtin_ia32_stmxcsr() == mode);
#endif
  std::fesetenv(&original);
}

TEST_CASE("one const network serves many threads") {
  const nn::network<controller> net;
  std::array<std::size_t, 4> differences{};
  {
    std::vector<std::jthread> threads;
    for (std::size_t number = 0; number < differences.size(); ++number) {
      std::array<float, 16> row{};
      row.fill(static_cast<float>(number));
      nn::workspace memory(net);
      threads.emplace_back([&, number, row, memory, expected = net(row, memory)]() mutable {
        for (int call = 0; call < 20'000; ++call) differences[number] += net(row, memory) == expected ? 0 : 1;
      });
    }
  }
  CHECK(differences == std::array<std::size_t, 4>{});
}
