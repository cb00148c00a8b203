#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "failure.hpp"
#include "stage.hpp"
#include "words.hpp"

namespace laige::cli {
namespace {

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_of(World& world, const std::optional<Hit>& hit) {
    if (!hit) return R"({"hit": null})";
    if (hit->kind == Hit::Kind::tile) {
        return fmt::format(
            R"({{"hit": "tile", "tilemap": {}, "cell": [{}, {}], "height": {}, "face": "{}", "key": {}}})",
            json_string(world.name(hit->tilemap)), hit->cell.x, hit->cell.y, hit->height, word_for(hit->face),
            hit->key);
    }
    const std::string_view name = require(world.objects().get(hit->object)).name;
    if (name.empty()) return fmt::format(R"({{"hit": "object", "name": null, "index": {}}})", index_of(hit->object));
    return fmt::format(R"({{"hit": "object", "name": {}}})", json_string(name));
}

}  // namespace

void run_pick(const ViewFlags& flags, const std::vector<glm::ivec2>& pixels) {
    Stage stage(flags);
    World& world = stage.world();
    const Camera camera = stage.camera();

    for (const glm::ivec2 pixel : pixels) {
        // A frame of one pixel costs the same however large the picture is.
        Frame& frame = world.begin_frame(View(world.projection(), camera).part(pixel, {1, 1}));
        require(frame.build());
        fmt::print("{}\n", json_of(world, frame.pick({0.5, 0.5})));
    }
}

}  // namespace laige::cli
