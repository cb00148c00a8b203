#include "viewing/light_settings.hpp"

#include "internal/usual_light.hpp"
#include "laige/world.hpp"

namespace laige::cli {
namespace {

Result<> set_fog(World& world, const LightSettings& settings) {
    Lighting lighting = world.lighting();
    if (settings.sight) {
        lighting.fill_fog(fog_unseen);
        const auto seen = world.visible_cells(settings.sight->eye, settings.sight->radius);
        return seen ? lighting.set_fog(*seen, fog_seen) : fail(seen.error());
    }
    const SceneLight& own = world.scene().light;
    lighting.fill_fog(own.fog);
    if (own.fog_width == 0) return {};
    return lighting.write_fog({own.fog_corner, {own.fog_width, own.fog_levels.count / own.fog_width}},
                              slice(world.pack().tables().fog_levels, own.fog_levels));
}

}  // namespace

Result<> set_light(World& world, const LightSettings& settings) {
    Lighting lighting = world.lighting();
    if (!settings.on) {
        lighting.set_ambient({});
        lighting.fill_fog(fog_seen);
        return {};
    }
    const SceneLight& own = world.scene().light;
    // Under white, a sun would not show.
    const bool needs_shade = settings.towards_sun && own.ambient == Colour();
    const Colour ambient = settings.ambient.value_or(needs_shade ? usual_ambient : own.ambient);
    const bool is_new_sun = settings.towards_sun && own.sun.colour == Sun().colour;
    const Sun sun{settings.towards_sun.value_or(own.sun.towards),
                  settings.sun_colour.value_or(is_new_sun ? usual_sun_colour(ambient) : own.sun.colour)};
    lighting.set_ambient(ambient);
    return lighting.set_sun(sun).and_then([&] { return set_fog(world, settings); });
}

}  // namespace laige::cli
