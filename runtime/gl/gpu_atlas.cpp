#include "gl/gpu_atlas.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <string>

#include "frame/geometry.hpp"
#include "gl/atlas_layout.hpp"
#include "gl/gl_state.hpp"
#include "gl/mipmaps.hpp"

namespace laige {

/// A level of a frame's mipmaps, as quad.vert reads it.
struct GpuMipmap {
    glm::vec2 position;
    float scale;
    float layer;
};

/// Texels that one or more frames show, and where their mipmaps go.
struct AtlasRegion {
    std::uint32_t frame;
    std::optional<BlockGeometry> block;
    bool has_strip = true;
    Strip strip{};
};

namespace {

/// A pack may lay any number of frames over the same texels. Past this many times a texture's area, they get no
/// mipmaps.
constexpr std::size_t most_overlap = 8;

/// A driver may hold several errors, one of each kind.
Result<> check_memory(const GlApi& gl) {
    constexpr int error_kinds = 8;
    for (int read = 0; read < error_kinds; ++read) {
        if (gl.GetError() == GL_OUT_OF_MEMORY) return fail(ErrorCode::budget, "the GPU has no memory for the atlas");
    }
    return {};
}

}  // namespace

class GpuAtlas::Uploader {
public:
    Uploader(GpuAtlas& atlas, const Pack& pack)
        : atlas_(atlas),
          pack_(pack),
          frames_(tables_.frames.size() + tables_.textures.size()),
          regions_(tables_.textures.size()) {
        atlas_.first_white_ = static_cast<std::uint32_t>(tables_.frames.size());
        atlas_.textures_.resize(tables_.textures.size());
        for (const Named<Parallax>& layer : tables_.parallax) {
            if (layer.value.image != none<ImageId>)
                atlas_.textures_[tables_.frames[index_of(layer.value.image)].texture].repeats = true;
        }
    }

    Result<> upload() {
        const std::vector<std::uint32_t> originals = find_regions();
        for (std::size_t texture = 0; texture < tables_.textures.size(); ++texture) {
            if (auto uploaded = upload_texture(texture); !uploaded) return uploaded;
        }
        for (std::size_t index = 0; index < originals.size(); ++index) {
            const FrameView view = FrameView::of(tables_.frames[index]);
            GpuFrame& frame = frames_[index] = frames_[originals[index]];
            frame.corner = on_lattice(view.corner);
            frame.footprint = view.footprint;
        }
        const auto frames = std::as_bytes(std::span(frames_));
        const auto mipmaps = std::as_bytes(std::span(mipmaps_));
        atlas_.table_.bind(Unit::frames);
        if (auto grown = atlas_.table_.reserve(frames.size() + mipmaps.size()); !grown) return fail(grown.error());
        atlas_.table_.write(0, frames);
        atlas_.table_.write(frames.size(), mipmaps);
        return check_memory(gl_);
    }

private:
    /// Of each frame that is a block's picture, and keeps its outline sharp wherever it is drawn.
    std::vector<std::optional<BlockGeometry>> find_blocks() {
        std::vector<std::optional<BlockGeometry>> blocks(tables_.frames.size());
        for (const SceneRecord& scene : tables_.scenes) {
            const HeightModel& heights = heights_.emplace_back(scene.projection().value());
            for (const TileRecord& tile : slice(tables_.tiles, scene.tiles)) {
                for (const StepRecord& step : slice(tables_.tile_steps, tile.steps)) {
                    const LookRecord& look = tables_.looks[step.shows];
                    for (const std::uint32_t index : {look.picture, look.ground_picture}) {
                        if (index == no_index || (!look.covers_cell && index == look.picture)) continue;
                        const FrameRecord& frame = tables_.frames[index];
                        if (frame.top_y != FrameRecord::no_walls)
                            blocks[index] = {&heights,
                                             glm::vec2(frame.top_x, frame.top_y) - FrameView::of(frame).corner};
                    }
                }
            }
        }
        return blocks;
    }

    /// Gives, for each frame, the first that has the same texels and mipmaps.
    std::vector<std::uint32_t> find_regions() {
        const auto blocks = find_blocks();
        std::map<std::array<int, 8>, std::uint32_t> seen;
        std::vector<std::uint32_t> originals;
        std::vector<std::size_t> areas(tables_.textures.size());
        for (std::uint32_t index = 0; const FrameRecord& frame : tables_.frames) {
            const std::optional<BlockGeometry>& block = blocks[index];
            const glm::ivec2 top = block ? glm::ivec2(block->top * 2.0) : glm::ivec2(INT_MIN);
            const auto [entry, added] = seen.try_emplace(
                {frame.texture, frame.page, frame.x, frame.y, frame.width, frame.height, top.x, top.y}, index);
            if (added) {
                const TextureRecord& texture = tables_.textures[frame.texture];
                areas[frame.texture] += std::size_t{frame.width} * frame.height;
                regions_[frame.texture].push_back(
                    {index, block, areas[frame.texture] <= most_overlap * texture.page_texels() * texture.pages.count});
            }
            originals.push_back(entry->second);
            ++index;
        }
        return originals;
    }

    glm::ivec2 size_of(const AtlasRegion& region) const {
        return {tables_.frames[region.frame].width, tables_.frames[region.frame].height};
    }

