#include <cstdlib>
#include <memory>
#include <new>

#include "laige/compiler.hpp"
#include "screen/system_font.hpp"
#include "support/model.hpp"
#include "support/pictures.hpp"

namespace {
#ifdef __MINGW32__
// There a thread_local would itself call malloc, and the driver's threads use another allocator.
std::size_t allocations = 0;
#else
thread_local std::size_t allocations = 0;
#endif
}  // namespace

// The linker sends this program's own calls of malloc here, zstd's among them.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker fixes these names
extern "C" void* __real_malloc(std::size_t size);
extern "C" void* __wrap_malloc(std::size_t size) {
    ++allocations;
    return __real_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

LAIGE_NOINLINE void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return std::malloc(size);
}

LAIGE_NOINLINE void* operator new(std::size_t size) {
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}

/// The block's own address is kept just before the aligned one.
LAIGE_NOINLINE void* operator new(std::size_t size, std::align_val_t alignment) {
    std::size_t room = size + static_cast<std::size_t>(alignment);
    void* block = operator new(sizeof(void*) + room);
    void* memory = static_cast<std::byte*>(block) + sizeof(void*);
    std::align(static_cast<std::size_t>(alignment), size, memory, room);
    static_cast<void**>(memory)[-1] = block;
    return memory;
}

LAIGE_NOINLINE void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    if (memory) std::free(static_cast<void**>(memory)[-1]);
}

LAIGE_NOINLINE void operator delete(void* memory, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    operator delete(memory, alignment);
}

LAIGE_NOINLINE void operator delete(void* memory) noexcept {
    std::free(memory);
}

