// All that emitted code calls. See vector.hpp for INGOT_TARGET.
#pragma once

#include <ingot/kernels/changes.hpp>
#include <ingot/kernels/combiners.hpp>
#include <ingot/kernels/math.hpp>
#include <ingot/kernels/optimiser.hpp>
#include <ingot/kernels/sparse_tile.hpp>
#include <ingot/kernels/stages.hpp>
#include <ingot/kernels/tile.hpp>
#include <ingot/kernels/transform.hpp>
#include <ingot/kernels/transpose.hpp>
