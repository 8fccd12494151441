// A network and its loss, checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ingot/dsl/error.hpp>
#include <ingot/dsl/loss.hpp>

namespace ingot::dsl {

struct no_loss : loss_rule {
  static constexpr const char* name = "";

  template <class Last>
  static constexpr accepted check() {
    return {};
  }
};

template <class Network>
using flow_through = decltype(Network::infer(flow<no_shape, rule, 0, 0>{}));

/// The little that users' files keep of an outline.
struct findings {
  extents input;
  std::uint64_t fingerprint;
  int repeated, blocking_gradient;
};

template <class Network>
inline constexpr findings findings_in = [] {
  const outline layers = outline_of<Network>();
  return findings{layers.input, layers.fingerprint, layers.first_repeated(),
                  layers.first_blocking_gradient()};
}();

template <class Network, class Loss>
constexpr description describe(mode purpose) {
  using last = flow_through<Network>::last;
  description result{};
  const outline layers = outline_of<Network>();
  lowering graph(result, layers, purpose);

  const tensor output = Network::lower(graph, {});
  result.output = output.source;
  result.head = last::head;
  if (result.head.targets == 0) result.head.targets = volume(output.sample());
  const bool has_logits = last::head.kind == head_kind::softmax || last::head.kind == head_kind::sigmoid;
  result.taps.add({spell("logits"), has_logits ? graph.scores.source : output.source});

  if constexpr (!std::is_same_v<Loss, no_loss>) {
    result.loss.name = spell(Loss::name);
    result.loss.source = Loss::template lower<last>(graph, output).source;
  }
  return result;
}

template <class Network, class Loss>
struct model {
  static constexpr auto input_shape = to_shape<findings_in<Network>.input>();
  static constexpr typename flow_through<Network>::output output_shape{};
  static constexpr std::size_t input_size = input_shape.size;
  static constexpr std::size_t output_size = output_shape.size;
  static constexpr std::size_t parameter_count = flow_through<Network>::parameters;

  /// A hash of the layers, their options and the loss, the same under every compiler. It cannot see into
  /// a user's functions.
  static constexpr std::uint64_t fingerprint = hash(spell_loss<Loss>(), findings_in<Network>.fingerprint);

 private:
  // Nothing but the generator instantiates these.
  static constexpr description for_prediction = describe<Network, Loss>(mode::prediction);
  static constexpr description for_training = describe<Network, Loss>(mode::training);
};

struct a_model_takes_no_more_layers {};

/// Lets `model | layers` get as far as a short error.
struct misplaced_model {
  template <class Flow>
  static constexpr failure<a_model_takes_no_more_layers, Flow::entries> infer(Flow /*before*/) {
    return {};
  }

  static constexpr void enlist(outline& layers) { layers.add(spell("model"), 0); }
};

template <class Network, class Loss, class... Parts>
constexpr sequence<misplaced_model> operator|(model<Network, Loss> /*model*/, sequence<Parts...> /*layers*/) {
  return {};
}

struct second_argument_is_not_a_loss {};
struct key_or_tap_is_used_twice {};
struct loss_has_no_gradient_through_this_layer {};
template <int Limit>
struct has_more_layers_than {};

template <class Network, class Loss>
constexpr auto check_loss() {
  using verdict = decltype(Loss::template check<typename flow_through<Network>::last>());
  constexpr int blocking = findings_in<Network>.blocking_gradient;
  if constexpr (!std::is_same_v<verdict, accepted>) {
    return reject<verdict, name_from<spell_loss<Loss>>>();
  } else if constexpr (blocking != no_entry && !std::is_same_v<Loss, no_loss>) {
    return reject_layer<loss_has_no_gradient_through_this_layer, Network, blocking>();
  } else {
    return model<Network, Loss>{};
  }
}

template <class Network, class Loss>
constexpr auto check_model() {
  using result = flow_through<Network>;
  if constexpr (failed<result>) {
    return reject_layer<typename result::cause, Network, result::entry>();
  } else if constexpr (result::entries > max_layers) {
    return reject<has_more_layers_than<max_layers>>();
  } else if constexpr (findings_in<Network>.repeated != no_entry) {
    return reject_layer<key_or_tap_is_used_twice, Network, findings_in<Network>.repeated>();
  } else if constexpr (!a_loss<Loss>) {
    return reject<second_argument_is_not_a_loss>();
  } else {
    return check_loss<Network, Loss>();
  }
}

}  // namespace ingot::dsl

namespace ingot {

/// Checks a network and pairs it with a loss. Keep the result in an `inline constexpr auto` variable.
template <class... Parts, class Loss = dsl::no_loss>
constexpr auto model(dsl::sequence<Parts...> /*network*/, Loss /*loss*/ = {}) {
  return dsl::check_model<dsl::sequence<Parts...>, Loss>();
}

}  // namespace ingot
