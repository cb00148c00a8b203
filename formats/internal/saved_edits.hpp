#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "laige/error.hpp"
#include "laige/pack_records.hpp"

// The bytes of `World::save_edits`, as docs/saved-edits-format.md specifies them. `fields` lists a record's values in
// file order. What is left out is as the pack has it.
namespace laige::saved {

inline constexpr std::uint32_t version = 2;
inline constexpr std::uint32_t max_block_side = 64;

/// A longer name is listed anew for each use, so that a small save cannot fill the memory.
inline constexpr std::size_t max_shared_name = max_object_name;

/// A place in `Edits::names`.
enum class Name : std::uint32_t {};

/// Numbers for a rectangle's cells, as `encode_runs` gives them. 0 is a cell that did not change.
using Plane = std::string;

struct Block {
    glm::ivec2 corner{};
    glm::uvec2 size{};
    std::optional<Plane> tiles;     ///< 1 for no tile, else two more than a place in `Edits::tiles`.
    std::optional<Plane> heights;   ///< One more than `zigzag` of the height.
    std::optional<Plane> tints;     ///< The complement of red + 2^8 green + 2^16 blue + 2^24 alpha.
    std::optional<Plane> slopes{};  ///< One more than the rises, read as four decimal digits.

    static auto fields(auto& r) { return std::tie(r.corner, r.size, r.tiles, r.heights, r.tints, r.slopes); }
};

struct Tilemap {
    Name name{};
    std::optional<Colour> tint;
    std::vector<Block> blocks;

    static auto fields(auto& r) { return std::tie(r.name, r.tint, r.blocks); }
};

/// An empty name is none.
struct Style {
    std::optional<Name> sprite;
    std::optional<Name> clip;
    std::optional<std::uint32_t> frame;
    std::optional<Colour> tint;
    std::optional<glm::vec2> direction;
    std::optional<bool> flip_x;
    std::optional<std::int64_t> played;  ///< Ticks since its clip began.
    std::optional<bool> flip_y;
    std::optional<int> layer;
    std::optional<glm::vec2> scale;
    std::optional<float> rotation;
    std::optional<Blend> blend;
    std::optional<Facing> facing;
    std::optional<Name> material;
    std::optional<std::vector<std::uint16_t>> part;  ///< Empty, or x, y, width and height.
    std::optional<std::vector<DepthKey>> key;        ///< Empty, or one.
    std::optional<bool> pickable;
    std::optional<Colour> silhouette;
    std::optional<bool> hidden_in_fog;

    static auto fields(auto& r) {
        return std::tie(r.sprite, r.clip, r.frame, r.tint, r.direction, r.flip_x, r.played, r.flip_y, r.layer, r.scale,
                        r.rotation, r.blend, r.facing, r.material, r.part, r.key, r.pickable, r.silhouette,
                        r.hidden_in_fog);
    }
    friend bool operator==(const Style&, const Style&) = default;
};

struct Place {
    glm::dvec3 at{};           ///< From its parent, and without its path.
    std::uint8_t footing = 0;  ///< z counts from its parent (0), from the ground (1) or from zero (2).

    static auto fields(auto& r) { return std::tie(r.at, r.footing); }
};

/// With no value, it was taken away.
struct Property {
    Name name{};
    std::optional<bool> flag;
    std::optional<std::int64_t> integer;
    std::optional<double> real;
    std::optional<Name> text;

    static auto fields(auto& r) { return std::tie(r.name, r.flag, r.integer, r.real, r.text); }
};

struct Changes {
    std::optional<Place> place;
    std::optional<Style> style;
    std::optional<std::vector<Property>> properties;
    std::optional<bool> shown;
    std::optional<bool> removed;

