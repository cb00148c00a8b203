#pragma once

#include <cstddef>
#include <cstdint>

#include "internal/bad_id.hpp"
#include "laige/pack_records.hpp"

namespace laige {

/// Puts a scene's mark on the ids that go to a game, and recognises those that come back.
class SceneMark {
public:
    /// Of no scene: its ids are bare indices.
    SceneMark() = default;

    /// From the scene's place and name alone, so that ids hold across worlds of the scene and across a new bake.
    SceneMark(const PackTables& tables, const SceneRecord& scene) {
        constexpr int place_bits = 12;
        for (const char letter : tables.text(scene.name)) value_ = value_ * 31 + static_cast<unsigned char>(letter);
        value_ = 1U << 31 | ((value_ << place_bits) + static_cast<std::uint32_t>(&scene - tables.scenes.data()));
    }

    /// `id` as this scene's. A null one stays null.
    template <class Tag>
    SceneId<Tag> operator()(SceneId<Tag> id) const {
        id.mark_ = value_;
        return id;
    }

    /// Whether `id` is one of the first `count` of its kind, and not another scene's.
    template <class Tag>
    bool accepts(SceneId<Tag> id, std::size_t count) const {
        return id.index_ < count && (id.mark_ == value_ || id.mark_ == 0);
    }

    /// The error for an id that `accepts` turned down.
    template <class Tag>
    tl::unexpected<Error> refuse(SceneId<Tag> id, const char* kind) const {
        return accepts(id, no_index) ? bad_id(kind, id.index_) : bad_id(kind, id.index_, "is of another scene");
    }

private:
    std::uint32_t value_ = 0;
};

}  // namespace laige
