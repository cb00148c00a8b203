#include <array>

#include <fmt/format.h>

#include "support/model.hpp"
#include "support/stage.hpp"

// Whatever is done to a scene's objects, they look like the same sprites declared by the game.
namespace laige::test {
namespace {

/// The test's own account of an object that it changes. Every number is exact in binary.
struct Actor {
    Sprite look;
    glm::vec3 before{};  ///< Where it was a tick ago.
    bool has_child = false;
    bool shown = true;
    bool removed = false;
    ObjectId id{};
};

/// A world, and a twin whose objects are all hidden and in which the game declares sprites in their place.
struct ObjectTwins {
    explicit ObjectTwins(World original)
        : world(std::move(original)), twin(must(World::create(world.pack()))), renderer(renderer_for(world.pack())) {
        for (std::uint32_t index = 0; index < twin.objects().size(); ++index)
            must(twin.objects().show(ObjectId{index}, false));
    }

    testing::AssertionResult agree(const Camera& camera, double alpha, const std::vector<Sprite>& sprites,
                                   const Workspace& workspace) {
        Frame& frame = twin.begin_frame(camera, alpha);
        for (const Sprite& sprite : sprites) frame.add(sprite);
        const Image want = draw(renderer, frame);
        views_with_sprites += want == draw(renderer, twin.begin_frame(camera, alpha)) ? 0 : 1;
        return same(draw(renderer, world.begin_frame(camera, alpha)), want, workspace);
    }

    World world;
    World twin;
    Renderer renderer;
    int views_with_sprites = 0;
};

class ChangingObjects : public Stage, public testing::WithParamInterface<std::string> {
protected:
    ChangingObjects() {
        workspace.write("a.png", maker.figure({}).image);
        workspace.write("b.png", maker.figure({}).image);
        // A plateau, so that heights hide things.
        art = "depth: " + GetParam() + R"(
tiles: {t: {top: art/turf.png}}
sprites: {a: {image: a.png}, b: {image: b.png, pivot: [40, 90]}}
tilemaps: [{origin: [-2, -2], cells: [t t t, t t t], heights: [2 2 2, 2 2 2]}]
)";
    }

    glm::vec3 near_the_middle() {
        return glm::vec3(maker.between(-20, 20), maker.between(-20, 20), maker.between(0, 8)) / 4.0F;
    }

    /// Often far out of view, so that objects come and go.
    glm::vec3 anywhere() { return near_the_middle() + glm::vec3(maker.between(0, 2) == 0 ? 200 : 0, 0, 0); }

    void change(World& world, Actor& actor) {
        Objects objects = world.objects();
        const int choice = maker.between(0, 19);
        if (choice < 7) {
            actor.look.at += near_the_middle() * glm::vec3(0.25, 0.25, 0);
            must(objects.move(actor.id, actor.look.at, Move::glide));
        } else if (choice < 9) {
            actor.look.at = anywhere();
            must(objects.move(actor.id, actor.look.at, Move::glide));
        } else if (choice < 13) {
            actor.before = actor.look.at = anywhere();
            must(objects.move(actor.id, actor.look.at, Move::jump));
        } else if (choice < 16) {
            actor.look = {.sprite = must(world.sprite(choice == 13 ? "a" : "b")),
                          .at = actor.look.at,
                          .layer = maker.between(0, 1),
                          .scale = glm::vec2(maker.between(1, 3), maker.between(1, 3)),
                          .flip_x = maker.between(0, 1) == 1,
                          .tint = maker.colour()};
            must(objects.restyle(actor.id, actor.look));
        } else if (choice < 19) {
            actor.shown = !actor.shown;
            must(objects.show(actor.id, actor.shown));
        } else {
            actor.removed = true;
            must(objects.remove(actor.id));
        }
    }

    static std::vector<Sprite> sprites_of(const std::vector<Actor>& actors, SpriteId child) {
        std::vector<Sprite> sprites;
        for (const Actor& actor : actors) {
            if (actor.removed || !actor.shown) continue;
            const glm::vec3 motion = actor.look.at - actor.before;
            sprites.emplace_back(actor.look).motion = motion;
            if (actor.has_child)
                sprites.push_back({.sprite = child, .at = actor.look.at + glm::vec3(1, -0.5, 1), .motion = motion});
        }
        return sprites;
    }

