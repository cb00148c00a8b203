#include <random>
#include <stdexcept>

#include "benchmarks.hpp"
#include "scenes.hpp"
#include "timing.hpp"

namespace laige::cli {
namespace {

constexpr int table_side = 256;
constexpr int chunk_side = 16;

/// Plain grids, from which the chunks and their summaries are made anew, in the form that a world keeps.
class RebuiltTable {
public:
    RebuiltTable(World& world, TilemapId ground) : rule_{world.projection(), DepthRule::screen_row, 0} {
        for (int i = 0; i < table_side * table_side; ++i) {
            const Cell cell = world.cell(ground, {i % table_side, i / table_side}).value();
            tiles_.push_back(index_of(cell.tile) + 1);
            heights_.push_back(static_cast<std::int16_t>(cell.height));
        }
    }

    void rebuild_after(std::span<const HeightEdit> edits) {
        for (const HeightEdit& edit : edits)
            heights_[edit.at.y * table_side + edit.at.x] = static_cast<std::int16_t>(edit.height);
        LiveCell* out = cells_.data();
        for (int chunk = 0; ChunkSummary & summary : summaries_) {
            const glm::ivec2 corner =
                glm::ivec2(chunk % (table_side / chunk_side), chunk / (table_side / chunk_side)) * chunk_side;
            const LiveCell* first = out;
            for (int y = corner.y; y < corner.y + chunk_side; ++y) {
                for (int x = corner.x; x < corner.x + chunk_side; ++x)
                    *out++ = LiveCell(rule_.cell(x, y, tiles_[y * table_side + x], heights_[y * table_side + x]));
            }
            ChunkSummary made;
            for (; first < out; ++first) made.include(first->tile(), first->height());
            summary = made;
            ++chunk;
        }
        keep(cells_.data());
    }

private:
    KeyRule rule_;
    std::vector<std::uint32_t> tiles_;
    std::vector<std::int16_t> heights_;
    std::vector<LiveCell> cells_ = std::vector<LiveCell>(std::size_t{table_side} * table_side);
    std::vector<ChunkSummary> summaries_ = std::vector<ChunkSummary>(cells_.size() / chunk_side / chunk_side);
};

}  // namespace

BenchReport bench_depth_table(std::optional<int> repeats) {
    const auto pack = bake_source(write_world(SourceFolder(), {.side = table_side, .depth = DepthRule::screen_row}));
    World world = World::create(Pack::from_memory(pack).value()).value();
    const TilemapId ground = world.tilemap("ground").value();
    RebuiltTable table(world, ground);
    std::mt19937 random(1);
    std::vector<HeightEdit> edits(10'000);
    const auto timed = [&](const auto& work) {
        for (HeightEdit& edit : edits)
            edit = {{random() % table_side, random() % table_side}, static_cast<int>(random() % 16)};
        return microseconds_of(work);
    };
    const auto edit_each = [&] {
        for (const HeightEdit& edit : edits) {
            if (!world.edit(ground, edit.at, {.height = edit.height})) throw std::runtime_error("an edit was refused");
        }
    };
    const auto edit_all = [&] { or_throw(world.set_heights(ground, edits)); };
    return {"depth-table",
            describe_host(),
            {},
            time_by_turns({{"edit-10000", own_subject, [&] { return timed(edit_all); }},
                           {"edit-10000", "laige-singly", [&] { return timed(edit_each); }},
                           {"edit-10000", "rebuild", [&] { return timed([&] { table.rebuild_after(edits); }); }}},
                          repeats.value_or(500))};
}

}  // namespace laige::cli
