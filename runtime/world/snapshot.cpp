#include "laige/snapshot.hpp"

#include <algorithm>

#include <glm/common.hpp>

#include "world/snapshot_plane.hpp"
#include "world/world_state.hpp"

namespace laige {

struct Snapshot::Data {
    struct Map {
        TilemapRecord record;
        SnapshotPlane cells;   ///< As `packed` gives them.
        SnapshotPlane slopes;  ///< Their digits.
    };

    struct Buildings {
        SnapshotPlane cells;  ///< One more than a place in `ids`.
        std::vector<ObjectId> ids{};
        std::uint64_t version = 0;
        std::optional<std::int64_t> only_at_tick{};  ///< If any is on a path.

        ObjectId id_of(std::uint32_t cell) const { return cell == 0 ? none<ObjectId> : ids[cell - 1]; }
        void add(SceneState& world, std::uint32_t index);
    };

    static constexpr int tile_bits = 20;
    static std::uint32_t packed(LiveCell cell) {
        return static_cast<std::uint32_t>(cell.height()) << tile_bits | cell.tile();
    }
    static std::uint32_t tile_of(std::uint32_t cell) { return cell & ((1U << tile_bits) - 1); }
    static int height_of(std::uint32_t cell) { return static_cast<std::int32_t>(cell) >> tile_bits; }

    int ground_height(glm::ivec2 at, int otherwise) const {
        const auto top_of = [&](std::uint32_t ground) {
            const std::uint32_t cell = maps[ground].cells[at];
            return tile_of(cell) != 0 ? std::optional(height_of(cell)) : std::nullopt;
        };
        return standing_height(
                   grounds, [&](std::uint32_t ground) { return maps[ground].record.base; }, top_of)
            .value_or(otherwise);
    }

    Result<> take_cells(Terrain& terrain, const Data* last);
    void take_buildings(SceneState& world, const Data* last);

