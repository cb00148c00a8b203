#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <glm/mat2x2.hpp>

#include "frame/geometry.hpp"
#include "light/casters.hpp"
#include "light/frame_forms.hpp"
#include "light/gl/sample_sheet.hpp"

// A patch is a grid of points on one face of a quad, at most a seventh of a tile apart. Their light is worked out once
// a frame, and the quad's pixels blend it, so a pixel costs the same however many lamps reach it. A picture that is not
// of a few faces has a patch of texels instead, whose points are those of its height map.
namespace laige {

/// Where a quad finds its light, as light.vert reads it.
struct PatchEntry {
    glm::mat2 to_patch{0};  ///< From its pixels, counted from its position, or else its texels, to samples.
    glm::vec2 at_position{};
    /// The column and the row of its first sample, in 16 bits each; or its first box's texel.
    std::uint32_t start = 0;
    /// Its last sample, from the first; or minus the number of its boxes. For a patch of texels, y is inverted.
    glm::i16vec2 last{};
};

/// As light.frag reads it, from its quad's position. Its top, its wall along x and its wall along y have patches of one
/// width, one below another.
struct PatchedBox {
    glm::vec2 far_corner;
    glm::vec2 size;
    float top;
    float depth;
    std::uint32_t start;
    std::uint32_t shape;  ///< Its strips less one in 8 bits, and the last rows of its top and of a wall in 12 each.
};

/// As samples.frag reads it. It takes the place of a box in the table.
struct PatchedMap {
    glm::vec2 spacing;  ///< The tiles from one sample's ray to the next's, in a row.
    glm::vec2 scale;
    std::uint32_t map;       ///< The word of the table of frames that says where the height map is.
    std::uint32_t stride;    ///< Twice the texels between samples, plus 1 if the map is of plane faces.
    glm::ivec2 first_texel;  ///< That of the sheet's first sample, if the patch reached there.
};

/// Gives the quads of one list their patches.
class PatchMaker {
public:
    /// A card's light starts this many tiles above its pivot, which clears a slope.
    static constexpr double card_foot = 0.125;

    PatchMaker(const DrawList& list, double tiles_per_step, std::span<const FrameForm> forms, SampleSheet& sheet,
               std::vector<PatchedBox>& boxes);

    /// None if there is no room, or lighting its pixels one by one is quicker. One that is out of view gets no patch,
    /// unless its batch has a material, which may draw beyond its picture.
    std::optional<PatchEntry> entry_of(const Instance& quad, const Batch& batch);

    bool made_texel_patch() const { return made_texel_patch_; }

private:
    struct Patch;
    using Entry = std::optional<PatchEntry>;

    glm::dvec2 pixels(glm::dvec3 point) const;
    int intervals_over(double tiles) const;
    void write(const Patch& patch, glm::ivec2 place);
    Entry add(const Patch& patch, const glm::dmat2& to_patch, glm::dvec2 at_position);
    Entry add(const Patch& patch, glm::dvec3 position);

    Area area_under(const PixelBox& box, double z) const;
    Area in_view(const Area& area, double z) const;
    Entry plane(glm::dvec3 position, glm::ivec2 gradient, const Area& area, int without = Facet::no_corner);
    Patch wall_patch(bool along_x, glm::dvec3 origin, double length, double depth, int strips) const;
    bool add_box(const SolidBox& box, glm::dvec3 position, glm::bvec2 has_walls = {true, true});
    PatchEntry entry_of_last_boxes(std::size_t count) const;

    Entry top(const Instance& quad, glm::dvec3 position);
    Entry wall(const Instance& quad, glm::dvec3 position);
    Entry flat(const FrameView& frame, glm::dvec3 position, const Placement& placement);
    Entry decal(const Instance& quad, glm::dvec3 position, const PixelBox& box);
    Entry card(glm::dvec3 position, const PixelBox& box);
    Entry block(const Instance& quad, glm::dvec3 position, const PixelBox& box);
    Entry building(const Instance& quad, std::uint32_t frame, glm::dvec3 position);
    Entry texels(const Instance& quad, const FramePart& part, glm::dvec3 position, const Placement& placement);

    const DrawList& list_;
    double tiles_per_step_;
    std::span<const FrameForm> forms_;
    SampleSheet& sheet_;
    std::vector<PatchedBox>& boxes_;
    glm::dvec2 tile_size_;
    glm::dmat2 to_ground_;
    glm::dvec2 facing_;  ///< For each axis, 1 or -1: the way to the camera.
    double intervals_per_tile_;
    PixelBox view_;
    bool has_tiny_tiles_;
    double texel_samples_left_;
    bool made_texel_patch_ = false;
};

}  // namespace laige
