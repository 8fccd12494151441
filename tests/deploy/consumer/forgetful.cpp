#include <ingot/network.hpp>

#include "models/line.hpp"

nn::network<plant::line> line;
