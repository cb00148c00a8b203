// Reading and writing rectangles of cells.
#include <algorithm>
#include <array>
#include <bit>
#include <string>

#include <glm/common.hpp>

#include "laige/compiler.hpp"
#include "world/world_state.hpp"

namespace laige {
namespace {

/// Calls `visit(chunk, part)` for each chunk's part of the rectangle, until one gives false.
void for_each_part(CellRect rect, int shift, const auto& visit) {
    if (rect.area() == 0) return;
    const glm::ivec2 end = rect.corner + rect.size;
    for (int y = rect.corner.y >> shift; y << shift < end.y; ++y) {
        for (int x = rect.corner.x >> shift; x << shift < end.x; ++x) {
            const glm::ivec2 corner = glm::max(glm::ivec2(x, y) << shift, rect.corner);
            if (!visit(glm::ivec2(x, y), CellRect{corner, glm::min(glm::ivec2(x + 1, y + 1) << shift, end) - corner}))
                return;
        }
    }
}

std::size_t index_in(CellRect rect, glm::ivec2 at) {
    return static_cast<std::size_t>(at.y - rect.corner.y) * rect.size.x + (at.x - rect.corner.x);
}

void for_each_cell(CellRect rect, const auto& visit) {
    for (glm::ivec2 at = rect.corner; at.y < rect.corner.y + rect.size.y; ++at.y) {
        for (at.x = rect.corner.x; at.x < rect.corner.x + rect.size.x; ++at.x) visit(at);
    }
}

Slope slope_for(glm::ivec2 at, CellRect rect, std::span<const Slope> slopes) {
    return slopes[slopes.size() > 1 ? index_in(rect, at) : 0];
}

/// One field of a row of a chunk's cells.
template <class Number>
using Row = std::array<Number, 1 << max_chunk_shift>;

/// Fills a row from a span that has a value for each cell or one for all, or from `old(x)` if it has none.
template <class Value, class Number>
LAIGE_ALWAYS_INLINE inline void fill_row(Row<Number>& row, int width, std::span<const Value> values, std::size_t first,
                                         const auto& number_of, const auto& old) {
    if (values.size() > 1) {
        for (int x = 0; x < width; ++x) row[x] = number_of(values[first + x]);
    } else if (values.size() == 1) {
        std::fill_n(row.begin(), width, number_of(values.front()));
    } else {
        for (int x = 0; x < width; ++x) row[x] = old(x);
    }
}

/// What a row of cells is to become. With each field in an array of its own, the loops over it are vector code.
struct NewRow {
    LAIGE_ALWAYS_INLINE void fill(const CellValues& values, std::size_t first, const LiveCell* cells, int width) {
        fill_row(
            tiles, width, values.tiles, first, [](TileId tile) { return index_of(tile) + 1; },
            [&](int x) { return cells[x].tile(); });
        fill_row(heights, width, values.heights, first, std::identity(), [&](int x) { return int{cells[x].height()}; });
        if (!values.tints.empty())
            fill_row(
                tints, width, values.tints, first, [](Colour tint) { return std::bit_cast<std::uint32_t>(tint); },
                [](int /*x*/) { return 0U; });
    }

