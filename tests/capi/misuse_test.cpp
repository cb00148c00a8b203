#include <set>
#include <thread>

#include "c_stage.hpp"

namespace laige::test {
namespace {

using CMisuse = CStage;

/// The pointers that the headers say may be null, as a function and the place of its parameter.
const std::set<std::pair<std::string_view, std::size_t>> may_be_null{
    {"laige_frame_build", 1},      {"laige_frame_pick", 2},    {"laige_frame_pick_all", 3},
    {"laige_object_spawn", 2},     {"laige_renderer_draw", 2}, {"laige_renderer_draw", 3},
    {"laige_world_bounds", 1},     {"laige_world_create", 1},  {"laige_world_restore_edits", 3},
    {"laige_world_save_edits", 1},
};

/// Calls a function with arguments that pass its checks, but for one at a time.
class CEveryCall : public CStage {
protected:
    using Handles = std::tuple<laige_pack*, laige_world*, laige_renderer*, laige_rig*, laige_particles*,
                               laige_snapshot*, laige_clock*, laige_sorter*>;

    template <class Parameter>
    static constexpr bool is_handle = []<class... Each>(std::tuple<Each...>* /*handles*/) {
        return (std::is_same_v<Parameter, Each> || ...);
    }(static_cast<Handles*>(nullptr));

    CEveryCall() { destroy(dead); }
    ~CEveryCall() override { destroy(living); }

    Handles make_handles() const {
        gpu();
        const laige_projection projection = laige_projection_default();
        const laige_particle_settings settings = laige_particle_settings_default();
        return {get(laige_world_share_pack, world),
                get(laige_world_create, pack, nullptr),
                get(laige_renderer_create, pack, cli::Offscreen::loader()),
                get(laige_rig_create, &projection),
                get(laige_particles_create, &settings, 1U, 1U),
                get(laige_snapshot_create, world),
                get(laige_clock_create, 60),
                get(laige_sorter_create, 8U)};
    }

    static void destroy(const Handles& handles) {
        EXPECT_EQ(laige_pack_destroy(std::get<0>(handles)) | laige_world_destroy(std::get<1>(handles)) |
                      laige_renderer_destroy(std::get<2>(handles)) | laige_rig_destroy(std::get<3>(handles)) |
                      laige_particles_destroy(std::get<4>(handles)) | laige_snapshot_destroy(std::get<5>(handles)) |
                      laige_clock_destroy(std::get<6>(handles)) | laige_sorter_destroy(std::get<7>(handles)),
                  LAIGE_OK);
    }

    /// `wrong` is what a pointer at the chosen place becomes.
    template <class Parameter>
    Parameter argument(bool chosen, void* wrong) {
        if constexpr (is_handle<Parameter>) {
            return chosen ? static_cast<Parameter>(wrong) : std::get<Parameter>(living);
        } else if constexpr (std::is_pointer_v<Parameter>) {
            return reinterpret_cast<Parameter>(chosen ? wrong : zeros.data());
        } else if constexpr (std::is_same_v<Parameter, std::size_t>) {
            return 1;
        } else {
            return {};
        }
    }

    struct Pointer {
        std::size_t place;
        void* stale;  ///< For a handle.
        void* of_another_kind;
    };

    template <class Parameter>
    void note(std::size_t place, std::vector<Pointer>& pointers) {
        if constexpr (is_handle<Parameter>) {
            void* another = std::is_same_v<Parameter, laige_pack*> ? static_cast<void*>(world) : pack;
            pointers.push_back({place, std::get<Parameter>(dead), another});
        } else if constexpr (std::is_pointer_v<Parameter>) {
            pointers.push_back({place, nullptr, nullptr});
        }
    }

    template <class Answer, class... Parameters>
    void try_function(std::string_view name, Answer (*function)(Parameters...)) {
        if constexpr ((std::is_pointer_v<Parameters> || ...)) {
            std::vector<Pointer> pointers;
            std::size_t place = 0;
            (note<Parameters>(place++, pointers), ...);
            try_pointers(name, pointers, [&](std::size_t chosen, void* wrong) {
                return [&]<std::size_t... places>(std::index_sequence<places...> /*places*/) {
                    return function(argument<Parameters>(places == chosen, wrong)...);
                }(std::index_sequence_for<Parameters...>());
            });
        }
    }

