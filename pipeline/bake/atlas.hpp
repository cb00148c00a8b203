#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <utility>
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
    bool wholly_unlit = false;
    /// Of the part that is unlit, which lies within the picture. A pointer keeps the many frames without one small.
    std::shared_ptr<const AtlasPicture> mask{};
};

inline std::shared_ptr<const AtlasPicture> shared_mask(const std::optional<AtlasPicture>& mask) {
    return mask ? std::make_shared<AtlasPicture>(*mask) : nullptr;
}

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
        std::optional<AtlasPicture> mask;  ///< It is placed with the picture, so that they share a texture.
        FrameRecord place{};
        FrameRecord mask_place{};

        /// With its extrusion, and where the room for its mask starts in that.
        std::pair<glm::ivec2, glm::ivec2> room() const;
    };
    struct Frame {
        std::size_t stored;
        glm::ivec2 corner;
        FrameOptions options;
        std::uint32_t mask = no_index;
        bool is_mask = false;
    };

    std::uint32_t add(Digest key, const Frame& frame);

    /// These add the textures that the pictures need, and give each its place.
    void place_together(std::span<const std::size_t> members, int page_size, std::vector<TextureRecord>& textures);
    void place_alone(Stored& stored, std::vector<TextureRecord>& textures);

    void add_page(glm::ivec2 size, int padding, Filter filter, bool starts_texture,
                  std::vector<TextureRecord>& textures);
    /// `page` counts from the first of `texture`, and may run on into the textures after it.
    FrameRecord put(const AtlasPicture& picture, std::size_t texture, std::size_t page, glm::ivec2 corner,
                    std::span<const TextureRecord> textures);

    Purpose purpose_;
    PixelStore pixels_;
    std::uint64_t kept_texels_ = 0;
    std::uint64_t stored_texels_ = 0;
    std::vector<Stored> stored_;
    DigestMap<std::size_t> stored_indices_;
    std::deque<Frame> frames_;
    DigestMap<std::uint32_t> frame_indices_;
    std::vector<PagePlan> pages_;
};

/// The error for art of more than `max_pack_texels`.
Error too_many_texels();

}  // namespace laige