    Row<std::uint32_t> tiles{};
    Row<int> heights{};
    Row<std::uint32_t> tints{};  ///< Only if there are values for them.
};

constexpr std::array<LiveCell, 1 << max_chunk_shift> empty_row{};

Result<> check_rect(CellRect rect, std::initializer_list<std::size_t> sizes, bool one_for_all) {
    if (std::min(rect.size.x, rect.size.y) < 0 || std::max(rect.size.x, rect.size.y) > max_cell - min_cell + 1)
        return fail(ErrorCode::invalid, "a rectangle's sides must be from 0 to 65534 cells");
    for (const std::size_t size : sizes) {
        if (size != 0 && size != rect.area() && (size != 1 || !one_for_all))
            return fail(ErrorCode::invalid, "the rectangle has " + std::to_string(rect.area()) +
                                                " cells, and a span has " + std::to_string(size));
    }
    if (rect.area() == 0) return {};
    return Terrain::check(rect.corner).and_then([&] { return Terrain::check(rect.corner + rect.size - 1); });
}

}  // namespace

Result<> Terrain::read(std::uint32_t tilemap, CellRect rect, const CellArrays& out, const SceneMark& mark) {
    const TilemapRecord& record = *tilemaps_[tilemap].record;
    for_each_part(rect, shift_, [&](glm::ivec2 at, CellRect part) {
        Chunk* chunk = chunks_.find(tilemap, at);
        for (glm::ivec2 start = part.corner; start.y < part.corner.y + part.size.y; ++start.y) {
            const LiveCell* found = stored(chunk, start);
            const std::span cells(found ? found : empty_row.data(), part.size.x);
            const std::size_t first = index_in(rect, start);
            if (!out.tiles.empty())
                std::ranges::transform(cells, &out.tiles[first],
                                       [&](LiveCell cell) { return mark(TileId{cell.tile() - 1}); });
            if (!out.tints.empty() && chunk && chunk->tints) {
                std::ranges::transform(std::span(chunk->tints + place_in_chunk(start), cells.size()), &out.tints[first],
                                       [](std::uint32_t tint) { return std::bit_cast<Colour>(tint); });
            } else if (!out.tints.empty()) {
                std::fill_n(&out.tints[first], cells.size(), Colour{});
            }
            if (!out.heights.empty() && !record.follows())
                std::ranges::transform(cells, &out.heights[first], &LiveCell::height);
        }
        if (!out.heights.empty() && record.follows())
            read_ground_heights(part, rect, record.height_without_ground, out.heights);
        if (!out.slopes.empty()) read_slopes(tilemap, part, rect, out.slopes);
        return !chunks_.has_failed();
    });
    return chunks_.take_failure();
}

void Terrain::read_ground_heights(CellRect part, CellRect rect, int otherwise, std::span<int> heights) {
    for (glm::ivec2 start = part.corner; start.y < part.corner.y + part.size.y; ++start.y) {
        int* row = &heights[index_in(rect, start)];
        for (int x = 0; x < part.size.x; ++x) row[x] = ground_height({start.x + x, start.y}, otherwise);
    }
}

void Terrain::read_slopes(std::uint32_t tilemap, CellRect part, CellRect rect, std::span<Slope> slopes) {
    const bool sloped = highest_rise(tilemap) > 0;
    for_each_cell(part,
                  [&](glm::ivec2 at) { slopes[index_in(rect, at)] = sloped ? surface(tilemap, at).slope : Slope(); });
}

/// Gives whether any changed.
bool Terrain::write_slopes(Chunk& chunk, CellRect part, CellRect rect, std::span<const Slope> slopes) {
    bool changed = false;
    for_each_cell(part,
                  [&](glm::ivec2 at) { changed |= set_slope(chunk, place_in_chunk(at), slope_for(at, rect, slopes)); });
    return changed;
}

/// For a chunk that is not pinned, and so has no tints.
bool Terrain::would_change(Chunk* chunk, CellRect part, CellRect rect, const CellValues& values) {
    NewRow row;
    for (glm::ivec2 start = part.corner; start.y < part.corner.y + part.size.y; ++start.y) {
        const LiveCell* found = stored(chunk, start);
        const LiveCell* cells = found ? found : empty_row.data();
        row.fill(values, index_in(rect, start), cells, part.size.x);
        for (int x = 0; x < part.size.x; ++x) {
            const bool tinted = !values.tints.empty() && row.tints[x] != std::bit_cast<std::uint32_t>(Colour{});
            if (tinted || row.tiles[x] != cells[x].tile() || row.heights[x] != cells[x].height()) return true;
        }
    }
    bool differs = false;
    for_each_cell(values.slopes.empty() ? CellRect() : part, [&](glm::ivec2 at) {
        const Slope now = stored(chunk, at) ? ChunkStore::slope_at(*chunk, place_in_chunk(at)) : Slope();
        differs = differs || now != slope_for(at, rect, values.slopes);
    });
    return differs;
}

void Terrain::write_part(Chunk& chunk, CellRect part, CellRect rect, const CellValues& values) {
    Tilemap& map = tilemaps_[chunk.tilemap];
    const int key_per_step = map.key_per_step();
    const int width = part.size.x;
    // Any bit that is set means a difference.
    std::uint32_t changed = 0;
    std::uint32_t reshaped = 0;
    int filled = 0;
    int raised = 0;
    int lowest = Interval().low;
    int highest = Interval().high;
    NewRow row;
    for (glm::ivec2 start = part.corner; start.y < part.corner.y + part.size.y; ++start.y) {
        LiveCell* cells = chunk.cells + place_in_chunk(start);
        row.fill(values, index_in(rect, start), cells, width);
        for (int x = 0; x < width; ++x) {
            const std::uint32_t tile = row.tiles[x];
            const int height = row.heights[x];
            const std::uint32_t old_tile = cells[x].tile();
            const int old_height = cells[x].height();
            cells[x] = {tile, height, cells[x].key() + static_cast<DepthKey>(key_per_step * (height - old_height))};
            const int had = static_cast<int>(old_tile != 0);
            const int has = static_cast<int>(tile != 0);
            changed |= tile ^ old_tile;
            reshaped |= static_cast<std::uint32_t>((height ^ old_height) | (had ^ has));
            filled += has - had;
            raised += (has & static_cast<int>(height != 0)) - (had & static_cast<int>(old_height != 0));
            lowest = std::min(lowest, height + ((has - 1) & Interval().low));
            highest = std::max(highest, height - ((has - 1) & Interval().low));
        }
        if (values.tints.empty()) continue;
        std::uint32_t* tints = chunk.tints + place_in_chunk(start);
        for (int x = 0; x < width; ++x) changed |= std::exchange(tints[x], row.tints[x]) ^ row.tints[x];
    }
    if (!values.slopes.empty() && write_slopes(chunk, part, rect, values.slopes)) reshaped = 1;
    if (!tile_slopes_.empty() && !values.tiles.empty()) reshaped |= changed;
    map.recount(chunk.summary, filled, raised, lowest <= highest ? Interval{lowest, highest} : Interval());
    if ((changed | reshaped) != 0) note_change(chunk, part.corner, part.corner + part.size - 1, reshaped != 0);
}

Result<> Terrain::write(std::uint32_t tilemap, CellRect rect, const CellValues& values) {
    if (!values.heights.empty()) {
        Interval range;
        for (const int height : values.heights) range.include(height);
        const int farthest = range.low < -max_height ? range.low : range.high;
        if (auto checked = check_height(tilemaps_[tilemap], farthest); !checked) return checked;
    }
    if (!values.slopes.empty()) {
        if (auto checked = check_slope(tilemap, std::ranges::max(values.slopes, {}, &Slope::highest)); !checked)
            return checked;
    }
    std::size_t created = 0;
    const auto has_room = [&] {
        std::size_t pinned = created = 0;
        for_each_part(rect, shift_, [&](glm::ivec2 at, CellRect part) {
            Chunk* chunk = chunks_.find(tilemap, at);
            if ((!chunk || !chunk->tints) && would_change(chunk, part, rect, values)) {
                ++pinned;
                created += chunk ? 0 : 1;
            }
            return chunks_.has_room(pinned, created);
        });
        return chunks_.has_room(pinned, created);
    };
    const bool fits = make_room(std::ref(has_room));
    if (chunks_.has_failed()) return chunks_.take_failure();
    if (!fits) return chunks_.over_budget(created);
    Result<> written;
    for_each_part(rect, shift_, [&](glm::ivec2 at, CellRect part) {
        Chunk* chunk = chunks_.find(tilemap, at);
        if ((chunk && chunk->tints) || would_change(chunk, part, rect, values))
            written = pin(tilemap, at).map([&](Chunk* pinned) { write_part(*pinned, part, rect, values); });
        return written.has_value();
    });
    return written;
}

Result<> World::read_cells(TilemapId tilemap, CellRect rect, const CellArrays& out) {
    if (!state_->has(tilemap)) return state_->refuse(tilemap);
    return check_rect(rect, {out.tiles.size(), out.heights.size(), out.tints.size(), out.slopes.size()}, false)
        .and_then([&] { return state_->terrain.read(index_of(tilemap), rect, out, state_->mark); });
}

Result<> World::write_cells(TilemapId tilemap, CellRect rect, const CellValues& values) {
    if (!state_->has(tilemap)) return state_->refuse(tilemap);
    if (auto checked = check_rect(
            rect, {values.tiles.size(), values.heights.size(), values.tints.size(), values.slopes.size()}, true);
        !checked)
        return checked;
    const std::size_t wrong = state_->mark.first_refused(values.tiles, scene().tiles.count);
    if (wrong < values.tiles.size()) return state_->refuse(values.tiles[wrong]);
    return state_->terrain.write(index_of(tilemap), rect, values);
}

}  // namespace laige
