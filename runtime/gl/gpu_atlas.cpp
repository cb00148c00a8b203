#include "gl/gpu_atlas.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "frame/geometry.hpp"
#include "gl/gl_state.hpp"
#include "gl/height_map_table.hpp"

namespace laige {
namespace {

/// A level of a frame's mipmaps, as quad.vert reads it.
struct GpuMipmap {
    glm::vec2 position;
    float scale;
    float layer;
};

std::vector<GpuTexture> plan_textures(const PackTables& tables, AtlasRegions& regions) {
    std::vector<bool> repeats(tables.textures.size());
    for (const Named<Parallax>& layer : tables.parallax) {
        if (layer.value.image != none<ImageId>) repeats[tables.frames[index_of(layer.value.image)].texture] = true;
    }
    std::vector<GpuTexture> textures;
    textures.reserve(tables.textures.size());
    for (const TextureRecord& record : tables.textures)
        textures.emplace_back(record, repeats[textures.size()],
                              std::span(regions.by_page).subspan(record.pages.first, record.pages.count));
    return textures;
}

/// For each of a texture's pages, whether the old pack's texture has the same texels there.
std::vector<bool> unchanged_pages(const Pack& pack, const TextureRecord& texture, const Pack& old_pack,
                                  const TextureRecord& old) {
    std::vector<bool> unchanged(texture.pages.count);
    for (std::uint32_t page = 0; page < std::min(texture.pages.count, old.pages.count); ++page) {
        const auto bytes = pack.stored_page(texture, page);
        const auto old_bytes = old_pack.stored_page(old, page);
        unchanged[page] =
            bytes.size() == old_bytes.size() && std::memcmp(bytes.data(), old_bytes.data(), bytes.size()) == 0;
    }
    return unchanged;
}

/// Gives each texture the storage of an old one that has some of its pages, wherever that was in its pack.
void inherit(std::span<GpuTexture> textures, const Pack& pack, std::span<GpuTexture> old_textures,
             const Pack& old_pack) {
    for (GpuTexture& texture : textures) {
        for (GpuTexture& old : old_textures) {
            if (old.name() == 0 || !texture.is_like(old)) continue;
            const auto unchanged = unchanged_pages(pack, texture.record(), old_pack, old.record());
            if (std::ranges::count(unchanged, true) > 0 && texture.take_over(old, unchanged)) break;
        }
    }
}

/// Adds its levels to `mipmaps`, which start at that texel of the table.
GpuFrame describe(const GpuTexture& texture, std::size_t page, std::size_t place, std::vector<GpuMipmap>& mipmaps,
                  std::size_t first_mipmap) {
    const AtlasRegion& region = texture.page(page).regions[place];
    GpuFrame frame{.position = region.position, .size = region.size, .page = static_cast<float>(page)};
    if (!region.has_mipmaps) return frame;
    const MipmapLayout layout(region.size);
    const glm::ivec3 corner = texture.strip(page, place).corner;
    frame.outline = texture.page(page).outlines[place];
    frame.first_mipmap = static_cast<std::uint32_t>(first_mipmap + mipmaps.size());
    frame.mipmaps = static_cast<float>(layout.levels);
    for (int level = 1; level <= layout.levels; ++level) {
        // The shader gives the layer as the level too. A texture that repeats has one layer, and any other one level.
        mipmaps.push_back(texture.repeats()
                              ? GpuMipmap{{}, 1, static_cast<float>(level)}
                              : GpuMipmap{glm::ivec2(corner) + layout.corners[level - 1],
                                          1.0F / static_cast<float>(1 << level), static_cast<float>(corner.z)});
    }
    if (region.block && !texture.repeats()) {
        frame.block_top = region.block->top;
        frame.face_stride = static_cast<float>(layout.size.y);
    }
    return frame;
}

/// They start at texel `first` of the table.
std::vector<std::uint32_t> lay_out_height_maps(const Pack& pack, std::size_t first, std::span<GpuFrame> frames) {
    std::vector<std::uint32_t> words;
    std::vector<std::uint32_t> starts(pack.tables().height_maps.size());
    for (std::uint32_t map = 0; map < starts.size(); ++map) {
        starts[map] = static_cast<std::uint32_t>(first + std::span(words).size_bytes() / DataTexture::texel_size);
        height_map_table::append(pack, map, words);
    }
    for (const ShapeRecord& shape : pack.tables().shapes) frames[shape.frame].height_map = starts[shape.height_map];
    return words;
}

}  // namespace

GpuAtlas::GpuAtlas(GlObjects& objects) : objects_(objects) {
    for (const bool repeats : {false, true}) {
        for (const bool smooth : {false, true}) {
            const GLuint sampler = samplers_[repeats ? 1 : 0][smooth ? 1 : 0] = objects.sampler();
            const GLint filter = smooth ? GL_LINEAR : GL_NEAREST;
            gl_.SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
            gl_.SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                                  repeats && smooth ? GL_LINEAR_MIPMAP_NEAREST : filter);
            for (const GLenum side : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
                gl_.SamplerParameteri(sampler, side, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        }
    }
}

Result<> GpuAtlas::upload(const Pack& pack) {
    const BorrowedState borrowed(gl_);
    AtlasRegions regions(pack.tables());
    std::vector<GpuTexture> old = std::exchange(textures_, plan_textures(pack.tables(), regions));
    if (const std::optional<Pack> old_pack = std::exchange(holds_, std::nullopt))
        inherit(textures_, pack, old, *old_pack);
    for (const GpuTexture& texture : old) objects_.delete_texture(texture.name());

    for (GpuTexture& texture : textures_) {
        if (auto uploaded = texture.upload(objects_, pack, pages_uploaded_); !uploaded) return uploaded;
    }
    return write_table(pack, regions.of_frame).map([&] { holds_ = pack; });
}

Result<> GpuAtlas::write_table(const Pack& pack, std::span<const std::uint32_t> region_of_frame) {
    const PackTables& tables = pack.tables();
    first_white_ = static_cast<std::uint32_t>(tables.frames.size());
    std::vector<GpuFrame> frames(tables.frames.size() + textures_.size());
    const std::size_t first_mipmap = frames.size() * sizeof(GpuFrame) / sizeof(GpuMipmap);
    std::vector<GpuMipmap> mipmaps;
    for (std::size_t index = 0; const FrameRecord& record : tables.frames) {
        GpuFrame& frame = frames[index];
        frame = describe(textures_[record.texture], record.page, region_of_frame[index++], mipmaps, first_mipmap);
        frame.corner = on_lattice(FrameView::of(record).corner);
        frame.footprint = record.footprint;
    }
    for (std::size_t index = 0; index < textures_.size(); ++index) {
        const glm::vec3 white = textures_[index].white();
        frames[white_frame(index)] = {.position = glm::vec2(white) + 1.0F, .size{1, 1}, .page = white.z};
    }
    const std::vector<std::uint32_t> maps = lay_out_height_maps(pack, first_mipmap + mipmaps.size(), frames);
    const auto map_bytes = std::as_bytes(std::span(maps));
    const auto frame_bytes = std::as_bytes(std::span(frames));
    const auto mipmap_bytes = std::as_bytes(std::span(mipmaps));
    table_.bind(Unit::frames);
    if (auto grown = table_.reserve(frame_bytes.size() + mipmap_bytes.size() + map_bytes.size()); !grown)
        return fail(grown.error());
    table_.write(0, frame_bytes);
    table_.write(frame_bytes.size(), mipmap_bytes);
    table_.write(frame_bytes.size() + mipmap_bytes.size(), map_bytes);
    return check_memory(gl_);
}

void GpuAtlas::bind(std::size_t texture, bool smooth) const {
    gl_.ActiveTexture(GL_TEXTURE0 + index_of(Unit::atlas));
    gl_.BindTexture(GL_TEXTURE_2D_ARRAY, textures_[texture].name());
    gl_.BindSampler(index_of(Unit::atlas), samplers_[textures_[texture].repeats() ? 1 : 0][smooth ? 1 : 0]);
}

}  // namespace laige
