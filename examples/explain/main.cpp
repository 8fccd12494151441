// Shows where ResNet-18 and ResNet-50 find the subject of a photo, by three methods, and writes explain.png.
//   explain [--quick] [PHOTO]
#include <chrono>
#include <cstdio>
#include <ingot/image/imagenet.hpp>
#include <ingot/image/prepare.hpp>
#include <ingot/plot/attribution.hpp>
#include <ingot/runtime.hpp>
#include <string>
#include <vector>

#include "imagenet.hpp"
#include "models.kernels.hpp"

namespace {

struct named_method {
  std::string name;
  nn::explain_options options;
};

/// The settings of Marín Sánchez (2020), or some that take a twentieth of the time.
std::vector<named_method> methods(bool is_quick) {
  using enum nn::attribution_method;
  const std::size_t stride = is_quick ? 40 : 8;
  return {{"Integrated Gradients",
           {.method = ig,
            .steps = is_quick ? 10U : 50U,
            .smooth = nn::smoothing{.copies = is_quick ? 2U : 10U, .noise = 1, .squared = true}}},
          {"Occlusion", {.method = occlusion, .window = {3, 65, 65}, .stride = {3, stride, stride}}},
          {"Class activation map", {.method = cam}}};
}

/// Adds a row of panels. Returns whether deleting what each map points at hurts more than deleting elsewhere.
bool explain(const nn::any_network& net, const nn::image& photo, bool is_quick, nn::plot::figure& drawing) {
  const std::vector<float> input = nn::prepare_image(photo, nn::preparation_for(net));
  nn::explainer explainer(net);
  const nn::attribution prediction = explainer.explain(input, {.method = nn::attribution_method::cam});
  const std::string title = net.table().name + (": " + nn::imagenet_classes()[prediction.explained.index]);
  std::printf("%s, with a logit of %.2f\n", title.c_str(), prediction.value);
  drawing.panels.push_back(
      {.title = title, .marks = {nn::plot::photo{nn::resize_and_crop(photo, nn::preparation_for(net))}}});

  bool is_faithful = true;
  for (const auto& [name, options] : methods(is_quick)) {
    const auto start = std::chrono::steady_clock::now();
    const nn::attribution shares = explainer.explain(input, options);
    const auto took =
        std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    drawing.panels.push_back(nn::plot::attribution_panel(net, input, shares));
    drawing.panels.back().title = name + ", " + std::to_string(took.count()) + " ms";

    const nn::deletion_curve curve = explainer.deletion(input, shares, {.steps = 5});
    std::printf("  %-22s%7.2f s   mean logit while deleting its largest shares %.2f, at random %.2f\n",
                name.c_str(), std::chrono::duration<double>(took).count(), curve.area, curve.area_at_random);
    is_faithful = is_faithful && curve.area < curve.area_at_random;
  }
  return is_faithful;
}

}  // namespace

int main(int argc, char** argv) try {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  const bool is_quick = std::erase(arguments, "--quick") != 0;
  const nn::image photo = nn::read_image(arguments.empty() ? imagenet::cat_photo().string() : arguments[0]);
  nn::plot::check_can_save("explain.png");

  nn::plot::figure drawing{.columns = 4, .panel_width = 420, .panel_height = 360};
  const bool small = explain(nn::network<resnet18>(imagenet::weights("resnet18")), photo, is_quick, drawing);
  const bool large = explain(nn::network<resnet50>(imagenet::weights("resnet50")), photo, is_quick, drawing);
  nn::plot::save("explain.png", drawing);
  std::puts("wrote explain.png");
  return !arguments.empty() || (small && large) ? 0 : 1;
} catch (const nn::error& failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 2;
}
