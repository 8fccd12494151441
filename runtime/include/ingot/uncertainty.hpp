// Distributions, intervals, ensembles, black boxes, calibration and scores.
#pragma once

#include <ingot/uncertainty/calibrate.hpp>
#include <ingot/uncertainty/ensemble.hpp>
#include <ingot/uncertainty/evaluate.hpp>
#include <ingot/uncertainty/predictor.hpp>
#include <ingot/uncertainty/sample.hpp>
