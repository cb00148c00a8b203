#include "laige/world.hpp"

#include <bit>
#include <string>

#include "frame/frame_state.hpp"
#include "world/scene_state.hpp"

namespace laige {
namespace {

/// Keeps every index within an instance's frame field and the sorter's 32 bits.
constexpr std::size_t most_sprites = std::size_t{1} << 23;
constexpr std::size_t most_quads = std::size_t{1} << 28;
constexpr std::size_t most_chunks = std::size_t{1} << 24;

template <class Id, class Record>
Result<Id> find_named(const PackTables& tables, std::span<const Record> records, std::string_view name,
                      const char* what) {
    for (std::uint32_t i = 0; i < records.size(); ++i) {
        if (tables.text(records[i].name) == name) return Id{i};
    }
    return fail(ErrorCode::not_found, std::string("there is no ") + what + " '" + std::string(name) + "'");
}

template <class Record>
std::string_view name_at(const PackTables& tables, std::span<const Record> records, std::uint32_t index) {
    return index < records.size() ? tables.text(records[index].name) : std::string_view();
}

Result<> check_cell(const Terrain& terrain, TilemapId tilemap, glm::ivec2 at) {
    if (index_of(tilemap) >= terrain.tilemaps().size())
        return fail(ErrorCode::invalid, "the scene has no tilemap with id " + std::to_string(index_of(tilemap)));
    if (std::min(at.x, at.y) < min_cell || std::max(at.x, at.y) > max_cell) {
        return fail(ErrorCode::invalid,
                    "cell (" + std::to_string(at.x) + ", " + std::to_string(at.y) + ") is outside -32767 to 32766");
    }
    return {};
}

/// `value`, unless a chunk failed to load while it was read.
template <class T>
Result<T> unless_failed(Terrain& terrain, T value) {
    if (auto loaded = terrain.chunks().take_failure(); !loaded) return fail(loaded.error());
    return value;
}

}  // namespace

struct World::State : SceneState {
    State(const Pack& source, const SceneRecord& record, const WorldOptions& options)
        : SceneState(source, record, options), frame(std::make_unique<Frame::State>(*this, options)) {}

    Frame frame;
};

Result<World> World::create(const Pack& pack, const WorldOptions& options) {
    if (options.max_sprites > most_sprites || options.max_edited_chunks > most_chunks ||
        std::max(options.reserved_tile_quads, options.max_tile_quads) > most_quads)
        return fail(ErrorCode::invalid, "a world takes at most 2^23 sprites, 2^24 edited chunks and 2^28 tile quads");
    const std::span<const SceneRecord> scenes = pack.tables().scenes;
    Result<std::uint32_t> index = 0;
    if (!options.scene.empty()) index = find_named<std::uint32_t>(pack.tables(), scenes, options.scene, "scene");
    if (!index) return fail(index.error());
    return World(std::make_unique<State>(pack, scenes[*index], options));
}

World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

const Pack& World::pack() const {
    return state_->pack;
}

const SceneRecord& World::scene() const {
    return state_->scene;
}

const Projection& World::projection() const {
    return state_->projection;
}

Result<TileId> World::tile(std::string_view name) const {
    return find_named<TileId>(state_->tables, state_->tiles, name, "tile");
}

Result<TilemapId> World::tilemap(std::string_view name) const {
    return find_named<TilemapId>(state_->tables, slice(state_->tables.tilemaps, scene().tilemaps), name, "tilemap");
}

Result<SpriteId> World::sprite(std::string_view name) const {
    return find_named<std::uint32_t>(state_->tables, slice(state_->tables.sprites, scene().sprites), name, "sprite")
        .map([&](std::uint32_t index) { return SpriteId{scene().sprites.first + index}; });
}

Result<ObjectId> World::object(std::string_view name) const {
    return find_named<ObjectId>(state_->tables, state_->objects, name, "object");
}

std::string_view World::name(TileId tile) const {
    return name_at(state_->tables, state_->tiles, index_of(tile));
}

std::string_view World::name(TilemapId tilemap) const {
    return name_at(state_->tables, slice(state_->tables.tilemaps, scene().tilemaps), index_of(tilemap));
}

std::string_view World::name(ObjectId object) const {
    return name_at(state_->tables, state_->objects, index_of(object));
}

Property World::property(ObjectId object, std::string_view name) const {
    if (index_of(object) >= state_->objects.size()) return {};
    const PackTables& tables = state_->tables;
    for (const PropertyRecord& property : slice(tables.properties, state_->objects[index_of(object)].properties)) {
        if (tables.text(property.name) != name) continue;
        switch (property.kind) {
            case PropertyKind::null:
                return {};
            case PropertyKind::boolean:
                return property.bits != 0;
            case PropertyKind::integer:
                return std::bit_cast<std::int64_t>(property.bits);
            case PropertyKind::real:
                return std::bit_cast<double>(property.bits);
            case PropertyKind::text:
                return tables.text(property.text);
        }
    }
    return {};
}

Result<Cell> World::cell(TilemapId tilemap, glm::ivec2 at) {
    Terrain& terrain = state_->terrain;
    if (auto checked = check_cell(terrain, tilemap, at); !checked) return fail(checked.error());
    return unless_failed(terrain, terrain.cell(index_of(tilemap), at));
}

Result<> World::edit(TilemapId tilemap, glm::ivec2 at, const CellEdit& edit) {
    if (auto checked = check_cell(state_->terrain, tilemap, at); !checked) return checked;
    return state_->terrain.edit(index_of(tilemap), at, edit);
}

Result<int> World::ground_height(glm::vec2 at) {
    return unless_failed(state_->terrain, state_->terrain.ground_height(cell_under(at.x, at.y)));
}

Result<std::optional<PixelBox>> World::bounds() {
    return unless_failed(state_->terrain, measure_scene(*state_));
}

Frame& World::begin_frame(const Camera& camera) {
    state_->frame.state_->begin(camera);
    return state_->frame;
}

}  // namespace laige
