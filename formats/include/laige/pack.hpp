#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "laige/error.hpp"
#include "laige/pack_records.hpp"

namespace laige {

class World;

struct SectionInfo {
    std::string tag;
    std::uint64_t size = 0;
};

/// A verified pack. Copies are cheap, share one set of tables, and may be used from several threads.
class Pack {
public:
    /// Keeps the file open, so a pack replaced on disk goes on reading as it was. Errors name the file.
    [[nodiscard]] static Result<Pack> open(const std::filesystem::path& path);

    /// Borrows `bytes`, which must outlive the pack and its copies. Accepts any input.
    [[nodiscard]] static Result<Pack> from_memory(std::span<const std::byte> bytes);

    /// Whether the path that was opened now holds another file, or a changed one. It costs one `stat` and allocates
    /// nothing. False for a pack in memory, and while the path holds no file.
    bool is_stale() const;

    /// Opening leaves pixels, tallies and tile blocks to their first use. This decodes and verifies them all now.
    [[nodiscard]] Result<> verify_all() const;

    /// The sprite of that name in any scene. If scenes give the name to different art or clips, use `World::sprite`.
    [[nodiscard]] Result<SpriteId> sprite(std::string_view name) const;

    [[nodiscard]] Result<ClipId> clip(SpriteId sprite, std::string_view name) const;

    const PackTables& tables() const;
    std::span<const SectionInfo> sections() const;
    std::uint64_t size() const;

    /// Fills `rgba`, which must hold exactly the page, with premultiplied texels.
    [[nodiscard]] Result<> decode_page(const TextureRecord& texture, std::uint32_t page,
                                       std::span<std::uint8_t> rgba) const;

    /// Its pixels as they are stored, for telling cheaply whether two pages are the same.
    std::span<const std::byte> stored_page(const TextureRecord& texture, std::uint32_t page) const;

    /// Does as `decode_page` for each of the texture's pages in turn. The texels last until `visit` returns.
    [[nodiscard]] Result<> decode_pages(
        const TextureRecord& texture,
        const std::function<void(std::uint32_t page, std::span<const std::uint8_t> rgba)>& visit) const;

    /// `texel` must lie inside the page.
    Coverage coverage(const TextureRecord& texture, std::uint32_t page, glm::ivec2 texel) const;

    /// The levels of one of the tables' height maps, row by row.
    std::span<const std::uint16_t> height_levels(std::uint32_t height_map) const;

    friend bool operator==(const Pack& a, const Pack& b) { return a.data_ == b.data_; }

private:
    friend class ChunkReader;
    friend class ChunkTallies;
    friend class World;
    friend Pack with_light(Pack pack);
    struct Data;

    explicit Pack(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    std::shared_ptr<const Data> data_;
    void (*start_light_)(World&) = nullptr;
};

/// Reads, verifies and decodes one scene's tile blocks. After construction only a failure allocates.
class ChunkReader {
public:
    ChunkReader(Pack pack, const SceneRecord& scene);
    ChunkReader(ChunkReader&& other) noexcept;
    ChunkReader& operator=(ChunkReader&& other) noexcept;
    ~ChunkReader();

    /// `cells` must hold exactly one chunk, and is filled row-major. So is `slopes`, unless it is empty or the tilemap
    /// has no `highest_rise`.
    [[nodiscard]] Result<> read(const TilemapRecord& tilemap, const ChunkRecord& chunk, std::span<TableCell> cells,
                                std::span<Slope> slopes = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace laige
