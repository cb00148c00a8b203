#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bake/atlas.hpp"
#include "bake/cut_queue.hpp"
#include "bake/picture_loader.hpp"
#include "bake/shape_baker.hpp"
#include "laige/scene.hpp"

namespace laige {

enum class Alpha : std::uint8_t { straight, premultiplied };

/// Makes the frames and animations of tiles, sprites and parallax images, and writes their records. The records lack
/// their frames until `finish`, and after an error they are not valid.
class ArtBaker {
public:
    ArtBaker(PictureLoader& loader, CutQueue& queue, Atlas& atlas, BakeCache& cache, PackWriter& writer,
             Diagnostics& diagnostics)
        : atlas_(atlas),
          writer_(writer),
          diagnostics_(diagnostics),
          loader_(loader),
          queue_(queue),
          shapes_(atlas, cache, writer, diagnostics) {}

    /// All of the record but its properties.
    TileRecord bake(const TileDefinition& tile, const Scene& scene);
    SpriteRecord bake(const SpriteDefinition& sprite, const Scene& scene);
    ImageId bake(const ImageSource& image, const Scene& scene);

    /// Adds a picture that is in memory, without its clear margins, and gives its frame's index. `pivot` counts from
    /// the image's top-left corner. An image without pixels is taken for one clear pixel.
    std::uint32_t add_frame(const Image& image, Alpha alpha, glm::dvec2 pivot, Filter filter);

    void finish();

private:
    struct Sheets;
    struct Source;

    /// With each step's place in the sheet for what it shows.
    std::vector<StepRecord> steps_of(const TrackDefinition& track, Playback playback, std::size_t frames,
                                     std::size_t columns);
    /// Appends to the table of looks.
    void add_look(const TileDefinition& tile, const Sheets& sheets, std::size_t frame, const Scene& scene);
    void add_texture(const Cutout& cutout, std::uint32_t LookRecord::* part, Filter filter,
                     const FrameOptions& options);
    void add_picture(const TileDefinition& tile, const Sheets& sheets, std::size_t frame, const Scene& scene);
    void add_cel(const SpriteDefinition& sprite, const Sheets& sheets, std::size_t frame, const Scene& scene);

    void lay_out_turns(const ShapeDefinition& shape, Sheets& sheets);
    /// Cuts one frame of pre-drawn art, at each turn that has its own. `prepare(source)` gives the recipe for each, and
    /// `use(cut, add)` is called once all are cut. There, `add(form, options_of)` adds one of a `Cut`'s forms at every
    /// turn, with `options_of(source)`, and gives its frame.
    void cut_turns(const ShapedThing& thing, const Sheets& sheets, std::size_t frame, const auto& prepare, auto use);
    /// Draws the thing's boxes with one frame of the textures.
    std::uint32_t paint(const ShapedThing& thing, const Sheets& sheets, std::size_t frame);

    Atlas& atlas_;
    PackWriter& writer_;
    Diagnostics& diagnostics_;
    PictureLoader& loader_;
    CutQueue& queue_;
    ShapeBaker shapes_;
    std::vector<Range> steps_of_cels_;  ///< Sprites' steps, which name cels until those have their frames.
};

/// The records that `add` appends to `table`.
Range appended(const auto& table, const auto& add) {
    const std::size_t first = table.size();
    add();
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(table.size() - first)};
}

}  // namespace laige
