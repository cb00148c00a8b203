#include <cstdlib>
#include <new>

#include "c_stage.hpp"

namespace {
thread_local std::size_t allocations = 0;
thread_local std::size_t failing_allocation = SIZE_MAX;
}  // namespace

LAIGE_NOINLINE void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return std::malloc(size);
}

LAIGE_NOINLINE void* operator new(std::size_t size) {
    if (allocations++ == failing_allocation) throw std::bad_alloc();
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}

LAIGE_NOINLINE void operator delete(void* memory) noexcept {
    std::free(memory);
}

LAIGE_NOINLINE void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace laige::test {
namespace {

class CAllocation : public CStage {
protected:
    /// Opens, changes, saves and builds, up to the first failure.
    laige_status play() const {
        laige_pack* own_pack = nullptr;
        laige_world* own = nullptr;
        laige_snapshot* snapshot = nullptr;
        laige_world_options options = laige_world_options_default();
        options.max_sprites = options.max_screen_sprites = options.cached_chunks = options.max_edited_chunks = 8;
        options.reserved_tile_quads = 1024;
        const laige_spawn spawn = laige_spawn_default();
        const void* saved = nullptr;
        std::size_t size = 0;

        laige_status status = laige_pack_copy_memory(bytes.data(), bytes.size(), &own_pack);
        if (status == LAIGE_OK) status = laige_world_create(own_pack, &options, &own);
        if (status == LAIGE_OK) status = laige_object_spawn(own, &spawn, nullptr);
        if (status == LAIGE_OK) status = laige_world_save_edits(own, nullptr, &saved, &size);
        if (status == LAIGE_OK) status = laige_world_restore_edits(own, saved, size, nullptr);
        if (status == LAIGE_OK) status = laige_snapshot_create(own, &snapshot);
        if (status == LAIGE_OK) status = laige_frame_begin(own, &camera, 1);
        if (status == LAIGE_OK) status = laige_frame_build(own, nullptr);
        ok(laige_snapshot_destroy(snapshot));
        ok(laige_world_destroy(own));
        ok(laige_pack_destroy(own_pack));
        return status;
    }
};

TEST_F(CAllocation, EachThatFailsIsAnError) {
    const std::size_t before = allocations;
    ok(play());
    const std::size_t needed = allocations - before;
    ASSERT_GT(needed, 50U);
    for (std::size_t successes = 0; successes < needed; ++successes) {
        failing_allocation = allocations + successes;
        const laige_status status = play();
        failing_allocation = SIZE_MAX;
        ASSERT_TRUE(fails(status, LAIGE_ERROR_MEMORY, "out of memory")) << "after " << successes;
    }
}

TEST_F(CAllocation, NoneInASteadyFrame) {
    const std::vector sprites(200, pawn_at({1, 1, 2}));
    laige_pick_filter filter = laige_pick_filter_default();
    filter.tilemaps = &ground;
    filter.tilemap_count = 1;
    laige_cell_values values = laige_cell_values_default();
    values.tiles = &turf;
    values.tile_count = 1;
    const auto frame = [&](int height) {
        ok(laige_world_tick(world, 1));
        set_height({0, 0}, height);
        ok(laige_world_write_cells(world, ground, {{}, {2, 2}}, &values));
        camera = get(laige_rig_view, get(laige_world_rig, world), camera.viewport, 1.0);
        build(sprites);
        return find(laige_frame_pick, world, laige_dvec2{100, 90}, &filter).has_value();
    };
    ASSERT_TRUE(frame(1));
    const std::size_t before = allocations;
    for (int turn = 0; turn < 100; ++turn) frame(turn % 2);
    EXPECT_EQ(allocations - before, 0U);
}

}  // namespace
}  // namespace laige::test
