// All that a program needs to read data, train a network and predict with it.
#pragma once

#include <ingot/data/array.hpp>
#include <ingot/data/csv.hpp>
#include <ingot/data/time_series.hpp>
#include <ingot/differentiator.hpp>
#include <ingot/error.hpp>
#include <ingot/explain/explainer.hpp>
#include <ingot/explain/linearizer.hpp>
#include <ingot/fit.hpp>
#include <ingot/latent.hpp>
#include <ingot/network.hpp>
#include <ingot/trainer.hpp>
#include <ingot/uncertainty.hpp>