LAIGE_NOINLINE void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace laige::test {
namespace {

/// The real driver, less the draw calls themselves, in which it compiles shaders and allocates as it pleases.
GlFunction without_drawing(const char* name) {
    if (std::string_view(name) == "glDrawArrays") return reinterpret_cast<GlFunction>(+[](unsigned, int, int) {});
    if (std::string_view(name) != "glDrawElementsInstanced") return cli::Offscreen::loader()(name);
    return reinterpret_cast<GlFunction>(+[](unsigned, int, unsigned, const void*, int) {});
}

class Allocation : public testing::TestWithParam<const char*> {};

INSTANTIATE_TEST_SUITE_P(Rule, Allocation, testing::Values("solid", "screen_row"));

TEST_P(Allocation, NoneInAThousandFramesWithEdits) {
    Workspace workspace;
    Maker maker(1);
    Model model = maker.terrain(0, 3);
    model.settings = std::string("chunk_size: 8\ndepth: ") + GetParam();
    model.paints.push_back(maker.paint(true));
    for (int i = 0; i < 96 * 24; ++i)
        model.grounds[0].columns[{i % 96, i / 96}] = {maker.between(0, 3), maker.between(0, 2)};
    maker.populate(model, 20);
    const auto bytes = workspace.bytes_of(scene_of(model, workspace));
    workspace.write("pack.bin", std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()));

    const std::size_t before_set_up = allocations;
    const Pack pack = must(Pack::open(workspace / "pack.bin"));
    std::size_t warnings = 0;
    World world = must(World::create(
        pack, {.max_sprites = 100, .cached_chunks = 6, .on_warning = [&](const Warning&) { ++warnings; }}));
    const glm::ivec2 size(96, 64);
    must(gpu().resize(size));
    Renderer renderer = must(Renderer::create(pack, without_drawing));
    ASSERT_GT(allocations, before_set_up) << "the counter does not work";

    const std::size_t before = allocations;
    std::size_t decoded = 0;
    for (int tick = 0; tick < 1000; ++tick) {
        const glm::vec2 center(static_cast<float>(tick % 200) / 2, 12);
        const glm::ivec2 cell(maker.between(-9, 30), maker.between(-9, 30));
        must(world.edit(TilemapId{0}, cell,
                        {static_cast<TileId>(maker.between(0, 3)), maker.between(-2, 6), maker.colour()}));
        Frame& frame = world.begin_frame({center, tick % 2 == 0 ? 0.25 : 0.5, size});
        for (int i = 0; i < tick % 120; ++i) {
            const auto part = i % 9 == 0 ? std::optional(PixelRect{0, 0, 12, 30}) : std::nullopt;
            frame.add({.sprite = SpriteId{0},
                       .at = {center.x + static_cast<float>(i % 5), center.y, 2},
                       .layer = i % 3 - 1,
                       .part = part});
        }
        const DrawList list = must(frame.build());
        decoded += list.stats.decoded_chunks;
        must(renderer.draw(list));
        frame.pick({48, 32});
    }
    EXPECT_EQ(allocations - before, 0U);
    EXPECT_GT(decoded, 50U);
    EXPECT_GT(warnings, 0U);
}

TEST(Light, ASteadyFrameAllocatesNothing) {
    Workspace workspace;
    Maker maker(1);
    Model model = maker.terrain(0, 3);
    maker.populate(model, 20);
    model.solids.push_back({{{{0, 0, 0}, {1, 0.125, 3}}}, {3, 3, 3}, 0, Solid::Art::textures, false});
    model.settings = "light: {ambient: '#202020'}\nlights: [{at: [2, 2, 5], flicker: 0.5}]";
    World world = must(World::create(with_light(workspace.bake(scene_of(model, workspace)))));
    const glm::ivec2 size(320, 200);
    must(gpu().resize(size));
    Renderer renderer = must(Renderer::create(world.pack(), without_drawing));

    // The sun, a lamp and the camera go round, and a cell goes up and down.
    const auto play_round = [&] {
        for (int tick = 0; tick < 60; ++tick) {
            const glm::vec2 round(std::cos(tick / 9.5), std::sin(tick / 9.5));
            world.tick();
            must(world.edit(TilemapId{0}, {4, 4}, {.height = tick % 4}));
            must(world.lighting().set_sun({{round, 2}, {99, 99, 99}}));
            world.lighting().limit_fog(fog_remembered);
            must(world.lighting().set_fog(std::array{glm::ivec2(round * 3.0F + 4.0F)}, fog_seen));
            Frame& frame = world.begin_frame({round + 4.0F, 1, size});
            frame.add_lamp({.at = {round * 2.0F + 4.0F, 5}});
            const DrawList list = must(frame.build());
            ASSERT_EQ(list.stats.lamps, 2U);
            must(renderer.draw(list));
        }
    };
    play_round();
    const std::size_t before = allocations;
    play_round();
    EXPECT_EQ(allocations - before, 0U);
}

TEST(Interface, RectanglesJoinsTintsAndUndoneEditsAllocateNothing) {
    Workspace workspace;
    workspace.write("set.png", Image({64, 4}, {}));
    World world = must(World::create(
        workspace.bake("tiles: {road: {top: set.png, grid: [4, 4], join: edges}}\ntilemaps: [{cells: road}]"),
        {.max_edited_chunks = 4}));
    const std::array tiles{TileId{0}, no_tile};
    std::array<int, 4> heights{};
    const std::size_t before = allocations;
    for (int round = 0; round < 200; ++round) {
        const CellRect rect{{15 + round / 2 * 16, 15}, {2, 2}};
        must(world.write_cells(TilemapId{0}, rect, {.tiles = {&tiles[round % 2], 1}}));
        must(world.read_cells(TilemapId{0}, rect, {.heights = heights}));
        must(world.set_tint(TilemapId{0}, {static_cast<std::uint8_t>(round), 0, 0}));
        must(world.begin_frame({rect.corner, 1, {200, 100}}).build());
    }
    EXPECT_EQ(allocations - before, 0U);
}

TEST(Interface, TextScreenSpritesAndSelectionAllocateNothing) {
    Workspace workspace;
    workspace.write("bar.png", Image({16, 4}, {}));
    World world = must(World::create(workspace.bake("sprites: {bar: {image: bar.png}}\n"
                                                    "fonts: {ui: {size: 12, file: " +
                                                    dejavu_sans + "}}"),
                                     {.max_screen_sprites = 300, .on_warning = [](const Warning&) {}}));
    must(gpu().resize({200, 100}));
    Renderer renderer = must(Renderer::create(world.pack(), without_drawing));
    const Text text{.font = must(world.font("ui")), .text = "Gr\xC3\xBC\xFF\tAV\nline", .pin = glm::vec3(0)};
    const auto show = [&](int count) {
        Frame& frame = world.begin_frame({{0, 0}, 1, {200, 100}});
        for (int i = 0; i < count; ++i) {
            frame.add({.sprite = SpriteId{0}, .pickable = i % 2 == 0});
            frame.add_on_screen({.sprite = SpriteId{0}, .at = {20, 20}, .part = PixelRect{0, 0, 5, 4}});
            frame.add_text(text);
        }
        must(measure(world.pack(), text));
        must(renderer.draw(frame.build()));
        return frame.pick_all({0, 0}, {200, 100}).size();
    };
    EXPECT_EQ(show(100), 50);
    const std::size_t before = allocations;
    for (int count = 0; count <= 100; ++count) show(count);
    EXPECT_EQ(allocations - before, 0U);
}

TEST(AnimatedIsland, RunsAThousandFramesWithNoAllocationInAFewDrawCalls) {
    const Workspace workspace;
    const auto bytes = workspace.bake_files({LAIGE_SOURCE_DIR "/samples/island/island.yaml"});
    const Pack pack = must(Pack::from_memory(bytes));
    World world = must(World::create(pack));
    must(gpu().resize({64, 64}));
    Renderer renderer = must(Renderer::create(pack, without_drawing));

    const std::size_t before = allocations;
    std::uint64_t most_calls = 0;
    for (int frame = 0; frame < 1000; ++frame) {
        world.tick();
        const Camera camera{{11 + frame % 7, 11}, frame % 2 == 0 ? 1 : 0.5, {1280, 800}};
        most_calls = std::max(most_calls,
                              must(renderer.draw(world.begin_frame(camera, 0.5).build(), {.clear = false})).draw_calls);
    }
    EXPECT_EQ(allocations - before, 0U);
    EXPECT_LE(most_calls, 12U);
    EXPECT_GT(world.particles().size(), 0U);
    EXPECT_GT(renderer.totals().instances, 1'000'000U);
}

}  // namespace
}  // namespace laige::test
