#include "laige/world.hpp"

#include <string>
#include <tuple>
#include <utility>

#include "internal/bad_id.hpp"
#include "laige/compiler.hpp"
#include "world/world_state.hpp"

namespace laige {
namespace {

/// Keeps every index within an instance's frame field and the sorter's 32 bits.
constexpr std::size_t most_sprites = std::size_t{1} << 22;
constexpr std::size_t most_quads = std::size_t{1} << 28;
constexpr std::size_t most_chunks = std::size_t{1} << 24;
/// All their shadows fit one texture.
constexpr std::size_t most_lamps = 1024;

LAIGE_COLD LAIGE_NOINLINE tl::unexpected<Error> no_such_name(const char* what, std::string_view name) {
    return fail(ErrorCode::not_found, std::string("there is no ") + what + " '" + std::string(name) + "'");
}

template <class Record>
Result<std::uint32_t> find_named(const PackTables& tables, std::span<const Record> records, std::string_view name,
                                 const char* what) {
    for (std::uint32_t i = 0; i < records.size(); ++i) {
        if (tables.text(records[i].name) == name) return i;
    }
    return no_such_name(what, name);
}

/// For a table whose ids count from 0 in each scene.
template <class Id, class Record>
Result<Id> find_in_scene(const SceneState& world, std::span<const Record> records, std::string_view name,
                         const char* what) {
    return find_named(world.tables, records, name, what).map([&](std::uint32_t index) {
        return world.mark(Id{index});
    });
}

/// For a table whose ids count through the whole pack.
template <class Id, class Record>
Result<Id> find_in_range(const PackTables& tables, const std::vector<Record>& table, Range range, std::string_view name,
                         const char* what) {
    return find_named(tables, slice(table, range), name, what).map([&](std::uint32_t index) {
        return Id{range.first + index};
    });
}

}  // namespace

LAIGE_COLD World::State::State(const Pack& source, const SceneRecord& record, const WorldOptions& options)
    : SceneState(source, record, options), frame(std::make_unique<Frame::State>(*this, options)) {
    particles->scene_ = &particle_scene;
    // The pack's verifier has checked these.
    for (const Named<Emitter>& emitter : slice(tables.emitters, scene.emitters))
        std::ignore = particles->add(emitter.value);
    std::ignore = rig.configure(scene.camera.settings);
    tick_particles(scene.particles.warm_up);
    rig.shake(scene.camera.shake_pixels, scene.camera.shake_ticks);
    if (scene.camera.follow == none<ObjectId>) return;
    const glm::dvec3 target = objects.pose(index_of(scene.camera.follow), 0).resolve(terrain);
    rig.jump_to(glm::dvec2(target) - projection.at_turn(scene.camera.settings.turn).ray() * target.z);
    rig.followed_ = scene.camera.follow;
}

void World::State::tick_particles(std::uint32_t count) {
    const auto emitters = particles->emitters();
    if (emitters.empty() || count == 0) return;
    for (std::uint32_t index = 0; index < emitters.size(); ++index) {
        if (emitters[index].on_ground && emitters[index].enabled)
            std::ignore = particles->set_ground(EmitterId{index}, particle_scene.ground_height(emitters[index].at));
    }
    for (; count > 0; --count) particles->tick();
}

CameraRig& World::State::aimed_rig() {
    if (rig.followed_ != none<ObjectId> && !objects.is_current(rig.followed_)) rig.move_to(rig.center());
    if (rig.followed_ != none<ObjectId>) rig.follow(objects.pose(index_of(rig.followed_), ticks).resolve(terrain));
    return rig;
}

LAIGE_COLD Result<World> World::create(const Pack& pack, const WorldOptions& options) {
    if (std::max({options.max_sprites, options.max_screen_sprites, options.max_spawned_objects}) > most_sprites ||
        std::max(options.max_edited_chunks, options.max_new_emitters) > most_chunks ||
        std::max(options.reserved_tile_quads, options.max_tile_quads) > most_quads)
        return fail(ErrorCode::invalid,
                    "a world takes at most 2^22 sprites or spawned objects, 2^24 edited chunks or emitters, and 2^28 "
                    "tile quads");
    if (options.max_lamps > most_lamps) return fail(ErrorCode::invalid, "a world takes at most 1,024 lamps in a view");
    const std::span<const SceneRecord> scenes = pack.tables().scenes;
    Result<std::uint32_t> index = 0;
    if (!options.scene.empty()) index = find_named(pack.tables(), scenes, options.scene, "scene");
    if (!index) return fail(index.error());
    World world(std::make_unique<State>(pack, scenes[*index], options));
    if (pack.start_light_ != nullptr && scenes[*index].light.given) pack.start_light_(world);
    return world;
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
    return find_in_scene<TileId>(*state_, state_->tiles, name, "tile");
}

Result<TilemapId> World::tilemap(std::string_view name) const {
    return find_in_scene<TilemapId>(*state_, state_->tilemaps(), name, "tilemap");
}

Result<SpriteId> World::sprite(std::string_view name) const {
    return find_in_range<SpriteId>(state_->tables, state_->tables.sprites, scene().sprites, name, "sprite");
}

Result<MaterialId> World::material(std::string_view name) const {
    return find_in_range<MaterialId>(state_->tables, state_->tables.materials, scene().materials, name, "material");
}

Result<FontId> World::font(std::string_view name) const {
    return find_in_range<FontId>(state_->tables, state_->tables.fonts, scene().fonts, name, "font");
}

Result<PrefabId> World::prefab(std::string_view name) const {
    return find_in_scene<PrefabId>(*state_, slice(state_->tables.prefabs, scene().prefabs), name, "prefab");
}

Result<ParallaxId> World::parallax(std::string_view name) const {
    return find_in_scene<ParallaxId>(*state_, slice(state_->tables.parallax, scene().parallax), name, "parallax layer");
}

Result<EmitterId> World::emitter(std::string_view name) const {
    return find_in_scene<EmitterId>(*state_, slice(state_->tables.emitters, scene().emitters), name, "emitter");
}

LAIGE_COLD std::vector<ListedTilemap> World::tilemaps() const {
    std::vector<ListedTilemap> list(scene().tilemaps.count);
    for (std::size_t index = 0; index < list.size(); ++index) {
        const TilemapId id = state_->mark(TilemapId{index});
        const TilemapRecord& record = state_->tilemaps()[index];
        list[index] = {id, name(id), record.kind, record.layer, record.follows()};
    }
    return list;
}

LAIGE_COLD std::vector<Listed<TileId>> World::tiles() const {
    std::vector<Listed<TileId>> list(scene().tiles.count);
    for (std::size_t index = 0; index < list.size(); ++index)
        list[index] = {state_->mark(TileId{index}), name(TileId{index})};
    return list;
}

LAIGE_COLD std::vector<Listed<SpriteId>> World::sprites() const {
    std::vector<Listed<SpriteId>> list(scene().sprites.count);
    for (std::uint32_t index = scene().sprites.first; Listed<SpriteId> & sprite : list) {
        sprite = {SpriteId{index}, state_->tables.text(state_->tables.sprites[index].name)};
        ++index;
    }
    return list;
}

Result<int> World::layer(std::string_view name) const {
    const auto layers = slice(state_->tables.layers, scene().layers);
    return find_named(state_->tables, layers, name, "layer").map([&](std::uint32_t index) {
        return int{layers[index].value};
    });
}

std::string_view World::name(TileId tile) const {
    return state_->has(tile) ? state_->tables.text(state_->tiles[index_of(tile)].name) : std::string_view();
}

std::string_view World::name(TilemapId tilemap) const {
    return state_->has(tilemap) ? state_->tables.text(state_->tilemaps()[index_of(tilemap)].name) : std::string_view();
}

Properties World::properties() const {
    return {state_->tables, scene().properties};
}

Properties World::properties(TileId tile) const {
    return {state_->tables, state_->has(tile) ? state_->tiles[index_of(tile)].properties : Range()};
}

Properties World::properties(TilemapId tilemap) const {
    return {state_->tables, state_->has(tilemap) ? state_->tilemaps()[index_of(tilemap)].properties : Range()};
}

Objects World::objects() {
    return Objects(*state_);
}

Particles& World::particles() {
    return *state_->particles;
}

CameraRig& World::camera() {
    return state_->aimed_rig();
}

Result<> World::follow(ObjectId object) {
    if (object != none<ObjectId>) {
        if (auto present = objects().require(object); !present) return present;
    }
    state_->rig.move_to(camera().center());
    state_->rig.followed_ = object == none<ObjectId> ? object : state_->objects.id_of(index_of(object));
    return {};
}

void World::tick(std::uint32_t count) {
    state_->tick_particles(count);
    for (; count > 0; --count) {
        camera().tick();
        ++state_->ticks;
    }
}

std::int64_t World::ticks() const {
    return state_->ticks;
}

Result<Parallax> World::definition(ParallaxId layer) const {
    if (!state_->has(layer)) return state_->refuse(layer);
    Parallax now = state_->parallax[layer];
    now.tilemap = state_->mark(now.tilemap);
    now.uv = state_->parallax.uv_at(layer, static_cast<double>(ticks()));
    return now;
}

Result<> World::replace(ParallaxId layer, const Parallax& definition) {
    if (!state_->has(layer)) return state_->refuse(layer);
    if (definition.tilemap != none<TilemapId> && !state_->has(definition.tilemap))
        return state_->refuse(definition.tilemap);
    const auto has_image = [&](const Named<Parallax>& other) { return other.value.image == definition.image; };
    if (definition.image != none<ImageId> && std::ranges::none_of(state_->tables.parallax, has_image))
        return bad_id("image", index_of(definition.image), "is not that of a parallax layer");
    return state_->parallax.replace(layer, definition, ticks());
}

Result<> World::set_parameter(MaterialId material, std::string_view name, glm::vec4 value) {
    const PackTables& tables = state_->tables;
    if (index_of(material) >= tables.materials.size()) return bad_id("material", index_of(material));
    const Range range = tables.materials[index_of(material)].parameters;
    return find_in_range<std::uint32_t>(tables, tables.parameters, range, name, "parameter")
        .map([&](std::uint32_t index) { state_->parameters[index] = value; });
}

void World::show_layer(int layer, bool shown) {
    if (layer >= min_layer && layer <= max_layer)
        state_->hidden_layers[static_cast<std::size_t>(layer - min_layer)] = !shown;
}

bool World::is_shown(int layer) const {
    return layer >= min_layer && layer <= max_layer && state_->shows_layer(layer);
}

Result<> World::show(TilemapId tilemap, bool shown) {
    if (!state_->has(tilemap)) return state_->refuse(tilemap);
    state_->terrain.tilemap(index_of(tilemap)).shown = shown;
    return {};
}

Result<> World::set_tint(TilemapId tilemap, Colour tint) {
    if (!state_->has(tilemap)) return state_->refuse(tilemap);
    state_->terrain.tilemap(index_of(tilemap)).tint = tint;
    return {};
}

Result<Colour> World::tint(TilemapId tilemap) const {
    if (!state_->has(tilemap)) return state_->refuse(tilemap);
    return state_->terrain.tilemaps()[index_of(tilemap)].tint;
}

Result<Cell> World::cell(TilemapId tilemap, glm::ivec2 at) {
    if (!state_->has(tilemap)) return state_->refuse(tilemap);
    Terrain& terrain = state_->terrain;
    if (auto checked = Terrain::check(at); !checked) return fail(checked.error());
    Cell found = terrain.cell(index_of(tilemap), at);
    found.tile = state_->mark(found.tile);
    return state_->unless_failed(found);
}

Result<> World::edit(TilemapId tilemap, glm::ivec2 at, const CellEdit& edit) {
    if (!state_->has(tilemap)) return state_->refuse(tilemap);
    if (edit.tile && *edit.tile != no_tile && !state_->has(*edit.tile)) return state_->refuse(*edit.tile);
    return state_->terrain.edit(index_of(tilemap), at, edit);
}

Result<> World::set_heights(TilemapId tilemap, std::span<const HeightEdit> edits) {
    if (!state_->has(tilemap)) return state_->refuse(tilemap);
    return state_->terrain.set_heights(index_of(tilemap), edits);
}

Result<float> World::ground_surface(glm::vec2 at) {
    return state_->unless_failed(static_cast<float>(state_->terrain.ground_surface(at)));
}

Result<int> World::ground_height(glm::vec2 at) {
    return state_->unless_failed(state_->terrain.ground_height(cell_under(at.x, at.y)));
}

Result<std::optional<float>> World::height_at(TilemapId tilemap, glm::vec2 at) {
    return cell(tilemap, glm::min(cell_under(at.x, at.y), max_cell)).map([&](const Cell& found) {
        const float height = static_cast<float>(CellSurface{found.height, found.slope}.height_at(within_cell(at))) +
                             state_->tilemaps()[index_of(tilemap)].lift;
        return found.tile == no_tile ? std::nullopt : std::optional(height);
    });
}

Result<> World::supports_turns() const {
    return state_->check_turn(1);
}

Frame& World::begin_frame(const Camera& camera, double alpha) {
    state_->frame.begin(camera, alpha);
    return state_->frame;
}

}  // namespace laige
