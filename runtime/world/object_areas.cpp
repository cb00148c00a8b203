// Finding objects by where they are on the ground.
#include <glm/common.hpp>

#include "world/scene_state.hpp"

namespace laige {
namespace {

/// The grid's smallest squares are then four tiles wide.
constexpr double grid_units_per_tile = 64;

/// The far edges of an area do not count, so that a building is not found in the cells beside it.
bool overlaps(double low, double high, double area_low, double area_high) {
    if (area_low == area_high) return low <= area_low && (area_low < high || low == area_low);
    return low < area_high && (high > area_low || low == area_low);
}

}  // namespace

Between<glm::dvec2> ObjectStore::box_of(std::uint32_t index) const {
    const ObjectRecord& record = record_of(index);
    Between<glm::dvec2> box;
    const auto include = [&](glm::dvec2 point) { box = {glm::min(box.low, point), glm::max(box.high, point)}; };
    include(record.size);
    for_each_box(index, [&](const SolidBox& solid) {
        include(solid.low);
        include(solid.high);
    });
    for (const PointRecord& point : slice(tables_.points, record.points)) include(point.at);
    const glm::dvec2 at = glm::vec2(pose(index, tick_).at);
    return {at + box.low, at + box.high};
}

void ObjectStore::file_by_area(std::uint32_t index, AreaIndex& areas) const {
    if (index >= size_ || is_removed(index)) {
        areas.grid.erase(index, 0);
        return;
    }
    glm::dvec3 wander{};
    for (std::uint32_t holder = index; holder != no_index; holder = states_[holder].parent) {
        glm::vec3 farthest{};
        for (const PointRecord& point : states_[holder].walk.path()) farthest = glm::max(farthest, glm::abs(point.at));
        wander += 2.0F * farthest;
    }
    const Between<glm::dvec2> box = box_of(index);
    const glm::dvec2 half = (box.high - box.low) / 2.0;
    const double reach = std::max(half.x + wander.x, half.y + wander.y) + 0.01;
    areas.grid.place(index, 0, (box.low + half) * grid_units_per_tile, reach * grid_units_per_tile);
    if (statuses_[index].is_building)
        areas.highest_solid = std::max(areas.highest_solid, pose(index, tick_).at.z + wander.z);
}

ObjectStore::AreaIndex& ObjectStore::areas_of(Among among) {
    std::unique_ptr<AreaIndex>& areas = areas_[index_of(among)];
    if (!areas) {
        areas = std::make_unique<AreaIndex>(AreaIndex{{capacity(), 1}, ObjectSet(capacity()), ObjectSet(capacity())});
        for (std::uint32_t index = 0; index < size_; ++index) {
            if (among == Among::all || statuses_[index].was_fixture) areas->changed.insert(index);
        }
    }
    areas->changed.drain([&](std::uint32_t index) { file_by_area(index, *areas); });
    return *areas;
}

double ObjectStore::highest_solid() {
    return largest_solid_ > 0 ? areas_of(Among::fixtures).highest_solid : 0;
}

std::span<const ObjectId> ObjectStore::find_in_area(Between<glm::dvec2> area, Among among) {
    if (!(area.low.x <= area.high.x) || !(area.low.y <= area.high.y)) return {};
    AreaIndex& areas = areas_of(among);
    areas.grid.find(0, {area.low * grid_units_per_tile, area.high * grid_units_per_tile}, {1, 1}, areas.found);
    areas.ids.clear();
    areas.found.drain([&](std::uint32_t index) {
        const auto [low, high] = box_of(index);
        if (overlaps(low.x, high.x, area.low.x, area.high.x) && overlaps(low.y, high.y, area.low.y, area.high.y))
            areas.ids.push_back(id_of(index));
    });
    return areas.ids;
}

std::vector<ObjectId> Objects::in_area(Between<glm::vec2> area) const {
    const auto found = world_->objects.find_in_area({area.low, area.high});
    return {found.begin(), found.end()};
}

}  // namespace laige
