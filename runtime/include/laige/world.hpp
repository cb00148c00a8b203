#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "laige/camera.hpp"
#include "laige/camera_rig.hpp"
#include "laige/cells.hpp"
#include "laige/frame.hpp"
#include "laige/lighting.hpp"
#include "laige/objects.hpp"
#include "laige/pack.hpp"
#include "laige/particles.hpp"
#include "laige/properties.hpp"
#include "laige/saves.hpp"
#include "laige/snapshot.hpp"

namespace laige {

/// Something that a frame got past but that the game's developer should hear of. Each kind comes once a frame at most.
struct Warning {
    enum class Kind : std::uint8_t { dropped_sprites, invalid_sprites, key_overrides, dropped_lamps };

    Kind kind = Kind::dropped_sprites;
    std::size_t count = 0;
};

/// Storage is reserved at set-up, and costs memory only once it is used.
struct WorldOptions {
    std::string_view scene{};  ///< The pack's first scene if empty.
    std::size_t max_sprites = 10'000;
    std::size_t max_screen_sprites = 10'000;  ///< Each glyph of a text is one.
    std::size_t max_new_emitters = 64;
    /// Unedited chunks kept decoded. A view of more is still drawn whole.
    std::size_t cached_chunks = 4096;
    std::size_t max_edited_chunks = 16'384;  ///< Those that differ from the pack's. They stay resident.
    std::size_t max_new_chunks = 16'384;     ///< Of the edited chunks, those that the pack does not have.
    /// Tops, walls and pictures of the chunks in view. A frame that needs more than was reserved allocates, up to the
    /// maximum.
    std::size_t reserved_tile_quads = std::size_t{1} << 18;
    std::size_t max_tile_quads = std::size_t{1} << 23;
    std::function<void(const Warning&)> on_warning{};
    std::size_t max_spawned_objects = 1'000'000;  ///< At one time. Their storage grows as they are spawned.
    std::size_t max_lamps = 256;                  ///< That light one view. Up to 1,024.
};

/// An entry in one of a scene's lists. Its name lasts as long as the pack.
template <class Id>
struct Listed {
    Id id;
    std::string_view name;
};

struct ListedTilemap {
    TilemapId id;
    std::string_view name;
    TilemapKind kind = TilemapKind::ground;
    int layer = 0;
    bool follows_ground = false;  ///< Its cells have no heights of their own to edit.
};

/// One scene of a pack, with its live edits. Use it from one thread at a time: even reading a cell may decode a chunk.
/// A null id, one that the scene lacks and one of another scene are each a `not_found` error, and change nothing.
class World {
public:
    [[nodiscard]] static Result<World> create(const Pack& pack, const WorldOptions& options = {});
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    const Pack& pack() const;
    const SceneRecord& scene() const;
    const Projection& projection() const;

    /// Look-ups scan the names, so keep the ids. Those of tiles, tilemaps and so on follow the scene's order.
    [[nodiscard]] Result<TileId> tile(std::string_view name) const;
    [[nodiscard]] Result<TilemapId> tilemap(std::string_view name) const;
    [[nodiscard]] Result<SpriteId> sprite(std::string_view name) const;
    [[nodiscard]] Result<ParallaxId> parallax(std::string_view name) const;
    [[nodiscard]] Result<EmitterId> emitter(std::string_view name) const;
    [[nodiscard]] Result<MaterialId> material(std::string_view name) const;
    [[nodiscard]] Result<FontId> font(std::string_view name) const;
    [[nodiscard]] Result<PrefabId> prefab(std::string_view name) const;

    /// Each makes a list, in the scene's order.
    std::vector<ListedTilemap> tilemaps() const;
    std::vector<Listed<TileId>> tiles() const;
    std::vector<Listed<SpriteId>> sprites() const;

    /// The number of the layer that a tilemap, or a layer of an imported map, is on.
    [[nodiscard]] Result<int> layer(std::string_view name) const;

    /// Empty for an id that is null, unknown or another scene's.
    std::string_view name(TileId tile) const;
    std::string_view name(TilemapId tilemap) const;
    Properties properties() const;
    Properties properties(TileId tile) const;
    Properties properties(TilemapId tilemap) const;

    Objects objects();
    Particles& particles();

    /// The first call sets light up, from the scene's. It needs `laige::runtime`.
    Lighting lighting();

    /// It starts from the scene's `camera`, and ticks with the world.
    CameraRig& camera();

    /// Has the camera follow an object from now on, or with a null id stay where it is.
    Result<> follow(ObjectId object);

    /// Advances animations, paths, scrolling, particles and the camera. Move things after it, and then draw.
    void tick(std::uint32_t count = 1);
    std::int64_t ticks() const;

    /// The layer as it is now, with `uv` scrolled and wrapped.
    [[nodiscard]] Result<Parallax> definition(ParallaxId layer) const;

    /// An invalid definition is refused by its field's name, and changes nothing.
    [[nodiscard]] Result<> replace(ParallaxId layer, const Parallax& definition);