    AtlasLayout lay_out(const TextureRecord& record, std::vector<AtlasRegion>& regions) const {
        std::vector<Strip*> strips;
        for (AtlasRegion& region : regions) {
            region.strip.size = MipmapLayout(size_of(region)).size * glm::ivec2(1, region.block ? 3 : 1);
            if (region.has_strip) strips.push_back(&region.strip);
        }
        return lay_out_atlas(record, strips, gl_.largest_texture);
    }

    void write(glm::ivec3 corner, glm::ivec2 size, const std::uint8_t* rgba) const {
        gl_.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, corner.x, corner.y, corner.z, size.x, size.y, 1, GL_RGBA,
                          GL_UNSIGNED_BYTE, rgba);
    }

    void add_region(const AtlasRegion& region, std::span<const std::uint8_t> page, bool repeats) {
        const FrameRecord& record = tables_.frames[region.frame];
        const std::size_t page_width = tables_.textures[record.texture].width;
        const Texels texels{&page[4 * (record.y * page_width + record.x)], page_width, size_of(region)};
        const MipmapLayout layout(texels.size);
        GpuFrame& frame = frames_[region.frame];
        frame.position = {record.x, record.y};
        frame.size = texels.size;
        frame.page = record.page;
        if (!region.has_strip) return;
        frame.outline = outline_of(texels);
        frame.first_mipmap =
            static_cast<std::uint32_t>(frames_.size() * sizeof(GpuFrame) / sizeof(GpuMipmap) + mipmaps_.size());
        frame.mipmaps = static_cast<float>(layout.levels);
        for (int level = 1; level <= layout.levels; ++level) {
            // The shader gives the layer as the level too. A texture that repeats has one layer, and any other one
            // level.
            mipmaps_.push_back(repeats ? GpuMipmap{{}, 1, static_cast<float>(level)}
                                       : GpuMipmap{glm::ivec2(region.strip.corner) + layout.corners[level - 1],
                                                   1.0F / static_cast<float>(1 << level),
                                                   static_cast<float>(region.strip.corner.z)});
        }
        if (repeats) return;
        write(region.strip.corner, region.strip.size, maker_.make(texels, region.block));
        if (!region.block) return;
        frame.block_top = region.block->top;
        frame.face_stride = static_cast<float>(layout.size.y);
    }

    Result<> upload_texture(std::size_t index) {
        const TextureRecord& record = tables_.textures[index];
        Texture& texture = atlas_.textures_[index];
        const auto [size, white] = texture.repeats ? AtlasLayout{{record.width, record.height, record.pages.count}, {}}
                                                   : lay_out(record, regions_[index]);
        const bool taller = size.y > record.height;
        if (std::max(size.x, size.y) > gl_.largest_texture || size.z > gl_.integer(GL_MAX_ARRAY_TEXTURE_LAYERS)) {
            return fail(ErrorCode::unsupported, "the pack needs a texture of " + std::to_string(size.x) + "x" +
                                                    std::to_string(size.y) + " with " + std::to_string(size.z) +
                                                    " layers, which is too large for this GPU");
        }
        texture.size = size;
        texture.name = atlas_.objects_.texture();
        gl_.ActiveTexture(GL_TEXTURE0 + index_of(Unit::atlas));
        gl_.BindTexture(GL_TEXTURE_2D_ARRAY, texture.name);
        gl_.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, size.x, size.y, size.z, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        if (auto stored = check_memory(gl_); !stored) return stored;

        auto decoded = pack_.decode_pages(record, [&](std::uint32_t page, std::span<const std::uint8_t> rgba) {
            write({0, 0, page}, {record.width, record.height}, rgba.data());
            if (taller)
                write({0, record.height, page}, {record.width, 1}, rgba.last(std::size_t{4} * record.width).data());
            for (const AtlasRegion& region : regions_[index]) {
                if (tables_.frames[region.frame].page == page) add_region(region, rgba, texture.repeats);
            }
        });
        if (texture.repeats) {
            gl_.GenerateMipmap(GL_TEXTURE_2D_ARRAY);
        } else {
            constexpr int side = AtlasLayout::white_side;
            std::array<std::uint8_t, std::size_t{4} * side * side> texels{};
            texels.fill(UINT8_MAX);
            write(white, glm::ivec2(side), texels.data());
        }
        frames_[atlas_.white_frame(index)] = {
            .position = glm::vec2(white) + 1.0F, .size{1, 1}, .page = static_cast<float>(white.z)};
        return decoded;
    }

    GpuAtlas& atlas_;
    const GlApi& gl_ = atlas_.gl_;
    const Pack& pack_;
    const PackTables& tables_ = pack_.tables();
    std::deque<HeightModel> heights_;
    std::vector<GpuFrame> frames_;
    std::vector<GpuMipmap> mipmaps_;
    std::vector<std::vector<AtlasRegion>> regions_;  ///< By texture.
    MipmapMaker maker_;
};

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
    return Uploader(*this, pack).upload();
}

void GpuAtlas::bind(std::size_t texture, bool smooth) const {
    gl_.ActiveTexture(GL_TEXTURE0 + index_of(Unit::atlas));
    gl_.BindTexture(GL_TEXTURE_2D_ARRAY, textures_[texture].name);
    gl_.BindSampler(index_of(Unit::atlas), samplers_[textures_[texture].repeats ? 1 : 0][smooth ? 1 : 0]);
}

}  // namespace laige
