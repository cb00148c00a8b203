#include "gl/gpu_quads.hpp"

#include <algorithm>
#include <utility>

namespace laige {
namespace {

constexpr std::uint32_t page_size = ResidentInstances::page_size;
/// Enough for the default budgets. Untouched, it costs no memory.
constexpr std::size_t reserved_pages = std::size_t{1} << 16;

std::uint32_t pages_in(const Slice& slice) {
    return (slice.count + page_size - 1) / page_size;
}

}  // namespace

GpuQuads::GpuQuads(GlObjects& objects) : objects_(objects) {
    pages_.reserve(reserved_pages);
    residents_.push_back({{}, DataTexture(objects)});
    residents_.back().versions.reserve(reserved_pages);

    // Corners 0 and 3 share the diagonal, which for a top is the shorter one.
    constexpr std::array<std::uint32_t, 6> corners{0, 1, 3, 0, 3, 2};
    std::array<std::uint16_t, corners.size() * page_size> indices{};
    for (std::size_t index = 0; index < indices.size(); ++index)
        indices[index] = static_cast<std::uint16_t>(index / corners.size() * 4 + corners[index % corners.size()]);
    gl_.BindVertexArray(vertex_array_);
    gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, objects.buffer());
    gl_.BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices.data(), GL_STATIC_DRAW);
    for (const GLuint attribute : {0, 1, 2}) {
        gl_.EnableVertexAttribArray(attribute);
        gl_.VertexAttribDivisor(attribute, 1);
    }
    gl_.BindVertexArray(0);
}

GpuQuads::Resident& GpuQuads::resident_for(const ResidentInstances& instances) {
    Resident* spare = nullptr;
    for (Resident& resident : residents_) {
        if (!resident.world.owner_before(instances.world) && !instances.world.owner_before(resident.world))
            return resident;
        if (resident.world.expired()) spare = &resident;
    }
    if (!spare) spare = &residents_.emplace_back(Resident{{}, DataTexture(objects_)});
    spare->world = instances.world;
    spare->versions.clear();
    return *spare;
}

Result<std::size_t> GpuQuads::upload_resident(const DrawList& list) {
    const std::span<const Instance> instances = list.resident.instances;
    Resident& resident = resident_for(list.resident);
    resident_ = &resident.texture;
    resident.texture.bind(Unit::quads);
    const auto grew = resident.texture.reserve(instances.size_bytes());
    if (!grew) return fail(grew.error());
    if (*grew) resident.versions.clear();
    resident.versions.resize(instances.size() / page_size);
    std::size_t bytes = 0;
    for (const Batch& batch : list.batches) {
        for (const Slice& slice : batch.resident ? list.slices_of(batch) : std::span<const Slice>()) {
            if (std::exchange(resident.versions[slice.first / page_size], slice.version) == slice.version) continue;
            resident.texture.write(slice.first * sizeof(Instance),
                                   std::as_bytes(instances.subspan(slice.first, slice.count)));
            bytes += slice.count * sizeof(Instance);
        }
    }
    return bytes;
}

void GpuQuads::list_pages(const DrawList& list) {
    pages_.clear();
    next_page_ = 0;
    for (const Slice& slice : list.slices) {
        for (std::uint32_t done = 0; done < slice.count; done += page_size)
            pages_.push_back({slice.first + done, std::min(slice.count - done, page_size), slice.bias, slice.tint});
    }
    gl_.BindVertexArray(vertex_array_);
    gl_.BindBuffer(GL_ARRAY_BUFFER, page_buffer_);
    // New storage each frame spares the driver from waiting for the last one.
    gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(pages_.size() * sizeof(Page)), pages_.data(),
                   GL_STREAM_DRAW);
}

Result<std::size_t> GpuQuads::upload(const DrawList& list) {
    std::size_t bytes = 0;
    for (const auto& uploaded :
         {upload_resident(list), parts_.next().replace(Unit::parts, std::array{std::as_bytes(list.parts)}),
          streamed_.next().replace(Unit::quads, std::array{std::as_bytes(list.instances)})}) {
        if (!uploaded) return uploaded;
        bytes += *uploaded;
    }
    bound_ = &streamed_.current();
    list_pages(list);
    return bytes + pages_.size() * sizeof(Page);
}

bool GpuQuads::choose(const DrawList& list, const Batch& batch) {
    const DataTexture* source = batch.resident ? resident_ : &streamed_.current();
    const bool binds = std::exchange(bound_, source) != source;
    if (binds) source->bind(Unit::quads);

    chosen_pages_ = 0;
    quads_per_page_ = std::min(batch.count, page_size);
    for (const Slice& slice : list.slices_of(batch)) chosen_pages_ += pages_in(slice);
    // Neither API has a base instance, so the attributes move instead.
    const auto at = [&](std::size_t member) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes buffer offsets as pointers
        return reinterpret_cast<const void*>(next_page_ * sizeof(Page) + member);
    };
    gl_.VertexAttribIPointer(0, 2, GL_UNSIGNED_INT, sizeof(Page), at(offsetof(Page, first)));
    gl_.VertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, sizeof(Page), at(offsetof(Page, bias)));
    gl_.VertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Page), at(offsetof(Page, tint)));
    next_page_ += chosen_pages_;
    return binds;
}

void GpuQuads::draw() const {
    gl_.DrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(6 * quads_per_page_), GL_UNSIGNED_SHORT, nullptr,
                              static_cast<GLsizei>(chosen_pages_));
}

}  // namespace laige
