#include "gl/gpu_texture.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "frame/raw_vector.hpp"
#include "gl/data_texture.hpp"
#include "internal/fresh_memory.hpp"

namespace laige {
namespace {

void write_texels(const GlApi& gl, glm::ivec3 corner, glm::ivec2 size, const std::uint8_t* rgba) {
    gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, corner.x, corner.y, corner.z, size.x, size.y, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     rgba);
}

}  // namespace

Result<> check_memory(const GlApi& gl) {
    constexpr int error_kinds = 8;
    for (int read = 0; read < error_kinds; ++read) {
        if (gl.GetError() == GL_OUT_OF_MEMORY) return fail(ErrorCode::budget, "the GPU has no memory for the atlas");
    }
    return {};
}

GpuTexture::GpuTexture(const TextureRecord& record, bool repeats, std::span<std::vector<AtlasRegion>> regions)
    : record_(record), repeats_(repeats) {
    for (std::vector<AtlasRegion>& of_page : regions) {
        std::vector<Strip>& strips = strips_.emplace_back();
        for (const AtlasRegion& region : of_page) {
            const int faces = region.block ? 3 : 1;
            strips.push_back(
                {region.has_mipmaps ? MipmapLayout(region.size).size * glm::ivec2(1, faces) : glm::ivec2(0)});
        }
        pages_.push_back({std::move(of_page)});
    }
}

glm::ivec3 GpuTexture::size() const {
    return repeats_ ? glm::ivec3(record_.width, record_.height, pages_.size()) : layout_.size();
}

bool GpuTexture::take_over(GpuTexture& old, const std::vector<bool>& unchanged) {
    if (repeats_ && pages_.size() != old.pages_.size()) return false;
    const auto is_kept = [&](std::size_t page) {
        return unchanged[page] && pages_[page].regions == old.pages_[page].regions;
    };
    AtlasLayout layout = old.layout_;
    for (std::size_t page = 0; page < pages_.size(); ++page) {
        if (!repeats_ && !is_kept(page) && !layout.replace(page, strips_[page])) return false;
    }
    for (std::size_t page = 0; page < pages_.size(); ++page) {
        if (!is_kept(page)) continue;
        pages_[page] = std::move(old.pages_[page]);
        strips_[page] = std::move(old.strips_[page]);
    }
    layout_ = std::move(layout);
    name_ = std::exchange(old.name_, 0);
    return true;
}

Result<> GpuTexture::allocate(GlObjects& objects) {
    const GlApi& gl = objects.gl();
    if (!repeats_) layout_ = {record_, strips_, gl.largest_texture};
    const glm::ivec3 whole = size();
    if (std::max(whole.x, whole.y) > gl.largest_texture || whole.z > gl.integer(GL_MAX_ARRAY_TEXTURE_LAYERS)) {
        return fail(ErrorCode::unsupported, "the pack needs a texture of " + std::to_string(whole.x) + "x" +
                                                std::to_string(whole.y) + " with " + std::to_string(whole.z) +
                                                " layers, which is too large for this GPU");
    }
    name_ = objects.texture();
    gl.BindTexture(GL_TEXTURE_2D_ARRAY, name_);
    gl.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, whole.x, whole.y, whole.z, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    if (auto stored = check_memory(gl); !stored || repeats_) return stored;
    constexpr int side = AtlasLayout::white_side;
    std::array<std::uint8_t, std::size_t{4} * side * side> texels{};
    texels.fill(UINT8_MAX);
    write_texels(gl, white(), glm::ivec2(side), texels.data());
    return {};
}

void GpuTexture::upload_page(const GlApi& gl, std::uint32_t index, std::span<const std::uint8_t> rgba,
                             MipmapMaker& maker) {
    const std::size_t width = record_.width;
    write_texels(gl, {0, 0, index}, {width, record_.height}, rgba.data());
    if (size().y > record_.height)
        write_texels(gl, {0, record_.height, index}, {width, 1}, rgba.last(4 * width).data());
    Page& page = pages_[index];
    page.outlines.resize(page.regions.size());
    for (std::size_t place = 0; place < page.regions.size(); ++place) {
        const AtlasRegion& region = page.regions[place];
        if (!region.has_mipmaps) continue;
        const Texels texels{&rgba[4 * (region.position.y * width + region.position.x)], width, region.size};
        page.outlines[place] = outline_of(texels);
        const Strip& strip = strips_[index][place];
        if (!repeats_) write_texels(gl, strip.corner, strip.size, maker.make(texels, region.block));
    }
    page.uploaded = true;
}

Result<> GpuTexture::upload(GlObjects& objects, const Pack& pack, std::uint64_t& count) {
    if (std::ranges::all_of(pages_, &Page::uploaded)) return {};
    const GlApi& gl = objects.gl();
    gl.ActiveTexture(GL_TEXTURE0 + index_of(Unit::atlas));
    if (auto allocated = name_ == 0 ? allocate(objects) : Result<>(); !allocated) return allocated;
    gl.BindTexture(GL_TEXTURE_2D_ARRAY, name_);

    RawVector<std::uint8_t> rgba;
    rgba.resize(4 * record_.page_texels());
    detail::map_at_once(rgba.data(), rgba.size());
    MipmapMaker maker;
    for (std::uint32_t page = 0; page < pages_.size(); ++page) {
        if (pages_[page].uploaded) continue;
        if (auto decoded = pack.decode_page(record_, page, rgba); !decoded) return decoded;
        upload_page(gl, page, rgba, maker);
        ++count;
    }
    if (repeats_) gl.GenerateMipmap(GL_TEXTURE_2D_ARRAY);
    return {};
}

}  // namespace laige
