#include <algorithm>
#include <stdexcept>

#include "starting_world.hpp"
#include "viewing/named_edits.hpp"

namespace laige::web {

World starting_world(const Pack& pack, const std::string& scene, const EditsFile& edits) {
    if (edits.bytes.size() > most_edits_bytes) {
        throw std::runtime_error(edits.name + " is larger than the limit of " + std::to_string(most_edits_bytes >> 20) +
                                 " MiB");
    }
    Diagnostics diagnostics;
    const std::vector<Edit> list = parse_edits(edits.name, edits.bytes, diagnostics).edits;
    // The smallest chunks of any scene need the most room.
    const int shift = std::ranges::min(pack.tables().scenes, {}, &SceneRecord::chunk_shift).chunk_shift;
    const std::size_t chunks = cli::chunks_touched_by(list, shift);
    World world = World::create(pack, {.scene = scene, .max_edited_chunks = chunks, .max_new_chunks = chunks}).value();
    cli::apply_edits(list, world, diagnostics);
    if (!diagnostics.ok()) throw std::runtime_error(diagnostics.report());
    return world;
}

}  // namespace laige::web
