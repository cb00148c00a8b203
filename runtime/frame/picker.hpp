#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "frame/heights.hpp"
#include "frame/pick_source.hpp"

namespace laige {

/// Does for one point what the GPU does for each pixel, and gives the last thing that would be drawn there.
class Picker {
public:
    explicit Picker(PickSource& source);

    /// In the frame last built, which had those sprites.
    std::optional<Hit> pick(SpriteKinds kinds, glm::dvec2 screen, const PickFilter& filter);

private:
    /// A quad that is not clear at the point.
    struct Cover {
        int layer = 0;
        Section section = Section::cards;
        /// Within its section: the tilemap that draws by itself, the key, and then the order of equal keys.
        std::array<std::int64_t, 6> order{};
        bool hides = false;
        bool is_faint = false;  ///< Its tint lets through more than it shows.
        Surface surface;
        Hit hit;

        auto rank() const { return std::tie(layer, section, order); }
    };

    /// Adds the quad's cover, if it has one, for the caller to complete.
    Cover* sample(Instance quad, int layer);
    Cover* sample(const Instance& quad, const FramePart& part);
    /// Above the quad's position.
    double mapped_height(const ShapeRecord& shape, const Instance& quad, const FramePart& part,
                         const Placement& placement) const;
    void sample_sprites(SpriteKinds kinds, glm::dvec2 screen);
    void sample_chunk(const TilemapInView& map, glm::ivec2 chunk, MeshQuads quads, double radius, glm::dvec2 point);
    bool is_on_top(std::uint32_t tilemap, glm::ivec2 cell, double height) const;
    bool is_wanted(const Hit& hit, const PickFilter& filter) const;
    const Cover* top_of_layer(int layer, const PickFilter& filter, bool with_faint_solids) const;
    const Cover* top_of_all(const PickFilter& filter, bool with_faint_solids) const;

    PickSource& source_;
    const SceneState& world_ = source_.world;
    HeightModel heights_;
    glm::dvec2 pixel_{};  ///< From the anchor.
    std::vector<Cover> covers_;
};

}  // namespace laige