    void try_pointers(std::string_view name, const std::vector<Pointer>& pointers,
                      const std::function<laige_status(std::size_t, void*)>& call) {
        for (const Pointer& pointer : pointers) {
            SCOPED_TRACE(testing::Message() << name << ", parameter " << pointer.place);
            zeros = {};
            const laige_status status = call(pointer.place, nullptr);
            if (name.ends_with("_destroy") || may_be_null.contains({name, pointer.place})) {
                EXPECT_FALSE(fails(status, LAIGE_ERROR_INVALID, "is null"));
            } else {
                EXPECT_TRUE(fails(status, LAIGE_ERROR_INVALID, " is null"));
                EXPECT_TRUE(std::string_view(laige_error_message()).starts_with(name));
            }
            ++tried;
            if (!pointer.stale) continue;
            EXPECT_TRUE(fails(call(pointer.place, pointer.stale), LAIGE_ERROR_INVALID, "was destroyed"));
            EXPECT_TRUE(fails(call(pointer.place, pointer.of_another_kind), LAIGE_ERROR_INVALID, "another kind"));
        }
    }

    Handles dead = make_handles();
    Handles living = make_handles();
    std::array<std::uint64_t, 64> zeros{};
    int tried = 0;
};

TEST_F(CEveryCall, RefusesEachNullPointerAndEachStaleHandle) {
#define LAIGE_FUNCTION(name) try_function(#name, name);
#include "c_functions.inc"
#undef LAIGE_FUNCTION
    EXPECT_GT(tried, 300);
}

TEST_F(CMisuse, AMessageNamesTheCallAndTheArgument) {
    laige_tile_id tile{7, 7};
    EXPECT_EQ(laige_world_find_tile(world, nullptr, &tile), LAIGE_ERROR_INVALID);
    EXPECT_STREQ(laige_error_message(), "laige_world_find_tile: name is null");
    EXPECT_EQ(laige_world_list_tiles(world, nullptr, 0, nullptr), LAIGE_ERROR_INVALID);
    EXPECT_STREQ(laige_error_message(), "laige_world_list_tiles: count is null");
    EXPECT_EQ(laige_frame_add_sprites(world, nullptr, 2), LAIGE_ERROR_INVALID);
    EXPECT_STREQ(laige_error_message(), "laige_frame_add_sprites: sprites is null");
    EXPECT_EQ(laige_world_find_tile(world, "lava", &tile), LAIGE_ERROR_NOT_FOUND);
    EXPECT_STREQ(laige_error_message(), "laige_world_find_tile: there is no tile 'lava'");
    EXPECT_EQ(tile.number, 7U);
}

TEST_F(CMisuse, ALongMessageEndsBetweenCharacters) {
    for (std::string name : {"", "x"}) {
        while (name.size() < 9000) name += "é";
        laige_tile_id tile;
        EXPECT_EQ(laige_world_find_tile(world, name.c_str(), &tile), LAIGE_ERROR_NOT_FOUND);
        EXPECT_THAT(laige_error_message(), testing::EndsWith("éé"));
    }
}

TEST_F(CMisuse, BadEnumValuesAreRefused) {
    std::vector sprites(100, pawn_at({1, 1, 2}));
    sprites[70].facing = 2;
    ok(laige_frame_begin(world, &camera, 1));
    EXPECT_TRUE(
        fails(laige_frame_add_sprites(world, sprites.data(), 100), LAIGE_ERROR_INVALID, "sprites[70]'s facing"));
    ok(laige_frame_build(world, nullptr));
    const laige_pick_filter only_sprites{
        .tilemaps = nullptr, .tilemap_count = 0, .tiles = 0, .objects = 0, .sprites = 1};
    EXPECT_EQ(list(laige_frame_pick_all, world, laige_dvec2{}, laige_dvec2{200, 160}, &only_sprites).size(), 70U);

    sprites[0].blend = 4;
    EXPECT_TRUE(fails(laige_frame_add_sprites(world, sprites.data(), 8), LAIGE_ERROR_INVALID, "sprites[0]'s blend"));
    EXPECT_TRUE(fails(laige_object_restyle(world, hero, sprites.data()), LAIGE_ERROR_INVALID, "sprite's blend"));
    EXPECT_TRUE(fails(laige_object_move(world, hero, {}, 2), LAIGE_ERROR_INVALID, ": how is not one"));

    laige_spawn spawn = laige_spawn_default();
    spawn.sprite.blend = 200;
    EXPECT_TRUE(fails(laige_object_spawn(world, &spawn, nullptr), LAIGE_ERROR_INVALID, "spawn's blend"));
    laige_text label = laige_text_default();
    label.vertical_align = 4;
    EXPECT_TRUE(fails(laige_frame_add_texts(world, &label, 1), LAIGE_ERROR_INVALID, "texts[0]'s vertical_align"));
    laige_value value = laige_value_default();
    value.kind = 5;
    EXPECT_TRUE(fails(laige_object_set_property(world, hero, "a", &value), LAIGE_ERROR_INVALID, "value's kind"));
}

TEST_F(CMisuse, NullPointersInStructsAreRefused) {
    laige_cell_values values = laige_cell_values_default();
    values.tile_count = 1;
    EXPECT_TRUE(
        fails(laige_world_write_cells(world, ground, {{}, {1, 1}}, &values), LAIGE_ERROR_INVALID, "tiles is null"));
    laige_cell_arrays arrays = laige_cell_arrays_default();
    arrays.tint_count = 1;
    EXPECT_TRUE(
        fails(laige_world_read_cells(world, ground, {{}, {1, 1}}, &arrays), LAIGE_ERROR_INVALID, "tints is null"));
    laige_text label = laige_text_default();
    label.text = nullptr;
    laige_vec2 size;
    EXPECT_TRUE(fails(laige_pack_measure_text(pack, &label, &size), LAIGE_ERROR_INVALID, "text is null"));
}

TEST_F(CMisuse, AFrameMustBeBegunAndBuilt) {
    const laige_sprite sprite = pawn_at({});
    laige_draw_list drawn;
    EXPECT_TRUE(fails(laige_frame_add_sprites(world, &sprite, 1), LAIGE_ERROR_INVALID, "laige_frame_begin"));
    EXPECT_TRUE(fails(laige_frame_build(world, nullptr), LAIGE_ERROR_INVALID, "laige_frame_begin"));
    EXPECT_FALSE(find(laige_frame_pick, world, laige_dvec2{100, 80}, nullptr));
    build();
    ok(laige_frame_draw_list(world, &drawn));
    ok(laige_frame_add_sprites(world, &sprite, 1));
    EXPECT_TRUE(fails(laige_frame_draw_list(world, &drawn), LAIGE_ERROR_INVALID, "laige_frame_build"));

    camera.zoom = 0;
    ok(laige_frame_begin(world, &camera, 1));
    EXPECT_TRUE(fails(laige_frame_build(world, nullptr), LAIGE_ERROR_INVALID, "zoom"));
    EXPECT_TRUE(fails(laige_frame_draw_list(world, &drawn), LAIGE_ERROR_INVALID, "zoom"));
}

TEST_F(CMisuse, AShortArrayIsFilledAndReported) {
    std::array<laige_listed_sprite, 3> sprites{};
    std::size_t count = 0;
    EXPECT_TRUE(fails(laige_world_list_sprites(world, sprites.data(), 2, &count), LAIGE_ERROR_BUDGET, "3 items"));
    EXPECT_EQ(count, 3U);
    EXPECT_EQ(text(sprites[1].name), "blinker");
    EXPECT_EQ(sprites[2].id.number, 0U);
}

TEST_F(CMisuse, NullRemovedAndForeignIdsAreNotFound) {
    laige_cell cell;
    EXPECT_TRUE(fails(laige_world_cell(world, {}, {}, &cell), LAIGE_ERROR_NOT_FOUND, "null"));
    EXPECT_TRUE(
        fails(laige_world_cell(world, {1, ground.scene + 1}, {}, &cell), LAIGE_ERROR_NOT_FOUND, "another scene"));
    ok(laige_world_cell(world, {1, 0}, {}, &cell));

    const laige_spawn spawn = laige_spawn_default();
    const laige_object_id first = get(laige_object_spawn, world, &spawn);
    ok(laige_object_remove(world, first));
    const laige_object_id second = get(laige_object_spawn, world, &spawn);
    EXPECT_EQ(second.number, first.number);
    EXPECT_EQ(laige_object_show(world, first, 0), LAIGE_ERROR_NOT_FOUND);
    EXPECT_EQ(laige_object_show(world, second, 0), LAIGE_OK);
}

TEST_F(CMisuse, AHandleStaysStaleWhenItsPlaceIsUsedAgain) {
    laige_clock* first = get(laige_clock_create, 60);
    ok(laige_clock_destroy(first));
    laige_clock* second = get(laige_clock_create, 60);
    EXPECT_EQ(laige_clock_destroy(first), LAIGE_ERROR_INVALID);
    EXPECT_EQ(laige_clock_destroy(second), LAIGE_OK);
}

TEST_F(CMisuse, AWorldsRigAndParticlesGoWithIt) {
    laige_rig* rig = get(laige_world_rig, world);
    laige_particles* particles = get(laige_world_particles, world);
    ok(laige_rig_destroy(rig));
    ok(laige_rig_set_zoom(rig, 2));
    EXPECT_EQ(get(laige_world_rig, world), rig);
    ok(laige_world_destroy(world));
    EXPECT_TRUE(fails(laige_rig_set_zoom(rig, 2), LAIGE_ERROR_INVALID, "was destroyed"));
    EXPECT_TRUE(fails(laige_particles_tick(particles), LAIGE_ERROR_INVALID, "was destroyed"));
}

TEST_F(CMisuse, ACallbackCanNeitherDestroyItsWorldNorThrowPastTheCall) {
    laige_world_options options = laige_world_options_default();
    options.user = static_cast<void*>(&world);
    options.on_warning = [](void* user, laige_warning_kind /*kind*/, std::uint64_t /*count*/) {
        ok(laige_world_destroy(*static_cast<laige_world**>(user)));
    };
    ok(laige_world_destroy(world));
    world = get(laige_world_create, pack, &options);
    const laige_sprite without_art = laige_sprite_default();
    ok(laige_frame_begin(world, &camera, 1));
    ok(laige_frame_add_sprites(world, &without_art, 1));
    EXPECT_TRUE(fails(laige_frame_build(world, nullptr), LAIGE_ERROR_EXCEPTION, "its own callback"));
    build();
}

TEST(CHandles, RunOutWithABudgetError) {
    std::vector<laige_clock*> clocks;
    laige_clock* clock = nullptr;
    while (clocks.size() < 100'000 && laige_clock_create(60, &clock) == LAIGE_OK) clocks.push_back(clock);
    EXPECT_TRUE(fails(laige_clock_create(60, &clock), LAIGE_ERROR_BUDGET, "65,536"));
    EXPECT_GT(clocks.size(), 65'000U);
    for (laige_clock* each : clocks) ok(laige_clock_destroy(each));
    ok(laige_clock_destroy(get(laige_clock_create, 60)));
}

TEST_F(CMisuse, ThreadsHaveTheirOwnHandlesAndMessages) {
    laige_snapshot* snapshot = get(laige_snapshot_create, world);
    const auto work = [&](const std::string& name) {
        for (int turn = 0; turn < 2000; ++turn) {
            laige_snapshot* own = get(laige_snapshot_share, snapshot);
            laige_sprite_id sprite;
            const laige_status status = laige_pack_find_sprite(pack, name.c_str(), &sprite);
            ASSERT_EQ(get(laige_snapshot_ground_height, own, laige_ivec2{1, 1}), 2);
            ok(laige_snapshot_destroy(own));
            ASSERT_TRUE(fails(status, LAIGE_ERROR_NOT_FOUND, name));
        }
    };
    std::thread other(work, "badger");
    work("weasel");
    other.join();
    ok(laige_snapshot_destroy(snapshot));
}

}  // namespace
}  // namespace laige::test