    /// For every sprite with that material. A parameter of fewer than four numbers takes the first.
    [[nodiscard]] Result<> set_parameter(MaterialId material, std::string_view name, glm::vec4 value);

    /// What is hidden is neither drawn nor picked, but can still be stood on. An unknown layer is ignored.
    void show_layer(int layer, bool shown);
    Result<> show(TilemapId tilemap, bool shown);
    bool is_shown(int layer) const;

    /// Multiplies all of a tilemap's art, in place of the scene's `tint`. It takes constant time, and edits no cell.
    Result<> set_tint(TilemapId tilemap, Colour tint);
    [[nodiscard]] Result<Colour> tint(TilemapId tilemap) const;

    /// Any cell of the domain can be read. On a tilemap that follows the ground, the height is the ground's.
    [[nodiscard]] Result<Cell> cell(TilemapId tilemap, glm::ivec2 at);

    /// The box of the cells that have a tile now; none if no cell has. It decodes only chunks on the box's edge.
    [[nodiscard]] Result<std::optional<Between<glm::ivec2>>> extent(TilemapId tilemap);

    /// O(1), and allocates nothing unless it fails. A cell outside the tilemap grows it by a chunk. A refused edit
    /// changes nothing.
    [[nodiscard]] Result<> edit(TilemapId tilemap, glm::ivec2 at, const CellEdit& edit);

    /// The same as `edit` for each in turn, but quicker for many scattered cells. It stops at the first that is
    /// refused.
    [[nodiscard]] Result<> set_heights(TilemapId tilemap, std::span<const HeightEdit> edits);

    /// The same as `cell` and `edit` for each cell of a rectangle, but many times quicker. Neither allocates, and a
    /// refused write changes nothing.
    [[nodiscard]] Result<> read_cells(TilemapId tilemap, CellRect rect, const CellArrays& out);
    [[nodiscard]] Result<> write_cells(TilemapId tilemap, CellRect rect, const CellValues& values);

    /// Raises the lowest corners of an area by a step at a time, or with negative `steps` lowers the highest, and
    /// slopes the land round them. An area of no size is the one corner. Cliffs stay cliffs. It gives the cells that it
    /// may have changed, and allocates; if it is refused, it changes nothing.
    [[nodiscard]] Result<CellRect> raise_land(TilemapId tilemap, CellRect area, int steps);

    /// The first decodes every chunk. A later one shares with the one before all but the chunks edited in between.
    [[nodiscard]] Result<Snapshot> snapshot();

    /// All in which cells and objects differ from the pack's, as bytes for the game to store. They go by names, and so
    /// outlast updates of the scene.
    [[nodiscard]] Result<std::vector<std::byte>> save_edits(const SaveOptions& options = {});

    /// Replaces all edits with saved ones. Bytes that are damaged, use a name that the scene has lost or exceed this
    /// world's budgets are refused, and change nothing. Spawned objects get new ids. It allocates.
    [[nodiscard]] Result<> restore_edits(std::span<const std::byte> saved, const RestoreOptions& options = {});

    /// The height at which an object at that point stands, or 0 where there is no ground.
    [[nodiscard]] Result<float> ground_surface(glm::vec2 at);
    /// The same without the cell's slope.
    [[nodiscard]] Result<int> ground_height(glm::vec2 at);

    /// The highest surface at or below a point: of ground and bridges, of tiles' boxes, and of shown objects' boxes and
    /// roofs. A world's first call indexes its objects.
    [[nodiscard]] Result<std::optional<float>> surface_height(glm::vec3 point);

    /// Whether any of those fills the point, or the line from there up by `height`. Touching does not count.
    [[nodiscard]] Result<bool> is_solid(glm::vec3 point, float height = 0);

    /// The cells whose middles are within `radius` tiles of an eye and in its sight, row by row. The solids that cast
    /// shadows block the sight of what is behind them, but not of their own cells. The eye looks at a point `height`
    /// steps above each cell's floor. The radius is at most 128.
    [[nodiscard]] Result<std::vector<glm::ivec2>> visible_cells(glm::vec3 eye, float radius, float height = 1);

    /// The height of one tilemap's surface at a point; none where it has no tile.
    [[nodiscard]] Result<std::optional<float>> height_at(TilemapId tilemap, glm::vec2 at);

    /// The box round all that is drawn but repeating images; none for an empty scene.
    /// Parallax goes by the `camera`'s position, or without one stays at rest. The pixels are those of the projection
    /// at that turn.
    [[nodiscard]] Result<std::optional<PixelBox>> bounds(std::optional<glm::dvec2> camera = {}, int turn = 0);

    /// Fails by name if the scene can only be shown at turn 0.
    [[nodiscard]] Result<> supports_turns() const;

    /// Forgets the last frame's sprites and draw list. The frame lasts as long as the world, also when that is moved.
    /// `alpha` is how far the frame is from the tick before (0) to the current one (1).
    Frame& begin_frame(const Camera& camera, double alpha = 1);

private:
    struct State;

    explicit World(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace laige
