#include "light/scene_lamps.hpp"

#include <algorithm>

namespace laige {

SceneLamps::SceneLamps(SceneState& world) : world_(world) {
    const PackTables& tables = world.tables;
    const auto lamp_of = [&](const auto& record) -> const Lamp* {
        if (record.lamp == no_index) return nullptr;
        const Lamp& lamp = tables.lamps[record.lamp];
        largest_radius_ = std::max<double>(largest_radius_, lamp.radius);
        largest_offset_ = std::max<double>(largest_offset_, glm::length(glm::vec2(lamp.at)));
        return &lamp;
    };
    for (const auto records : {world.objects.records(), std::span(tables.prefab_objects)}) {
        for (const ObjectRecord& record : records) on_objects_ = lamp_of(record) != nullptr || on_objects_;
    }
    for (std::size_t stored = 1; const TileRecord& tile : world.tiles) {
        if (const Lamp* lamp = lamp_of(tile)) {
            of_tile_.resize(stored + 1);
            of_tile_.back() = lamp;
        }
        ++stored;
    }
}

void SceneLamps::offer_objects(const Area& area, float rewind, const Fog& fog, LampChoice& choice) {
    ObjectStore& objects = world_.objects;
    for (const ObjectId id : objects.find_in_area(area, ObjectStore::Among::fixtures)) {
        const std::uint32_t index = index_of(id);
        const std::uint32_t record = objects.record_of(index).lamp;
        if (record == no_index || !stands_in_sight(world_, id)) continue;
        Lamp lamp = world_.tables.lamps[record];
        const Sprite& sprite = objects.sprite_now(index);
        if (fog.hides(sprite) || !limits::object_scale.contains(sprite.scale)) continue;
        // It is scaled and mirrored with its picture, as boxes are.
        const auto cel = world_.art.cel_of(sprite, world_.ticks);
        const bool mirrored = sprite.flip_x != (cel && (cel->bits & SpriteArt::Cel::mirrored) != 0);
        lamp.at *= glm::abs(glm::vec3(sprite.scale.x, sprite.scale));
        if (mirrored != (sprite.scale.x < 0)) {
            lamp.at = world_.projection.is_top_down() ? glm::vec3(-lamp.at.x, lamp.at.y, lamp.at.z)
                                                      : glm::vec3(lamp.at.y, lamp.at.x, lamp.at.z);
        }
        lamp.at += sprite.at - sprite.motion * rewind;
        lamp.seed += index;
        choice.offer(lamp, index);
    }
}

void SceneLamps::gather_chunk(std::uint32_t tilemap, Chunk& chunk) {
    Terrain& terrain = world_.terrain;
    const LiveCell* cells = terrain.chunks().load(chunk);
    if (!cells) return;
    const int shift = terrain.chunk_shift();
    const std::size_t first = on_tiles_.size();
    for (int place = 0; place < 1 << 2 * shift; ++place) {
        const std::uint32_t stored = cells[place].tile();
        const Lamp* lamp = stored < of_tile_.size() ? of_tile_[stored] : nullptr;
        const glm::ivec2 within(place & ((1 << shift) - 1), place >> shift);
        if (lamp) on_tiles_.push_back({{}, chunk.at * (1 << shift) + within, lamp});
    }
    // Looking up a height may decode another chunk in place of this one.
    for (TileLamp& found : std::span(on_tiles_).subspan(first)) {
        const double z = terrain.surface(tilemap, found.cell).height_at({0.5, 0.5});
        found.at = glm::vec3(found.cell, z + terrain.tilemaps()[tilemap].record->lift) + found.lamp->at;
    }
}

void SceneLamps::gather_tiles(std::uint32_t tilemap) {
    const CellRect cells = cache_.cells();
    const glm::ivec2 first = cells.corner >> world_.terrain.chunk_shift();
    const glm::ivec2 last = (cells.corner + cells.size - 1) >> world_.terrain.chunk_shift();
    for (glm::ivec2 at = first; at.y <= last.y; ++at.y) {
        for (at.x = first.x; at.x <= last.x; ++at.x) {
            if (Chunk* chunk = world_.terrain.chunks().find(tilemap, at)) gather_chunk(tilemap, *chunk);
        }
    }
}

void SceneLamps::offer(const Area& area, float rewind, const Fog& fog, LampChoice& choice) {
    const auto near = [&](double scale) { return grown(area, largest_radius_ + largest_offset_ * scale + 1); };
    if (on_objects_) offer_objects(near(world_.objects.largest_lamp_scale()), rewind, fog, choice);
    if (of_tile_.empty()) return;
    if (cache_.renew(world_, near(1))) {
        on_tiles_.clear();
        for (std::uint32_t tilemap = 0; tilemap < world_.terrain.tilemaps().size(); ++tilemap) {
            if (stands_in_sight(world_, tilemap)) gather_tiles(tilemap);
        }
    }
    for (const TileLamp& found : on_tiles_) {
        Lamp lamp = *found.lamp;
        lamp.at = found.at;
        lamp.seed += owner_of_cell(found.cell);
        choice.offer(lamp, owner_of_cell(found.cell));
    }
}

}  // namespace laige
