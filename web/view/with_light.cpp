#include "view_light.hpp"

namespace laige::web {

bool lacks_light(const Pack& /*pack*/, const cli::LightSettings& /*settings*/) {
    return false;
}

void apply_light(World& world, const cli::LightSettings& settings) {
    or_throw(cli::set_light(world, settings));
}

}  // namespace laige::web
