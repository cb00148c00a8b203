#include "c_stage.hpp"

namespace laige::test {
namespace {

using CPack = CStage;

TEST_F(CPack, OpensAPathInUtf8AndSeesItReplaced) {
    const std::string name = "дом 家.bin";
    workspace.write(name, std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
    const std::u8string path = (workspace / name).u8string();
    laige_pack* opened = get(laige_pack_open, reinterpret_cast<const char*>(path.c_str()));
    ok(laige_pack_verify_all(opened));
    EXPECT_EQ(get(laige_pack_size, opened), bytes.size());
    EXPECT_EQ(get(laige_pack_is_stale, opened), 0);
    workspace.write(name, "another");
    EXPECT_EQ(get(laige_pack_is_stale, opened), 1);
    ok(laige_pack_destroy(opened));
}

TEST_F(CPack, AMissingOrDamagedOneHasItsCode) {
    laige_pack* opened = nullptr;
    EXPECT_TRUE(fails(laige_pack_open("no such.bin", &opened), LAIGE_ERROR_IO, "no such.bin"));
    EXPECT_TRUE(fails(laige_pack_open_beside_program("no such.bin", &opened), LAIGE_ERROR_IO, "no such.bin"));
    EXPECT_EQ(laige_pack_copy_memory(bytes.data(), bytes.size() / 2, &opened), LAIGE_ERROR_DAMAGED);
    EXPECT_EQ(laige_pack_borrow_memory(nullptr, 0, &opened), LAIGE_ERROR_DAMAGED);
    EXPECT_EQ(opened, nullptr);
}

TEST_F(CPack, AWorldOutlastsItsPackAndTheBytesThatWereCopied) {
    std::vector<std::byte> passing = bytes;
    laige_pack* copy = get(laige_pack_copy_memory, passing.data(), passing.size());
    std::ranges::fill(passing, std::byte{0});
    laige_world* other = get(laige_world_create, copy, nullptr);
    ok(laige_pack_destroy(copy));
    EXPECT_EQ(get(laige_world_cell, other, ground, laige_ivec2{1, 1}).height, 2);
    laige_pack* shared = get(laige_world_share_pack, other);
    ok(laige_world_destroy(other));
    ok(laige_pack_verify_all(shared));
    ok(laige_pack_destroy(shared));
}

TEST_F(CPack, ListsScenesAndChoosesOneByName) {
    const auto scenes = list(laige_pack_list_scenes, pack);
    ASSERT_EQ(scenes.size(), 1U);
    EXPECT_EQ(text(scenes[0].name), "scene");
    EXPECT_EQ(scenes[0].depth, LAIGE_DEPTH_RULE_SOLID);
    EXPECT_EQ(colour(scenes[0].background), (Colour{0x10, 0x20, 0x30, 255}));
    EXPECT_EQ(get(laige_world_scene, world).tick_rate, 50);

    laige_world_options options = laige_world_options_default();
    options.scene = "cave";
    laige_world* other = nullptr;
    EXPECT_TRUE(fails(laige_world_create(pack, &options, &other), LAIGE_ERROR_NOT_FOUND, "'cave'"));
}

TEST_F(CPack, ListsASpritesClipsAndFrames) {
    const laige_sprite_id blinker = get(laige_pack_find_sprite, pack, "blinker");
    EXPECT_EQ(blinker.number, index_of(must(twin.sprite("blinker"))) + 1);
    EXPECT_EQ(get(laige_pack_count_sprite_frames, pack, blinker), 8U);
    const auto clips = list(laige_pack_list_clips, pack, blinker);
    const auto off = std::ranges::find_if(clips, [](const auto& clip) { return text(clip.name) == "off"; });
    ASSERT_NE(off, clips.end());
    EXPECT_EQ(off->id.number, get(laige_pack_find_clip, pack, blinker, "off").number);
    std::size_t count = 0;
    EXPECT_EQ(laige_pack_count_sprite_frames(pack, {99}, &count), LAIGE_ERROR_NOT_FOUND);
}

TEST_F(CPack, ListsMaterials) {
    const auto materials = list(laige_pack_list_materials, pack);
    ASSERT_EQ(materials.size(), 1U);
    EXPECT_EQ(text(materials[0].name), "flash");
    EXPECT_THAT(std::string(text(materials[0].source)), testing::HasSubstr("mix(colour"));
    const laige_parameter amount = list(laige_pack_list_parameters, pack).at(materials[0].parameters.first);
    EXPECT_EQ(text(amount.name), "amount");
    EXPECT_EQ(amount.value.x, 0.5F);
    EXPECT_EQ(amount.size, 1);
}

TEST_F(CPack, GivesPagesOnlyIntoRoomOfTheirSize) {
    const auto textures = list(laige_pack_list_textures, pack);
    std::vector<std::uint8_t> rgba(std::size_t{4} * textures.at(0).width * textures[0].height);
    EXPECT_EQ(laige_pack_decode_page(pack, 0, 0, rgba.data(), rgba.size() - 1), LAIGE_ERROR_INVALID);
    EXPECT_EQ(laige_pack_decode_page(pack, 0, textures[0].page_count, rgba.data(), rgba.size()), LAIGE_ERROR_NOT_FOUND);
    EXPECT_EQ(laige_pack_decode_page(pack, 99, 0, rgba.data(), rgba.size()), LAIGE_ERROR_NOT_FOUND);

    const void* stored = nullptr;
    const auto want = twin.pack().stored_page(twin.pack().tables().textures[0], 0);
    EXPECT_EQ(get(laige_pack_stored_page, pack, 0U, 0U, &stored), want.size());
    EXPECT_EQ(stored, want.data());
}

TEST(CDefaults, AreThoseThatTheHeadersGive) {
    const laige_sprite sprite = laige_sprite_default();
    EXPECT_EQ(sprite.sprite.number + sprite.clip.number + sprite.material.number + sprite.has_key + sprite.has_part,
              0U);
    EXPECT_EQ(sprite.frame, -1);
    EXPECT_EQ(xy(sprite.direction), glm::dvec2(1, 0));
    EXPECT_EQ(xy(sprite.scale), glm::dvec2(1, 1));
    EXPECT_EQ(colour(sprite.tint), white);
    EXPECT_EQ(sprite.pickable, 1);
    EXPECT_STREQ(laige_text_default().text, "");
    EXPECT_EQ(laige_text_default().size, -1);
    EXPECT_EQ(laige_world_options_default().max_sprites, 10'000U);
    EXPECT_EQ(laige_world_options_default().max_tile_quads, 1U << 23);
    EXPECT_EQ(laige_world_options_default().scene, nullptr);
    EXPECT_EQ(laige_camera_default().zoom, 1);
    EXPECT_EQ(laige_emitter_default().life.high, 60);
    EXPECT_EQ(laige_rig_settings_default().zoom_range.low, 1.0 / 64);
    EXPECT_EQ(laige_parallax_default().visible, 1);
    EXPECT_EQ(laige_draw_options_default().clear, 1);
    EXPECT_EQ(laige_pick_filter_default().sprites, 1);
    EXPECT_EQ(laige_save_options_default().objects, 1);
    EXPECT_EQ(laige_library_version().minor, LAIGE_VERSION_MINOR);
}

}  // namespace
}  // namespace laige::test
