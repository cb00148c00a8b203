#pragma once

#include <array>
#include <map>
#include <optional>

#include "bake/atlas.hpp"
#include "bake/box_painter.hpp"
#include "bake/picture_loader.hpp"

namespace laige {

/// A tile or a sprite, as far as its shape and its turns go.
struct ShapedThing {
    const Scene& scene;
    const ShapeDefinition& shape;
    glm::vec2 origin{};  ///< Its pivot, from the point that its boxes count from.
    Slope slope{};

    /// Whether it has nothing for a `ShapeBaker` to do.
    bool is_plain() const {
        return shape.boxes.empty() && !shape.height_map && shape.turns.empty() && slope.is_level();
    }
    int turns() const { return scene.may_turn && scene.projection.supports_turns() ? 4 : 1; }
};

/// Adds the frames of things that have a shape or art for other turns, with their height maps and their boxes.
class ShapeBaker {
public:
    ShapeBaker(Atlas& atlas, PackWriter& writer, Diagnostics& diagnostics)
        : atlas_(atlas), writer_(writer), diagnostics_(diagnostics) {}

    /// One picture of a thing.
    struct View {
        AtlasPicture picture;
        FrameOptions options;
        Cutout cutout{};
        const HeightMapSource* height_map = nullptr;
        std::size_t image = 0;  ///< The place of the cutout's source among the thing's.
        bool mirrored = false;
        Raster<float> heights{};            ///< Of the artist's picture, if they are known already.
        Raster<std::uint8_t> clearances{};  ///< The same.
    };
    /// By turn. Those that are missing are made from the first.
    using Views = std::array<std::optional<View>, 4>;

    /// Each gives the frame of turn 0.
    std::uint32_t add(const ShapedThing& thing, const Views& views);
    std::uint32_t paint(const ShapedThing& thing, const BoxTextures& textures);

private:
    /// Its options, with its shape at that turn.
    FrameOptions shaped(const ShapedThing& thing, const View& view, int turn);
    TurnedFrame derive(const ShapedThing& thing, const View& first, FrameOptions options, int turn);
    Raster<float> read_heights(const View& view);
    std::uint32_t add_height_map(Raster<float> heights, const Location& where,
                                 const Raster<std::uint8_t>& clearances = {});
    Range add_boxes(std::span<const SolidBox> boxes);

    Atlas& atlas_;
    PackWriter& writer_;
    Diagnostics& diagnostics_;
    std::optional<PackEncoder> encoder_;
    DigestMap<std::uint32_t> height_maps_;  ///< By their heights, and by all that those were cast from.
    DigestMap<Range> boxes_;
    std::uint64_t height_texels_ = 0;
    std::filesystem::path loaded_path_;
    Result<Image> loaded_levels_;  ///< The two bytes of each level are its red and its green.
};

}  // namespace laige
