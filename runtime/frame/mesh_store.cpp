#include "frame/mesh_store.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "internal/fresh_memory.hpp"

namespace laige {
namespace {

/// The frames for which a mesh is safe, so that several cameras that take turns all keep theirs.
constexpr std::uint64_t recent_frames = 8;

}  // namespace

MeshStore::MeshStore(std::size_t reserved_quads, std::size_t max_quads) : max_pages_(pages_for(max_quads)) {
    reserve(pages_for(reserved_quads));
}

void MeshStore::reserve(std::size_t pages) {
    capacity_ = pages;
    owners_.reserve(pages);
    meshes_.reserve(pages);
    const std::size_t quads = detail::ahead_of_use(pages * page_size);
    instances_.reserve(quads);
    cells_.reserve(quads);
    runs_.reserve(quads);
    buckets_.assign(std::bit_ceil(pages), no_index);
    for (std::uint32_t page = 0; page < owners_.size(); ++page) {
        if (owners_[page] == page) link(page);
    }
}

void MeshStore::link(std::uint32_t id) {
    meshes_[id].next = std::exchange(buckets_[bucket_of(meshes_[id].place)], id);
}

std::uint32_t MeshStore::recycle(std::uint32_t pages, std::uint64_t age) {
    const auto size = static_cast<std::uint32_t>(owners_.size());
    std::uint32_t start = cursor_;
    for (std::uint32_t page = cursor_, left = size + pages; left > 0; --left, ++page) {
        if (page >= size) page = start = 0;
        if (owners_[page] != no_index && meshes_[owners_[page]].used_in + age > frame_) {
            start = page + 1;
        } else if (page + 1 - start == pages) {
            for (const std::uint32_t& owner : std::span(owners_).subspan(start, pages)) erase(owner);
            cursor_ = page + 1;
            return start;
        }
    }
    return no_index;
}

std::uint32_t MeshStore::allocate(std::uint32_t pages) {
    const std::size_t end = owners_.size() + pages;
    if (end > capacity_) {
        std::uint32_t found = owners_.empty() ? no_index : recycle(pages, recent_frames);
        if (found == no_index && !owners_.empty() && capacity_ >= max_pages_) found = recycle(pages, 1);
        if (found != no_index) return found;
        reserve(std::max(end, 2 * capacity_));
    }
    owners_.resize(end);
    meshes_.resize(end);
    instances_.resize(end * page_size);
    cells_.resize(end * page_size);
    runs_.resize(end * page_size);
    return static_cast<std::uint32_t>(end - pages);
}

std::uint32_t MeshStore::add(const MeshPlace& place, const MeshBuilder& built) {
    const auto quads = static_cast<std::uint32_t>(built.quads().size());
    const std::uint32_t id = allocate(pages_for(quads));
    const std::uint32_t first = id * page_size;
    std::fill_n(&owners_[id], pages_for(quads), id);
    meshes_[id] = {built.summary, place,       first, quads, static_cast<std::uint32_t>(built.runs().size()),
                   no_index,      ++versions_, frame_};
    link(id);
    std::ranges::copy(built.quads(), &instances_[first]);
    std::ranges::copy(built.cells(), &cells_[first]);
    std::ranges::copy(built.runs(), &runs_[first]);
    return id;
}

void MeshStore::erase(std::uint32_t id) {
    if (id == no_index) return;
    const Mesh& mesh = meshes_[id];
    std::uint32_t* holder = &buckets_[bucket_of(mesh.place)];
    while (*holder != id) holder = &meshes_[*holder].next;
    *holder = mesh.next;
    std::fill_n(&owners_[id], pages_for(mesh.quads), no_index);
}

}  // namespace laige
