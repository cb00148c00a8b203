#pragma once

#include <string>
#include <utility>
#include <vector>

#include "laige/image.hpp"

namespace laige::cli {

/// The pictures that the starter scene names, each with its path from the scene's folder.
std::vector<std::pair<std::string, Image>> draw_starter_art();

}  // namespace laige::cli