    bool empty() const { return !place && !style && !properties && !shown && !removed; }
    static auto fields(auto& r) { return std::tie(r.place, r.style, r.properties, r.shown, r.removed); }
};

/// Which of a scene's or a prefab's objects is meant.
struct Key {
    Name name{};
    bool is_unique = false;  ///< Whether no other object had that name, which then says all.
    bool is_within = false;  ///< Whether it has no name, and `name` is that of the nearest parent that has one.
    Name type{};
    glm::vec2 at{};        ///< Where it was baked, from the nearest parent with a unique name.
    glm::vec2 in_world{};  ///< The same from the world's origin, for when that name is unique no longer, or only now.
    bool is_alone =
        false;  ///< Whether no other object was alike in all the above. Otherwise the rest tells them apart.
    float z = 0;
    Name sprite{};
    std::uint32_t ordinal = 0;
    std::optional<std::int64_t> tiled_id;

    static auto fields(auto& r) {
        return std::tie(r.name, r.is_unique, r.is_within, r.type, r.at, r.in_world, r.is_alone, r.z, r.sprite,
                        r.ordinal, r.tiled_id);
    }
};

struct Member {
    Key key;
    Changes changes;

    static auto fields(auto& r) { return std::tie(r.key, r.changes); }
};

struct Spawned {
    std::optional<Name> prefab;
    std::optional<Name> name;
    std::optional<Name> type;
    Changes changes;
    std::optional<std::vector<Member>> members;
    /// What it was spawned with, which its prefab's objects go by, if that has changed since.
    std::optional<bool> first_on_ground;
    std::optional<int> first_layer;

    static auto fields(auto& r) {
        return std::tie(r.prefab, r.name, r.type, r.changes, r.members, r.first_on_ground, r.first_layer);
    }
};

struct Objects {
    std::vector<Member> baked;
    std::vector<Spawned> spawned;

    static auto fields(auto& r) { return std::tie(r.baked, r.spawned); }
};

struct Edits {
    std::vector<std::string> names;
    Name scene{};
    std::vector<Name> tiles;
    std::vector<Tilemap> tilemaps;
    std::optional<Objects> objects;

    static auto fields(auto& r) { return std::tie(r.names, r.scene, r.tiles, r.tilemaps, r.objects); }
};

/// In format 1, the whole state of a cell that differs from the pack's.
struct Cell {
    TilemapId tilemap{};
    std::int16_t x = 0;
    std::int16_t y = 0;
    std::uint32_t tile = 0;  ///< As in a `TableCell`.
    std::int16_t height = 0;
    Colour tint;

    std::tuple<TilemapId, int, int> order() const { return {tilemap, y, x}; }
    static auto fields(auto& r) { return std::tie(r.tilemap, r.x, r.y, r.tile, r.height, r.tint); }
};

/// Format 1 holds cells by index, and so only for the map of that digest.
struct CellsOfOneMap {
    std::uint64_t map_digest = 0;
    std::vector<Cell> cells;
};

constexpr std::uint64_t zigzag(std::int64_t value) {
    return static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
}

constexpr std::int64_t unzigzag(std::uint64_t value) {
    return static_cast<std::int64_t>(value >> 1 ^ (0 - (value & 1)));
}

constexpr std::uint32_t number_of(Colour tint) {
    return ~(tint.r | tint.g << 8U | tint.b << 16U | std::uint32_t{tint.a} << 24U);
}

constexpr Colour tint_of(std::uint32_t number) {
    const auto level = [number](int shift) { return static_cast<std::uint8_t>(~number >> shift); };
    return {level(0), level(8), level(16), level(24)};
}

tl::unexpected<Error> damaged(const std::string& what);

std::vector<std::byte> encode(const Edits& edits);

/// Accepts any input. It verifies that the bytes are whole and that each name is one of the list's. What they mean is
/// the world's to check.
[[nodiscard]] Result<std::variant<Edits, CellsOfOneMap>> decode(std::span<const std::byte> bytes);

/// `numbers` are rows of `width`. Patches, and rows like the one before, take almost no room.
Plane encode_runs(std::span<const std::uint32_t> numbers, std::size_t width);

/// False unless the plane holds exactly that many numbers.
[[nodiscard]] bool decode_runs(const Plane& plane, std::size_t width, std::span<std::uint32_t> numbers);

}  // namespace laige::saved
