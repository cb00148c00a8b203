#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "internal/bad_id.hpp"
#include "laige/pack_records.hpp"

namespace laige {

/// Puts a scene's mark on the ids that go to a game, and recognises those that come back.
class SceneMark {
public:
    /// Of no scene. Other scenes refuse its ids.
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

    /// The same for a place that is used again.
    template <class Tag>
    SceneId<Tag> operator()(SceneId<Tag> id, std::uint32_t generation) const {
        id.generation_ = generation;
        return (*this)(id);
    }

    /// Whether `id` means what is in its place now, as a bare index always does.
    template <class Tag>
    static bool is_current(SceneId<Tag> id, std::uint32_t generation) {
        return id.generation_ == generation || id.mark_ == 0;
    }

    /// The place of the first id that is neither null nor accepted, or the span's size.
    template <class Tag>
    std::size_t first_refused(std::span<const SceneId<Tag>> ids, std::uint32_t count) const {
        const auto is_refused = [count, own = value_](const SceneId<Tag>& id) {
            const auto bit = [](bool set) { return static_cast<unsigned>(set); };
            return bit(id.index_ != no_index) & (bit(id.index_ >= count) | (bit(id.mark_ != own) & bit(id.mark_ != 0)));
        };
        // With no early exit, this is vector code.
        unsigned any = 0;
        for (const SceneId<Tag>& id : ids) any |= is_refused(id);
        return any == 0 ? ids.size() : static_cast<std::size_t>(std::ranges::find_if(ids, is_refused) - ids.begin());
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
    std::uint32_t value_ = 1;
};

}  // namespace laige
