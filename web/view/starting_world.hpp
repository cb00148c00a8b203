#pragma once

#include <string>

#include "laige/world.hpp"

namespace laige::web {

struct EditsFile {
    std::string name;
    std::string bytes;
};

/// Throws if it cannot be made. The reader of YAML is larger than the runtime, so the viewer is two programs: one has
/// edited_world.cpp, and the other unedited_world.cpp.
World starting_world(const Pack& pack, const std::string& scene, const EditsFile& edits);

}  // namespace laige::web
