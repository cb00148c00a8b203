#include "container.hpp"
#include "internal/saved_edits.hpp"
#include "laige/world.hpp"
#include "scalar_mutator.hpp"

namespace laige::fuzz {
namespace {

constexpr std::size_t header_size = 12;
constexpr std::size_t checksum_size = 8;

const Pack& edited_pack() {
    static const std::string scene = R"(projection: {tile: [16, 8]}
chunk_size: 8
tiles: {a: {top: tile.png}, b: {image: tile.png}, c: {top: sheet.png, grid: [8, 8], variants: [1, 1]}}
sprites: {s: {image: tile.png}, t: {image: sheet.png, grid: [8, 8], footprint: [1, 1], clips: {c: {ticks: 1}}}}
tilemaps:
  - {origin: [-1, 0], cells: [a b a, b . c], heights: [0 1 2, 3 0 -1]}
  - {kind: upright, cells: b b}
  - {kind: water, cells: c, heights: 1}
prefabs: {p: [{name: a, sprite: s}, {sprite: t, at: [1, 0], path: {points: [[1, 1]]}}]}
objects: [{sprite: s, at: [0.5, 0.5]}, {name: n, prefab: p, at: [1, 1], properties: {k: 1}}]
renamed: {tiles: {old: a}, objects: {m: n}}
)";
    static const std::string bytes = bake_seeds({&scene, 1});
    static const Pack pack = Pack::from_memory(bytes_of(bytes)).value();
    return pack;
}

/// It has an edit, which a restore must take back or else keep.
World edited_world() {
    World world = World::create(edited_pack(), small_world()).value();
    expect(world.edit(TilemapId{0}, {-1, 0}, {.height = 5}).has_value(), "the world takes an edit");
    return world;
}

/// Format 1, which laige no longer writes.
std::string format_1_seed() {
    std::vector<std::byte> bytes;
    wire::append(bytes, container::letters("\x89LEDIT\r\n"));
    wire::append(bytes, std::uint32_t{1});
    wire::append(bytes, edited_pack().tables().scenes.front().map_digest);
    wire::append(bytes, std::uint64_t{2});
    wire::append(bytes, saved::Cell{TilemapId{0}, 0, 0, 2, 3, {}});
    wire::append(bytes, saved::Cell{TilemapId{1}, 9, 1, 1, 0, {200, 100, 50}});
    wire::append(bytes, container::checksum(bytes));
    return text_of(bytes);
}

void change_objects(World& world) {
    Objects objects = world.objects();
    const SpriteId sprite = world.sprite("t").value();
    const Sprite style{.sprite = sprite,
                       .clip = world.pack().clip(sprite, "c").value(),
                       .scale = {2, 1},
                       .rotation = 1,
                       .flip_y = true,
                       .blend = Blend::screen,
                       .facing = Facing::ground,
                       .part = PixelRect{0, 0, 4, 4},
                       .key = 7,
                       .silhouette = {1, 2, 3, 4},
                       .hidden_in_fog = true};
    const ObjectId spawned =
        objects.spawn({.sprite = style, .prefab = world.prefab("p").value(), .at = {2, 2}, .name = "new", .type = "k"})
            .value();
    expect(objects.set_property(spawned, "k", "text") && objects.show(objects.find("new.a").value(), false) &&
               objects.set_property(objects.find("n").value(), "k", 2.5) && objects.move(ObjectId{0}, {1, 2, 3}) &&
               objects.remove(objects.find("n.a").value()) && objects.restyle(ObjectId{3}, style),
           "seeds are valid");
}

}  // namespace

void mutate_edits(std::string& bytes, Random& random) {
    mutate_bytes(bytes, bytes.size() + 64);
    if (bytes.size() < header_size + checksum_size || below(16, random) == 0) return;
    const std::size_t end = bytes.size() - checksum_size;
    store_at(bytes, end, container::checksum(bytes_of(bytes).first(end)));
}

bool read_edits_input(std::string_view input) {
    World world = edited_world();
    const std::vector<std::byte> before = world.save_edits().value();
    const auto replace = [](NameKind /*kind*/, std::string_view name) {
        return name.size() % 2 == 0 ? std::optional<std::string>("") : std::nullopt;
    };
    if (!world.restore_edits(bytes_of(input), {.replace = replace})) {
        expect(world.save_edits() == before, "a refused restore changes nothing");
        return false;
    }
    draw_and_pick(world, {1, 1});
    expect(world.objects().in_area({{-4, -4}, {4, 4}}).size() <= world.objects().all().size(),
           "an area has no removed object");
    const std::vector<std::byte> again = world.save_edits().value();
    expect(world.restore_edits(before) && world.save_edits() == before, "a restore leaves no other edit");
    draw_and_pick(world, {1, 1});
    expect(world.restore_edits(again) && world.save_edits() == again, "what a world saves, it restores");
    return true;
}

std::vector<std::string> edits_seeds() {
    World world = edited_world();
    std::vector<std::string> seeds{format_1_seed()};
    for (std::uint32_t index = 0; index < 4; ++index) {
        seeds.push_back(text_of(world.save_edits().value()));
        const CellEdit edit{.tile = TileId{index % 3}, .tint = Colour{200, 100, 50}};
        expect(world.edit(TilemapId{index % 3}, glm::ivec2(index * index * 3, 1), edit).has_value(), "seeds are valid");
        if (index == 0) {
            expect(world.edit(TilemapId{0}, {0, 0}, {.slope = Slope(0, 1, 2, 0)}) &&
                       world.set_tint(TilemapId{1}, {1, 2, 3, 4}),
                   "seeds are valid");
        }
        if (index == 1) change_objects(world);
    }
    return seeds;
}

}  // namespace laige::fuzz
