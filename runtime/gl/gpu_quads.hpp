#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "gl/data_texture.hpp"
#include "laige/draw_list.hpp"

namespace laige {

/// A draw list's instances on the GPU. Each instance of a draw call is a page of quads, so that one call reaches many
/// slices, and so that no vector lanes idle over the four vertices of a single quad.
class GpuQuads {
public:
    explicit GpuQuads(GlObjects& objects);

    /// Uploads what is streamed, and the resident slices that the GPU lacks. Gives their size in bytes.
    Result<std::size_t> upload(const DrawList& list);

    /// The list's batches must be chosen in order. Gives whether it had to bind a texture.
    bool choose(const DrawList& list, const Batch& batch);

    /// Draws the batch that was chosen last.
    void draw() const;

private:
    struct Page {
        std::uint32_t first;
        std::uint32_t count;
        float bias;
        Colour tint;
    };

    /// The copy of one world's meshes.
    struct Resident {
        std::weak_ptr<const void> world;
        DataTexture texture;
        std::vector<std::uint64_t> versions{};  ///< Of the slice that was last written at each page.
    };

    Resident& resident_for(const ResidentInstances& instances);
    Result<std::size_t> upload_resident(const DrawList& list);
    void list_pages(const DrawList& list);

    GlObjects& objects_;
    const GlApi& gl_ = objects_.gl();
    GLuint vertex_array_ = objects_.vertex_array();
    GLuint page_buffer_ = objects_.buffer();
    std::vector<Page> pages_;
    std::size_t next_page_ = 0;
    std::uint32_t chosen_pages_ = 0;
    std::uint32_t quads_per_page_ = 0;
    std::vector<Resident> residents_;
    DataTextureRing streamed_{objects_};
    DataTextureRing parts_{objects_};
    const DataTexture* resident_ = nullptr;
    const DataTexture* bound_ = nullptr;
};

}  // namespace laige
