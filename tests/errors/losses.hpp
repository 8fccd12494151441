#include <ingot/dsl.hpp>

namespace nn = ingot;

constexpr auto body = nn::input<3> | nn::dense<4>;

// error: needs_a_network_that_ends_in & "softmax" & "cross_entropy"
constexpr auto no_softmax = nn::model(body, nn::cross_entropy);

// error: needs_a_network_that_ends_in & "sigmoid" & "binary_cross_entropy"
constexpr auto no_sigmoid = nn::model(body | nn::softmax, nn::binary_cross_entropy);

// error: needs_a_network_that_ends_in & "softmax" & "cross_entropy"
constexpr auto softmax_in_branch = nn::model(body | nn::residual(nn::softmax), nn::cross_entropy);

// error: needs_a_network_that_ends_in & "normal<K> or sigma<K>" & "normal_loss"
constexpr auto no_normal = nn::model(body, nn::normal_loss);

// error: needs_a_network_that_ends_in & "mixture or laplace_mixture" & "mixture_loss"
constexpr auto no_mixture = nn::model(body | nn::normal<1>, nn::mixture_loss);

// error: needs_a_network_that_ends_in & "quantiles<Q...>" & "pinball"
constexpr auto no_quantiles = nn::model(body, nn::pinball);

// error: needs_a_network_that_ends_in & "concentration" & "dirichlet_loss<3>"
constexpr auto no_concentration = nn::model(body | nn::softmax, nn::dirichlet_loss<3>);

// error: needs_at_least_two_classes & "dirichlet_loss<1>"
constexpr auto one_class = nn::model(body | nn::concentration, nn::dirichlet_loss<1>);

// error: does_not_suit_this_head_so_use & "normal_loss" & "mse"
constexpr auto mse_of_sigmas = nn::model(body | nn::normal<1>, nn::mse);

// error: beta_must_be_from_zero_to_one & "normal_loss.beta<2>"
constexpr auto large_beta = nn::model(body | nn::normal<1>, nn::normal_loss.beta<2>);

// error: loss_has_no_gradient_through_this_layer & "step" & "key 1"
constexpr auto through_step = nn::model(body | nn::step | nn::dense<1>, nn::mse);

// error: a_loss_is_the_second_argument_of_model & "mse"
constexpr auto piped_loss = nn::model(body | nn::mse);

// error: second_argument_is_not_a_loss
constexpr auto comma_for_pipe = nn::model(body, nn::softmax);
