#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gl/atlas_layout.hpp"
#include "gl/atlas_regions.hpp"
#include "gl/gl_objects.hpp"
#include "gl/outline.hpp"

namespace laige {

/// A driver may hold several errors. This reads them all, and fails if one is a lack of memory.
Result<> check_memory(const GlApi& gl);

/// One of a pack's textures as an array texture, with its pictures' mipmaps. It is planned first, and then uploaded.
class GpuTexture {
public:
    struct Page {
        std::vector<AtlasRegion> regions;
        std::vector<std::array<OutlineCorner, 4>> outlines{};  ///< By region, once it is uploaded.
        bool uploaded = false;
    };

    /// `regions` are those of its pages, and are moved from.
    GpuTexture(const TextureRecord& record, bool repeats, std::span<std::vector<AtlasRegion>> regions);

    /// Takes the storage of another pack's texture, if this one fits in it. `unchanged` says which of this one's pages
    /// have the texels of the other's.
    bool take_over(GpuTexture& old, const std::vector<bool>& unchanged);

    /// Uploads the pages that it lacks, and adds them to the count.
    Result<> upload(GlObjects& objects, const Pack& pack, std::uint64_t& count);

    /// Whether their pages are of one size and kind.
    bool is_like(const GpuTexture& other) const {
        return record_.width == other.record_.width && record_.height == other.record_.height &&
               repeats_ == other.repeats_;
    }

    const TextureRecord& record() const { return record_; }
    GLuint name() const { return name_; }  ///< 0 while it has no storage.
    bool repeats() const { return repeats_; }
    glm::ivec3 size() const;
    glm::ivec3 white() const { return layout_.white(); }
    const Page& page(std::size_t index) const { return pages_[index]; }
    const Strip& strip(std::size_t page, std::size_t region) const { return strips_[page][region]; }

private:
    Result<> allocate(GlObjects& objects);
    void upload_page(const GlApi& gl, std::uint32_t index, std::span<const std::uint8_t> rgba, MipmapMaker& maker);

    TextureRecord record_;
    bool repeats_;  ///< One image fills it, and its mipmaps are the texture's own.
    GLuint name_ = 0;
    AtlasLayout layout_;
    std::vector<Page> pages_;
    std::vector<std::vector<Strip>> strips_;  ///< By page and region.
};

}  // namespace laige
