#include <algorithm>

#include "view_light.hpp"

namespace laige::web {

bool lacks_light(const Pack& pack, const cli::LightSettings& settings) {
    return settings != cli::LightSettings{.on = settings.on} ||
           std::ranges::any_of(pack.tables().scenes, [](const SceneRecord& scene) { return scene.light.given; });
}

void apply_light(World& /*world*/, const cli::LightSettings& /*settings*/) {}

}  // namespace laige::web
