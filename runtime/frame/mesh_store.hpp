#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "frame/mesh_builder.hpp"

namespace laige {

struct Mesh : MeshSummary {
    MeshPlace place;
    std::uint32_t first = 0;  ///< Of its quads, their cells and its runs.
    std::uint32_t quads = 0;
    std::uint32_t runs = 0;
    std::uint32_t next = no_index;  ///< In its bucket.
    std::uint64_t version = 0;
    std::uint64_t used_in = 0;  ///< The last frame that showed it.
};

/// A mesh's quads, whether it is kept or was just built.
struct MeshQuads {
    std::span<const Instance> instances;
    std::span<const QuadCell> cells;
};

/// Keeps meshes in pages of one array. A new one goes after the last, and once the array is full takes the place of
/// those that have not been seen for a while. So it seldom lands on pages that the GPU may still be reading.
/// A mesh is known by its first page.
class MeshStore {
public:
    /// It grows past `reserved_quads` rather than forget what recent frames showed, and past `max_quads` only for one.
    MeshStore(std::size_t reserved_quads, std::size_t max_quads);

    void begin_frame() { ++frame_; }

    /// `no_index` if it is not kept.
    std::uint32_t find(const MeshPlace& place) const {
        std::uint32_t id = buckets_[bucket_of(place)];
        while (id != no_index && meshes_[id].place != place) id = meshes_[id].next;
        return id;
    }

    /// It must not be kept yet. References to meshes and their quads do not outlast this.
    std::uint32_t add(const MeshPlace& place, const MeshBuilder& built);

    /// Keeps it for the rest of the frame.
    void use(std::uint32_t id) { meshes_[id].used_in = frame_; }

    void erase(std::uint32_t id);
    void erase_if(const auto& is_stale) {
        for (std::uint32_t page = 0; page < owners_.size(); ++page) {
            if (owners_[page] == page && is_stale(meshes_[page])) erase(page);
        }
    }

    const Mesh& operator[](std::uint32_t id) const { return meshes_[id]; }
    const Instance* instances() const { return instances_.data(); }
    MeshQuads quads_of(const Mesh& mesh) const {
        return {{&instances_[mesh.first], mesh.quads}, {&cells_[mesh.first], mesh.quads}};
    }
    std::span<const KeyRun> runs_of(const Mesh& mesh) const { return {&runs_[mesh.first], mesh.runs}; }
    ResidentInstances resident() const { return {instances_, identity_}; }

private:
    static constexpr std::uint32_t page_size = ResidentInstances::page_size;

    std::size_t bucket_of(const MeshPlace& place) const {
        const std::uint64_t bits = ((std::uint64_t{place.tilemap} << 2 | place.turn) << 4 | place.level) << 32 |
                                   (place.at.y & 0xFFFFU) << 16 | (place.at.x & 0xFFFFU);
        return (bits * 0x9E3779B97F4A7C15U >> 32) & (buckets_.size() - 1);
    }
    static std::uint32_t pages_for(std::size_t quads) {
        return static_cast<std::uint32_t>(std::max<std::size_t>(quads + page_size - 1, page_size) / page_size);
    }

    std::uint32_t allocate(std::uint32_t pages);
    /// Frees a run of pages whose meshes were last used that many frames ago or more. Gives its start, or `no_index`.
    std::uint32_t recycle(std::uint32_t pages, std::uint64_t age);
    void reserve(std::size_t pages);
    void link(std::uint32_t id);

    std::size_t max_pages_;
    std::size_t capacity_ = 0;  ///< In pages.
    std::uint32_t cursor_ = 0;
    std::uint64_t frame_ = 0;
    std::uint64_t versions_ = 0;
    RawVector<std::uint32_t> owners_;  ///< Each page's mesh, or `no_index`.
    RawVector<Mesh> meshes_;
    RawVector<Instance> instances_;
    RawVector<QuadCell> cells_;
    RawVector<KeyRun> runs_;
    std::vector<std::uint32_t> buckets_;
    std::shared_ptr<const char> identity_ = std::make_shared<char>();
};

}  // namespace laige
