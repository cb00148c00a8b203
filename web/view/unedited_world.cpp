#include "starting_world.hpp"

namespace laige::web {

World starting_world(const Pack& pack, const std::string& scene, const EditsFile& /*edits*/) {
    return World::create(pack, {.scene = scene, .max_edited_chunks = 0, .max_new_chunks = 0}).value();
}

}  // namespace laige::web
