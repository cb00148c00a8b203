#pragma once

#include <gmock/gmock.h>

#include "laige/laige.h"
#include "screen/block_font.hpp"

namespace laige::test {

/// Some of everything.
inline const std::string c_scene = R"(background: "#102030"
tick_rate: 50
properties: {music: calm.ogg, level: 3, gravity: 9.5, hard: true}
particles: {seed: 7, math: fixed}
fonts:
  ui: {file: font.fnt}
materials:
  flash:
    parameters: {amount: 0.5}
    code: "vec4 material(vec4 colour) { return mix(colour, vec4(colour.a), amount); }"
tiles:
  turf: {top: art/turf.png, side: [art/slab.png, art/slab.png], properties: {cost: 2}}
  slab: {top: art/slab.png}
sprites:
  pawn: {image: art/pawn.png, pivot: [4, 12]}
  blinker: {image: art/blinker.png, grid: [4, 4], pivot: [2, 4], ticks: 1,
            clips: {on: {directions: 4}, off: {frames: 1, directions: 4}}}
  hut: {image: art/pawn.png, pivot: [4, 12], footprint: [1, 1]}
prefabs:
  camp:
    - {name: guard, sprite: pawn, at: [1, 0]}
tilemaps:
  - name: ground
    properties: {wet: false}
    cells: |
      turf turf slab
      .    slab slab
    heights: |
      0 0 1
      0 2 1
  - {name: roads, kind: overlay}
objects:
  - {name: hero, type: unit, sprite: pawn, at: [0.5, 0.5], properties: {team: red}}
  - {name: bog, type: area, at: [5, 0], points: [[5, 0], [7, 0], [5, 3]]}
parallax:
  - {name: sky, image: art/slab.png, factor: 0.5, scroll: [0.125, 0]}
emitters:
  - {name: smoke, sprite: pawn, at: [9, 9], life: 30}
)";

/// Fails the test, and ends it, if a call failed.
inline void ok(laige_status status) {
    if (status != LAIGE_OK) throw std::runtime_error(laige_error_message());
}

/// The result of a call, which is its last argument.
template <class... Parameters>
auto get(laige_status (*call)(Parameters...), auto... arguments) {
    std::remove_pointer_t<std::tuple_element_t<sizeof...(arguments), std::tuple<Parameters...>>> result{};
    ok(call(arguments..., &result));
    return result;
}

/// The same for a result that is followed by `found`.
template <class... Parameters>
auto find(laige_status (*call)(Parameters...), auto... arguments) {
    std::remove_pointer_t<std::tuple_element_t<sizeof...(arguments), std::tuple<Parameters...>>> result{};
    return get(call, arguments..., &result) != 0 ? std::optional(result) : std::nullopt;
}

/// The same for a list, which is counted first.
template <class... Parameters>
auto list(laige_status (*call)(Parameters...), auto... arguments) {
    using Item = std::remove_pointer_t<std::tuple_element_t<sizeof...(arguments), std::tuple<Parameters...>>>;
    std::vector<Item> items(get(call, arguments..., nullptr, std::size_t{0}));
    EXPECT_EQ(get(call, arguments..., items.data(), items.size()), items.size());
    return items;
}

inline std::string_view text(laige_string string) {
    return {string.data, string.size};
}

inline Colour colour(laige_colour given) {
    return {given.r, given.g, given.b, given.a};
}

inline glm::dvec2 xy(const auto& vector) {
    return {vector.x, vector.y};
}

inline glm::dvec3 xyz(const auto& vector) {
    return {vector.x, vector.y, vector.z};
}

inline testing::AssertionResult fails(laige_status got, laige_status want, std::string_view words) {
    const std::string_view message = laige_error_message();
    if (got == want && message.find(words) != std::string_view::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "status " << got << ", and the last message is: " << message;
}

/// The same scene as a world of the C API, and as its `twin` in C++.
class CStage : public BlockFontStage {
protected:
    CStage() {
        camera.center = {1.5, 1};
        camera.viewport = {200, 160};
    }

    ~CStage() override {
        laige_world_destroy(world);
        laige_pack_destroy(pack);
    }

    std::vector<std::byte> bake(const std::string& yaml) {
        Image blinker({8, 16}, red);
        for (int frame = 0; frame < 8; ++frame)
            fill(blinker, {frame % 2 * 4, frame / 2 * 4}, {4, 4},
                 {static_cast<std::uint8_t>(30 * frame), 90, 200, 255});
        workspace.write("art/blinker.png", blinker);
        return workspace.bytes_of(yaml);
    }

    laige_pack* open(const std::string& yaml) {
        const std::vector<std::byte> baked = bake(yaml);
        return get(laige_pack_copy_memory, baked.data(), baked.size());
    }

    void build(std::span<const laige_sprite> sprites = {}) {
        ok(laige_frame_begin(world, &camera, 1));
        ok(laige_frame_add_sprites(world, sprites.data(), sprites.size()));
        ok(laige_frame_build(world, nullptr));
    }

    laige_sprite pawn_at(laige_vec3 at) const {
        laige_sprite sprite = laige_sprite_default();
        sprite.sprite = get(laige_world_find_sprite, world, "pawn");
        sprite.at = at;
        return sprite;
    }

    void set_height(laige_ivec2 at, int height) const {
        const laige_height_edit edit{at, height};
        ok(laige_world_set_heights(world, ground, &edit, 1));
    }

    std::vector<std::byte> bytes = bake(c_scene);
    laige_pack* pack = get(laige_pack_borrow_memory, bytes.data(), bytes.size());
    laige_world* world = get(laige_world_create, pack, nullptr);
    laige_tilemap_id ground = get(laige_world_find_tilemap, world, "ground");
    laige_tile_id turf = get(laige_world_find_tile, world, "turf");
    laige_object_id hero = get(laige_world_find_object, world, "hero");
    laige_camera camera = laige_camera_default();

    World twin = must(World::create(must(Pack::from_memory(bytes))));
    Camera twin_camera{{1.5, 1}, 1, {200, 160}};
};

}  // namespace laige::test
