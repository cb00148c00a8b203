#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "bake/atlas_picture.hpp"
#include "bake/page_writer.hpp"
#include "laige/pack_writer.hpp"

namespace laige {

struct FrameOptions {
    glm::vec2 pivot{};  ///< In the artist's picture.
    glm::vec3 footprint{};
    glm::ivec2 top{0, FrameRecord::no_walls};
    bool alone = false;  ///< Whether it needs a texture to itself, to repeat.
    /// A hash that outlasts a change of its pixels, which then moves no other picture.
    std::optional<std::uint64_t> identity{};
    /// In both, the frame that is being added is `no_index`.
    std::optional<ShapeRecord> shape{};
    std::optional<std::array<TurnedFrame, 3>> turns{};
};

/// Collects the frames of all scenes. Equal pixels are stored once for each filter.
class Atlas {
public:
    enum class Purpose : std::uint8_t {
        writing,
        measuring,  ///< It drops pixels, and only `check_limits` is of use.
    };

    explicit Atlas(Purpose purpose) : purpose_(purpose) {}

    /// Takes the pixels of pictures that will be added, unless they are in the cache's pages.
    void keep(PixelStore pixels);

    /// The frame's index.
    std::uint32_t add(const AtlasPicture& picture, Filter filter, const FrameOptions& options = {});

    /// Fails if what it has so far exceeds a limit of the format.
    Result<> check_limits() const;

    /// Writes the textures, their pages and the frames, and frees the pixels. Fails like `check_limits`.
    Result<> write(PackWriter& writer, int page_size, BakeCache& cache, const ProgressListener& listener);

private:
    struct Stored {
        AtlasPicture picture;
        Filter filter;
        bool alone;
        std::uint64_t identity;
        FrameRecord place{};
    };
    struct Frame {
        std::size_t stored;
        glm::ivec2 corner;
        FrameOptions options;
    };

    /// Adds the textures that these pictures need, and gives each its place.
    void place(std::span<const std::size_t> members, int page_size, int padding, std::vector<TextureRecord>& textures);

    Purpose purpose_;
    PixelStore pixels_;
    std::uint64_t kept_texels_ = 0;
    std::uint64_t stored_texels_ = 0;
    std::vector<Stored> stored_;
    DigestMap<std::size_t> stored_indices_;
    std::vector<Frame> frames_;
    DigestMap<std::uint32_t> frame_indices_;
    std::vector<PagePlan> pages_;
};

/// The error for art of more than `max_pack_texels`.
Error too_many_texels();

}  // namespace laige