    SceneMark mark;
    std::vector<Map> maps;
    std::vector<std::uint32_t> grounds;  ///< Those that things can stand on.
    std::shared_ptr<const Buildings> buildings;
};

namespace {

/// Appends the cells for which `differ(number now, number before)`, without reading squares that are shared.
void compare(const SnapshotPlane& now, const SnapshotPlane& before, const auto& differ,
             std::vector<glm::ivec2>& changed) {
    const auto compare_square = [&](glm::ivec2 at, const std::uint32_t* cells, const std::uint32_t* old) {
        const int side = now.side();
        for (int place = 0; cells != old && place < side * side; ++place) {
            if (differ(cells ? cells[place] : 0, old ? old[place] : 0))
                changed.push_back(at * side + glm::ivec2(place % side, place / side));
        }
    };
    for (const SnapshotPlane::Square& square : now.slots()) {
        if (square.cells) compare_square(square.at, square.cells.get(), before.find(square.at).cells.get());
    }
    for (const SnapshotPlane::Square& square : before.slots()) {
        if (square.cells && !now.find(square.at).cells) compare_square(square.at, nullptr, square.cells.get());
    }
}

}  // namespace

Result<> Snapshot::Data::take_cells(Terrain& terrain, const Data* last) {
    for (const Tilemap& map : terrain.tilemaps())
        maps.push_back({*map.record, SnapshotPlane(terrain.chunk_shift()), SnapshotPlane(terrain.chunk_shift())});
    for (const std::uint32_t ground : terrain.grounds()) {
        if (!terrain.tilemaps()[ground].drifts) grounds.push_back(ground);
    }
    for (Chunk& chunk : terrain.chunks().all()) {
        if (chunk.baked == nullptr && chunk.tints == nullptr) continue;
        const auto take = [&](SnapshotPlane Map::* member, const auto& number_at) {
            SnapshotPlane& plane = maps[chunk.tilemap].*member;
            SnapshotPlane::Square square =
                last ? (last->maps[chunk.tilemap].*member).find(chunk.at) : SnapshotPlane::Square();
            if (!square.cells || square.revision != chunk.revision) {
                if (!terrain.chunks().load(chunk)) return;
                square = {chunk.at, chunk.revision, plane.empty_cells()};
                for (std::size_t place = 0; place < std::size_t{1} << 2 * terrain.chunk_shift(); ++place)
                    square.cells.get()[place] = number_at(place);
            }
            plane.add(std::move(square));
        };
        take(&Map::cells, [&](std::size_t place) { return packed(chunk.cells[place]); });
        if (terrain.tilemaps()[chunk.tilemap].highest_rise > 0)
            take(&Map::slopes, [&](std::size_t place) { return terrain.slope_in(chunk, place).digits(); });
    }
    return terrain.chunks().take_failure();
}

void Snapshot::Data::Buildings::add(SceneState& world, std::uint32_t index) {
    const glm::vec2 half = glm::min(world.objects.footprint_of(index), float{max_footprint}) / 2.0F;
    if (!(half.x > 0)) return;
    if (world.objects.walks(index)) only_at_tick = world.ticks;
    ids.push_back(world.objects.id_of(index));
    const glm::vec2 at = world.objects.pose(index, world.ticks).at;
    const glm::ivec2 first = cell_under(at.x - half.x, at.y - half.y);
    const glm::ivec2 end = -cell_under(-at.x - half.x, -at.y - half.y);
    for (glm::ivec2 cell = first; cell.y < end.y; ++cell.y) {
        for (cell.x = first.x; cell.x < end.x; ++cell.x) {
            const glm::ivec2 square = cell >> world.terrain.chunk_shift();
            std::uint32_t* numbers = cells.find(square).cells.get();
            if (!numbers) numbers = cells.add({square, 0, cells.empty_cells()}).cells.get();
            numbers[cells.place_of(cell)] = static_cast<std::uint32_t>(ids.size());
        }
    }
}

void Snapshot::Data::take_buildings(SceneState& world, const Data* last) {
    const ObjectStore& objects = world.objects;
    if (last != nullptr && last->buildings->version == objects.footprints_version() &&
        last->buildings->only_at_tick.value_or(world.ticks) == world.ticks) {
        buildings = last->buildings;
        return;
    }
    Buildings now{.cells = SnapshotPlane(world.scene.chunk_shift), .version = objects.footprints_version()};
    for (std::uint32_t index = 0; index < objects.size(); ++index) {
        if (objects.is_drawn(index) && objects.plane_of(index) == 0) now.add(world, index);
    }
    buildings = std::make_shared<const Buildings>(std::move(now));
}

Result<Snapshot> World::snapshot() {
    Snapshot& last = state_->last_snapshot;
    auto data = std::make_shared<Snapshot::Data>();
    data->mark = state_->mark;
    return data->take_cells(state_->terrain, last.data_.get()).map([&] {
        data->take_buildings(*state_, last.data_.get());
        last.data_ = std::move(data);
        return last;
    });
}

TileId Snapshot::tile(TilemapId tilemap, glm::ivec2 at) const {
    if (!data_ || !data_->mark.accepts(tilemap, data_->maps.size())) return no_tile;
    return data_->mark(TileId{Data::tile_of(data_->maps[index_of(tilemap)].cells[at]) - 1});
}

int Snapshot::height(TilemapId tilemap, glm::ivec2 at) const {
    if (!data_ || !data_->mark.accepts(tilemap, data_->maps.size())) return 0;
    const Data::Map& map = data_->maps[index_of(tilemap)];
    return map.record.follows() ? data_->ground_height(at, map.record.height_without_ground)
                                : Data::height_of(map.cells[at]);
}

Slope Snapshot::slope(TilemapId tilemap, glm::ivec2 at) const {
    if (!data_ || !data_->mark.accepts(tilemap, data_->maps.size())) return {};
    const Data::Map& map = data_->maps[index_of(tilemap)];
    if (!map.record.follows()) return Slope::from_digits(static_cast<int>(map.slopes[at]));
    // As `Terrain::ground_under`.
    const int stood_on = height(tilemap, at);
    Slope under;
    for (const std::uint32_t ground : data_->grounds) {
        const TilemapId id{ground};
        if (map.record.kind != TilemapKind::water && tile(id, at) != no_tile && height(id, at) == stood_on &&
            !slope(id, at).is_level())
            under = slope(id, at);
    }
    return under;
}

int Snapshot::ground_height(glm::ivec2 at) const {
    return data_ ? data_->ground_height(at, 0) : 0;
}

ObjectId Snapshot::building(glm::ivec2 at) const {
    return data_ ? data_->buildings->id_of(data_->buildings->cells[at]) : none<ObjectId>;
}

std::vector<glm::ivec2> Snapshot::changes_since(const Snapshot& earlier) const {
    if (!data_) return earlier.data_ ? earlier.changes_since(*this) : std::vector<glm::ivec2>();
    const Data::Buildings& buildings = *data_->buildings;
    const Data::Buildings nothing{SnapshotPlane(0)};
    // One of another scene has nothing in common with this.
    const Data* before = earlier.data_ && earlier.data_->maps.size() == data_->maps.size() &&
                                 earlier.data_->buildings->cells.side() == buildings.cells.side()
                             ? earlier.data_.get()
                             : nullptr;
    std::vector<glm::ivec2> changed;
    for (std::size_t map = 0; map < data_->maps.size(); ++map) {
        for (const auto plane : {&Data::Map::cells, &Data::Map::slopes})
            compare(data_->maps[map].*plane, before ? before->maps[map].*plane : nothing.cells, std::not_equal_to(),
                    changed);
    }
    const Data::Buildings& old = before ? *before->buildings : nothing;
    compare(
        buildings.cells, old.cells,
        [&](std::uint32_t is, std::uint32_t was) { return buildings.id_of(is) != old.id_of(was); }, changed);
    std::ranges::sort(changed, {}, [](glm::ivec2 cell) { return std::pair(cell.y, cell.x); });
    changed.erase(std::ranges::unique(changed).begin(), changed.end());
    return changed;
}

}  // namespace laige
