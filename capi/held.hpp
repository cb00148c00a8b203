#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "call.hpp"

// What the handles of packs and worlds stand for.
namespace laige::capi {

/// The copy that a pack reads from, if it has one. All that is made from the pack shares it.
using PackBytes = std::shared_ptr<const std::vector<std::byte>>;

template <>
struct Held<laige_pack> final : Entry {
    Held(PackBytes copy, Pack opened) : bytes(std::move(copy)), pack(std::move(opened)) {}

    PackBytes bytes;
    Pack pack;
};

template <>
struct Held<laige_world> final : Entry {
    Held(PackBytes copy, World created) : bytes(std::move(copy)), world(std::move(created)) {}

    /// The frame that was begun, which must then be built again.
    Result<Frame*> frame_to_change();

    /// Of the frame as it was last built.
    Result<const DrawList*> built_list() const;

    PackBytes bytes;
    World world;
    Frame* frame = nullptr;
    std::optional<Result<DrawList>> built;
    Loan<laige_rig> rig;
    Loan<laige_particles> particles;
    std::vector<std::byte> saved;

    // Room for the caller's ids in their C++ form.
    std::vector<TileId> tiles;
    std::vector<TilemapId> tilemaps;
};

inline const Pack& cpp(laige_pack* pack) {
    return held(pack).pack;
}

inline World& cpp(laige_world* world) {
    return held(world).world;
}

template <class C>
std::span<const CppOf<C>> convert_ids(const C* ids, std::size_t count, std::vector<CppOf<C>>& room) {
    room.resize(count);
    std::transform(ids, ids + count, room.begin(), [](const C& id) { return to_cpp(id); });
    return room;
}

inline laige_string text_of(const Pack& pack, Range range) {
    return to_c<laige_string>(pack.tables().text(range));
}

/// `with_light` in a program that links any call of light.cpp, and otherwise null.
inline Pack (*add_light)(Pack) = nullptr;

laige_scene describe(const Pack& pack, const SceneRecord& scene);

}  // namespace laige::capi
