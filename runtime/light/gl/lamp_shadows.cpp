#include "light/gl/lamp_shadows.hpp"

#include <bit>

namespace laige {
namespace {

/// Takes tiles and steps from the lamp to the clip space of one face of its cube. Faces go along x, y and z, and then
/// against them.
glm::mat4 to_face(int face, int side, double tiles_per_step) {
    const glm::vec3 to_tiles(1, 1, tiles_per_step);
    const float narrowing = 1 - 2.0F * LampShadows::margin / static_cast<float>(side);
    const int axis = face % 3;
    glm::mat4 to_clip(0);
    for (const int across : {0, 1}) {
        const int source = (axis + 1 + across) % 3;
        to_clip[source][across] = narrowing * to_tiles[source];
    }
    to_clip[axis].z = to_clip[axis].w = face < 3 ? to_tiles[axis] : -to_tiles[axis];
    to_clip[3].z = -2.0F / LampShadows::nearest_per_tile;
    return to_clip;
}

}  // namespace

Range LampShadows::add_casters(const FrameLights& light, const PlacedLamp& lamp) {
    const auto first = static_cast<std::uint32_t>(mesh_.size());
    light.any_caster_near(lamp.area(), [&](const Caster& caster) {
        const glm::dvec3 nearest =
            glm::clamp(lamp.at, glm::dvec3(caster.low, caster.shows_from), glm::dvec3(caster.high, caster.highest()));
        const glm::dvec3 towards = (lamp.at - nearest) * glm::dvec3(1, 1, light.tiles_per_step);
        if (glm::length(towards) < lamp.radius && lamp.heeds(caster, light.tiles_per_step))
            mesh_.add(caster, lamp.at, glm::sign(towards));
        return false;
    });
    return {first, static_cast<std::uint32_t>(mesh_.size()) - first};
}

Result<> LampShadows::update(const FrameLights& light, ShadowPainter& painter, RenderStats& stats) {
    slots_.assign(light.lamps);
    const glm::ivec2 needed =
        slots_.rows_used() > 0 ? glm::ivec2(CubeSlots::room.x, slots_.rows_used()) : glm::ivec2(1);
    const auto grew = maps_.reserve({needed.x, std::bit_ceil(static_cast<unsigned>(needed.y))});
    if (!grew || *grew) slots_.forget_drawings();
    if (!grew) return fail(grew.error());
    if (glm::max(needed, size()) != size())
        return fail(ErrorCode::unsupported, "lamps' shadows need textures of 4096 pixels, and this GPU's are smaller");

    mesh_.clear();
    to_draw_.clear();
    for (std::size_t index = 0; index < light.lamps.size(); ++index) {
        CubeSlots::Slot* slot = slots_.slot_of(index);
        if (slot != nullptr && !slot->is_drawn) to_draw_.push_back({slot, add_casters(light, light.lamps[index])});
    }
    if (to_draw_.empty()) return {};
    if (auto begun = painter.begin(); !begun) return begun;
    stats.bytes_uploaded += mesh_.upload();
    maps_.draw_into();
    mesh_.bind();
    for (const auto& [slot, corners] : to_draw_) {
        painter.clear(slot->corner, glm::ivec2(3, 2) * slot->side);
        for (int face = 0; face < 6; ++face) {
            painter.draw(corners, {to_face(face, slot->side, light.tiles_per_step)},
                         slot->corner + glm::ivec2(face % 3, face / 3) * slot->side, glm::ivec2(slot->side), stats);
        }
        slot->is_drawn = true;
    }
    return {};
}

std::uint32_t LampShadows::place_of(std::size_t lamp) {
    const CubeSlots::Slot* slot = slots_.slot_of(lamp);
    if (!slot) return 0;
    const glm::uvec2 place = slot->corner / (glm::ivec2(3, 2) * CubeSlots::least_side);
    return std::countr_zero(static_cast<unsigned>(slot->side)) | place.x << 4 | place.y << 9;
}

}  // namespace laige
