#include <ingot/dsl.hpp>
#include <ingot/network.hpp>

namespace nn = ingot;

inline constexpr auto mass =
    nn::model(nn::input<3> | nn::dense<64> | nn::relu | nn::normal<1>, nn::normal_loss);
inline constexpr auto layers = nn::input<3> | nn::dense<1>;

// error: the row's length is not the model's input size & 2 == 3
inline auto too_short(nn::network<mass>& net) { return net({39.1F, 18.7F}); }

// error: the row's length is not the model's input size & 4 == 3
inline auto too_long(nn::network<mass>& net, const std::array<double, 4>& row) { return net(row); }

// error: ingot_add_kernels
inline nn::network<mass> without_kernels;

// error: ingot::model
inline nn::network<layers> without_model;
