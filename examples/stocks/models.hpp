#pragma once

#include <ingot/dsl.hpp>

namespace nn = ingot;

inline constexpr int days = 365;

template <int Code>
inline constexpr auto autoencoder =
    nn::input<days> | nn::dense<Code> | nn::tanh | nn::tap<"code"> | nn::dense<days>;

// For standardised windows.
inline constexpr auto standard_1 = nn::model(autoencoder<1>, nn::mse);
inline constexpr auto standard_2 = nn::model(autoencoder<2>, nn::mse);
inline constexpr auto standard_3 = nn::model(autoencoder<3>, nn::mse);
inline constexpr auto standard_5 = nn::model(autoencoder<5>, nn::mse);
inline constexpr auto standard_10 = nn::model(autoencoder<10>, nn::mse);
inline constexpr auto standard_30 = nn::model(autoencoder<30>, nn::mse);

// For windows scaled from 0 to 1.
inline constexpr auto minmax_1 = nn::model(autoencoder<1> | nn::tanh, nn::mse);
inline constexpr auto minmax_2 = nn::model(autoencoder<2> | nn::tanh, nn::mse);
inline constexpr auto minmax_3 = nn::model(autoencoder<3> | nn::tanh, nn::mse);
inline constexpr auto minmax_5 = nn::model(autoencoder<5> | nn::tanh, nn::mse);
inline constexpr auto minmax_10 = nn::model(autoencoder<10> | nn::tanh, nn::mse);
inline constexpr auto minmax_30 = nn::model(autoencoder<30> | nn::tanh, nn::mse);