    Maker maker{6};
    std::string art;
};

INSTANTIATE_TEST_SUITE_P(Rule, ChangingObjects, testing::Values("solid", "screen_row"));

TEST_P(ChangingObjects, MovedRestyledHiddenAndRemovedWithTheirChildren) {
    std::vector<Actor> actors(60);
    std::string objects = "prefabs: {rider: [{sprite: b, at: [1, -0.5, 1]}]}\nobjects:\n";
    for (std::size_t i = 0; i < actors.size(); ++i) {
        const glm::vec3 at = actors[i].look.at = anywhere();
        actors[i].has_child = i % 4 == 0;
        objects += fmt::format("  - {{name: n{}, sprite: a, at: [{}, {}, {}]{}}}\n", i, at.x, at.y, at.z,
                               actors[i].has_child ? ", prefab: rider" : "");
    }
    ObjectTwins twins(world_of(art + objects));
    for (std::size_t i = 0; i < actors.size(); ++i) {
        actors[i].look.sprite = must(twins.world.sprite("a"));
        actors[i].id = must(twins.world.objects().find(fmt::format("n{}", i)));
    }
    for (int tick = 0; tick < 40; ++tick) {
        twins.world.tick();
        for (Actor& actor : actors) {
            actor.before = actor.look.at;
            // In some ticks nothing changes, and what glided must come to rest.
            if (tick % 5 != 4 && !actor.removed && maker.between(0, 4) == 0) change(twins.world, actor);
        }
        const Camera camera{{tick % 8 == 7 ? 200 : 0, 0}, 1, {320, 240}};
        for (const double alpha : {maker.between(0, 3) / 4.0, 1.0}) {
            ASSERT_TRUE(twins.agree(camera, alpha, sprites_of(actors, must(twins.world.sprite("b"))), workspace))
                << "tick " << tick << ", alpha " << alpha;
        }
    }
    EXPECT_GT(twins.views_with_sprites, 70);
}

TEST_P(ChangingObjects, OnAPathWithAChildAndOnAParallaxLayer) {
    ObjectTwins twins(world_of(art + R"(
parallax: [{name: sky, factor: 0.75, layer: 1}]
prefabs: {rider: [{sprite: b, at: [1, -0.5, 1]}]}
objects:
  - {sprite: a, prefab: rider, at: [-40, -2.5, 0], path: {points: [[24, -2.5, 0]], speed: 0.5, mode: ping_pong}}
  - {sprite: a, at: [1, 2, 0], parallax: sky}
)"));
    const SpriteId a = must(twins.world.sprite("a"));
    const SpriteId b = must(twins.world.sprite("b"));
    const auto walked = [](std::int64_t tick) {
        return glm::vec3(24 - static_cast<float>(std::abs(128 - tick)) / 2, -2.5, 0);
    };
    for (int view = 0; view < 30; ++view) {
        twins.world.tick(8);
        const glm::vec3 at = walked(twins.world.ticks());
        const glm::vec3 motion = at - walked(twins.world.ticks() - 1);
        const Camera camera{{at.x + 1, view % 3 - 2}, 1, {400, 240}};
        const std::vector<Sprite> sprites{
            {.sprite = a, .at = at, .motion = motion},
            {.sprite = b, .at = at + glm::vec3(1, -0.5, 1), .motion = motion},
            {.sprite = a, .at = {glm::dvec2(1, 2) + camera.center * 0.75, 0}, .layer = 1}};
        ASSERT_TRUE(twins.agree(camera, view % 5 / 4.0, sprites, workspace)) << view;
    }
    EXPECT_EQ(twins.views_with_sprites, 30);
}

using ObjectReach = Stage;

TEST_F(ObjectReach, ObjectsAreFoundWhereverTheyReach) {
    std::string scene = R"(
tiles: {t: {top: art/turf.png}}
sprites: {pawn: {image: art/pawn.png}, far: {image: art/pawn.png, pivot: [300, -200]}}
materials: {halo: {margin: 64, code: "vec4 material(vec4 colour) { return vec4(0.25); }"}}
tilemaps: [{origin: [20, 20], cells: [t t t t], heights: [40 -40 25 -25]}]
prefabs: {cart: [{sprite: pawn, at: [3, 0, 1]}]}
objects:
  - {sprite: pawn, at: [20.5, 20.5]}
  - {sprite: pawn, at: [21.5, 20.5]}
)";
    const std::array styles{"sprite: far",
                            "sprite: pawn, scale: [2, 30], rotation: 70",
                            "sprite: far, facing: ground, rotation: 45",
                            "sprite: pawn, material: halo, scale: 3",
                            "prefab: cart, path: {points: [[20, 20, 9]], speed: 0.5}",
                            "sprite: pawn"};
    Maker maker(7);
    // Each kind crowds one spot, so that no other kind widens the boxes round it.
    for (int i = 0; i < 20 * std::ssize(styles); ++i) {
        scene += fmt::format("  - {{{}, at: [{}, {}, 0], tint: '#ffffff20'}}\n", styles[i / 20], i / 20 * 14 - 15,
                             50 - i / 20 * 14 + maker.between(0, 1));
    }
    ObjectTwins twins(world_of(scene));
    const View projector(twins.world.projection(), {{0, 0}, 1, {0, 0}});
    for (int view = 0; view < 300; ++view) {
        twins.world.tick();
        std::vector<Sprite> sprites;
        for (std::uint32_t index = 0; index < twins.world.objects().size(); ++index) {
            const auto sprite = must(twins.world.objects().get(ObjectId{index})).sprite;
            if (sprite) sprites.push_back(*sprite);
        }
        // Near an object, where the view is likely to cut its picture and to miss its position.
        const glm::vec3 at =
            sprites.at(view < 20 ? view % 2 : maker.between(0, static_cast<int>(sprites.size()) - 1)).at;
        const int spread = view % 2 == 0 ? 100 : 400;
        const glm::dvec2 aside(maker.between(-spread, spread), maker.between(-spread, spread));
        const Camera camera{projector.screen_to_world(projector.world_to_screen(at) + aside), 1, {128, 128}};
        ASSERT_TRUE(twins.agree(camera, 1, sprites, workspace)) << view;
    }
    EXPECT_GT(twins.views_with_sprites, 50);
}

}  // namespace
}  // namespace laige::test
