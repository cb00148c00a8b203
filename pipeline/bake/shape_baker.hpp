#pragma once

#include <array>
#include <functional>
#include <optional>

#include "bake/atlas.hpp"
#include "bake/box_painter.hpp"
#include "bake/height_maps.hpp"
#include "bake/picture_loader.hpp"

namespace laige {

/// A tile or a sprite, as far as its shape and its turns go.
struct ShapedThing {
    const Scene& scene;
    const ShapeDefinition& shape;
    glm::vec2 origin{};  ///< Its pivot, from the point that its boxes count from.
    Slope slope{};
    /// Whether a turn chooses another of its pictures, by direction or by neighbours. None is then mirrored or moved.
    bool has_all_sides = false;

    /// Whether it has nothing for a `ShapeBaker` to do.
    bool is_plain() const {
        return shape.boxes.empty() && !shape.height_map && shape.turns.empty() && slope.is_level();
    }
    int turns() const { return scene.may_turn && scene.projection.supports_turns() ? 4 : 1; }
};

/// Adds the frames of things that have a shape or art for other turns, with their height maps and their boxes.
class ShapeBaker {
public:
    ShapeBaker(Atlas& atlas, BakeCache& cache, PackWriter& writer, Diagnostics& diagnostics)
        : atlas_(atlas), cache_(cache), writer_(writer), diagnostics_(diagnostics) {}

    /// One picture of a thing.
    struct View {
        AtlasPicture picture;
        FrameOptions options;
        Cutout cutout{};
        const HeightMapSource* height_map = nullptr;
        std::size_t image = 0;  ///< The place of the cutout's source among the thing's.
        bool mirrored = false;
        std::optional<HeightLevels> heights{};  ///< If they are known already.
    };
    /// By turn. Those that are missing are made from the first.
    using Views = std::array<std::optional<View>, 4>;

    /// Each gives the frame of turn 0.
    std::uint32_t add(const ShapedThing& thing, const Views& views);
    /// The textures are a top, and both walls or neither. If the cache lacks a picture, `load` must bring
    /// their pixels, or else give false.
    std::uint32_t paint(const ShapedThing& thing, std::span<const Cutout> textures, const std::function<bool()>& load);

private:
    struct Painting {
        AtlasPicture picture;
        glm::vec2 pivot;
        HeightLevels heights;
        std::optional<AtlasPicture> mask;
    };
    /// The last height map that was read.
    struct HeightFile {
        std::filesystem::path path{};
        Result<ImageFile> file{};
        Result<ImageSummary> summary{};
        Result<Image> levels{};  ///< Without pixels until they are needed.
    };

    Painting paint_at(const ShapedThing& thing, const Projection& projection, std::span<const Cutout> textures);
    /// Its options, with its shape at that turn.
    FrameOptions shaped(const ShapedThing& thing, const View& view, int turn);
    TurnedFrame derive(const ShapedThing& thing, const View& first, FrameOptions options, int turn);
    Result<HeightLevels> read_heights(const std::filesystem::path& path, const View& view);
    static Raster<float> heights_in(const Image& file, const View& view);
    Range add_boxes(std::span<const SolidBox> boxes);

    Atlas& atlas_;
    BakeCache& cache_;
    PackWriter& writer_;
    Diagnostics& diagnostics_;
    HeightMaps height_maps_{cache_, writer_, diagnostics_};
    DigestMap<Range> boxes_;
    HeightFile loaded_;
};

}  // namespace laige
