#include "laige/pack.hpp"

#include <algorithm>
#include <optional>

#include <zstd.h>

#include "container.hpp"
#include "internal/bad_id.hpp"
#include "internal/fresh_memory.hpp"
#include "internal/tallies.hpp"
#include "pack_data.hpp"
#include "wire.hpp"

namespace laige {
namespace {

class MemorySource final : public ByteSource {
public:
    explicit MemorySource(std::span<const std::byte> bytes) : bytes_(bytes) {}

    std::uint64_t size() const override { return bytes_.size(); }
    std::span<const std::byte> in_memory() const override { return bytes_; }

    Result<> read(std::uint64_t offset, std::span<std::byte> out) const override {
        std::ranges::copy(bytes_.subspan(to_size(offset), out.size()), out.begin());
        return {};
    }

private:
    std::span<const std::byte> bytes_;
};

Result<> decompress(const PackContents& contents, Blob blob, std::span<std::byte> out) {
    if (ZSTD_decompress(out.data(), out.size(), contents.pixels.data() + blob.offset, blob.size) != out.size())
        return fail(damaged("a blob in section PIXL does not decode"));
    return {};
}

/// Whether they have the same frames, and the same clips of them.
bool same_sprite(const PackTables& tables, const SpriteRecord& one, const SpriteRecord& other) {
    const auto same_step = [](const StepRecord& a, const StepRecord& b) {
        return a.end == b.end && a.shows == b.shows;
    };
    const auto same_track = [&](const TrackRecord& a, const TrackRecord& b) {
        return a.mirrored == b.mirrored &&
               std::ranges::equal(slice(tables.steps, a.steps), slice(tables.steps, b.steps), same_step);
    };
    const auto same_clip = [&](const ClipRecord& a, const ClipRecord& b) {
        return tables.text(a.name) == tables.text(b.name) && a.loops == b.loops &&
               std::ranges::equal(slice(tables.tracks, a.tracks), slice(tables.tracks, b.tracks), same_track);
    };
    const auto default_place = [](const SpriteRecord& sprite) {
        return sprite.default_clip == none<ClipId> ? no_index : index_of(sprite.default_clip) - sprite.clips.first;
    };
    return default_place(one) == default_place(other) &&
           std::ranges::equal(slice(tables.cels, one.cels), slice(tables.cels, other.cels)) &&
           std::ranges::equal(slice(tables.clips, one.clips), slice(tables.clips, other.clips), same_clip);
}

}  // namespace

Result<Pack> Pack::Data::load(std::string path, Result<std::unique_ptr<ByteSource>> source) {
    auto data = std::make_shared<Data>();
    data->path = std::move(path);
    if (!source) return data->blame(source.error());
    data->source = std::move(*source);
    if (auto read = read_container(*data->source, *data); !read) return data->blame(read.error());
    for (const auto fault_in : {fault_in_art, fault_in_scenes}) {
        if (const char* section = fault_in(*data))
            return data->blame(damaged(std::string("section ") + section + " holds an invalid record"));
    }
    for (ChunkRecord& chunk : data->tables.chunks) {
        if (chunk.summary == container::summary_without_tiles) chunk.summary = {};
    }
    for (const TextureRecord& texture : data->tables.textures) {
        for (const PageRecord& page : slice(data->tables.pages, texture.pages)) {
            auto& mask = data->coverage.emplace_back(container::coverage_bytes(texture.page_texels()));
            if (auto decoded = decompress(*data, page.coverage, mask); !decoded) return data->blame(decoded.error());
        }
    }
    for (const HeightMapRecord& map : data->tables.height_maps) {
        const std::span levels(data->height_levels.emplace_back(map.texels()));
        if (auto decoded = decompress(*data, map.levels, std::as_writable_bytes(levels)); !decoded)
            return data->blame(decoded.error());
        const std::byte* at = std::as_bytes(levels).data();
        for (std::uint16_t& level : levels) wire::load(at, level);
    }
    return Pack(std::move(data));
}

Result<Pack> Pack::open(const std::filesystem::path& path) {
    // On Windows `string()` may be in a code page that lacks some of the letters.
    const std::u8string name = path.u8string();
    return Data::load(std::string(name.begin(), name.end()), open_file(path));
}

Result<Pack> Pack::from_memory(std::span<const std::byte> bytes) {
    return Data::load({}, std::unique_ptr<ByteSource>(std::make_unique<MemorySource>(bytes)));
}

bool Pack::is_stale() const {
    return data_->source->is_stale();
}

Result<> Pack::verify_all() const {
    for (const TextureRecord& texture : tables().textures) {
        if (auto decoded = decode_pages(texture, [](auto /*page*/, auto /*rgba*/) {}); !decoded) return decoded;
    }
    for (const SceneRecord& scene : tables().scenes) {
        ChunkReader reader(*this, scene);
        std::vector<TableCell> cells(scene.chunk_cells());
        for (const TilemapRecord& tilemap : slice(tables().tilemaps, scene.tilemaps)) {
            for (const ChunkRecord& chunk : slice(tables().chunks, tilemap.chunks)) {
                if (auto read = reader.read(tilemap, chunk, cells); !read) return read;
            }
        }
    }
    return ChunkTallies::read(*this).map([](const ChunkTallies& /*tallies*/) {});
}

Result<SpriteId> Pack::sprite(std::string_view name) const {
    const auto& sprites = tables().sprites;
    std::optional<std::uint32_t> found;
    for (std::uint32_t i = 0; i < sprites.size(); ++i) {
        if (tables().text(sprites[i].name) != name) continue;
        if (found && !same_sprite(tables(), sprites[*found], sprites[i])) {
            return fail(ErrorCode::invalid,
                        "scenes differ on sprite '" + std::string(name) + "'; ask the scene's world for it");
        }
        found = found.value_or(i);
    }
    if (!found) return fail(ErrorCode::not_found, "the pack has no sprite '" + std::string(name) + "'");
    return SpriteId{*found};
}

Result<ClipId> Pack::clip(SpriteId sprite, std::string_view name) const {
    if (index_of(sprite) >= tables().sprites.size()) return bad_id("sprite", index_of(sprite));
    const Range clips = tables().sprites[index_of(sprite)].clips;
    for (std::uint32_t i = clips.first; clips.contains(i); ++i) {
        if (tables().text(tables().clips[i].name) == name) return ClipId{i};
    }
    return fail(ErrorCode::not_found, "the sprite has no clip '" + std::string(name) + "'");
}

const PackTables& Pack::tables() const {
    return data_->tables;
}

std::span<const SectionInfo> Pack::sections() const {
    return data_->sections;
}

std::uint64_t Pack::size() const {
    return data_->source->size();
}

Result<> Pack::decode_page(const TextureRecord& texture, std::uint32_t page, std::span<std::uint8_t> rgba) const {
    const Blob blob = tables().pages[texture.pages.first + page].pixels;
    if (auto decoded = decompress(*data_, blob, std::as_writable_bytes(rgba)); !decoded)
        return data_->blame(decoded.error());
    return {};
}

std::span<const std::byte> Pack::stored_page(const TextureRecord& texture, std::uint32_t page) const {
    const Blob blob = tables().pages[texture.pages.first + page].pixels;
    return data_->pixels.subspan(to_size(blob.offset), blob.size);
}

Result<> Pack::decode_pages(const TextureRecord& texture,
                            const std::function<void(std::uint32_t, std::span<const std::uint8_t>)>& visit) const {
    // Touching fresh memory in small pages would take as long as the decoding.
    static constexpr std::align_val_t alignment{detail::large_page};
    const std::size_t size = texture.page_texels() * 4;
    const auto release = [](void* start) { ::operator delete(start, alignment); };
    const std::unique_ptr<void, decltype(release)> room(::operator new(size, alignment));
    detail::map_at_once(room.get(), size);
    const std::span rgba(static_cast<std::uint8_t*>(room.get()), size);
    for (std::uint32_t page = 0; page < texture.pages.count; ++page) {
        if (auto decoded = decode_page(texture, page, rgba); !decoded) return decoded;
        visit(page, rgba);
    }
    return {};
}

std::span<const std::uint16_t> Pack::height_levels(std::uint32_t height_map) const {
    return data_->height_levels[height_map];
}

Coverage Pack::coverage(const TextureRecord& texture, std::uint32_t page, glm::ivec2 texel) const {
    const std::size_t index = static_cast<std::size_t>(texel.y) * texture.width + texel.x;
    const std::byte four = data_->coverage[texture.pages.first + page][index / 4];
    return static_cast<Coverage>((four >> (index % 4 * 2)) & std::byte{3});
}

}  // namespace laige
