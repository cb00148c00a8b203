#include <glm/matrix.hpp>

#include "support/model.hpp"
#include "support/stage.hpp"

namespace laige::test {
namespace {

/// Another renderer, which knows only the public draw list. It paints in order, and takes art that is opaque or clear.
class Painter {
public:
    Painter(const Pack& pack, const DrawList& list) : list_(list), picture_(list.camera.viewport, list.background) {
        for (const TextureRecord& texture : pack.tables().textures) {
            Image& page = pages_.emplace_back(glm::ivec2(texture.width, texture.height), transparent);
            must(pack.decode_page(texture, 0, {&page.pixels.front().r, 4 * page.pixels.size()}));
        }
        for (const Batch& batch : list.batches) {
            for (const Instance& instance : list.instances_of(batch)) paint(instance);
        }
    }

    const Image& picture() const { return picture_; }

private:
    void paint(const Instance& instance) {
        const FrameView& frame = list_.frame_of(instance);
        const auto corners = list_.corners_of(instance);
        const glm::mat2 to_shares =
            glm::inverse(glm::mat2(corners[1].screen - corners[0].screen, corners[2].screen - corners[0].screen));
        const glm::vec2 opposite = corners[1].screen + corners[2].screen - corners[0].screen;
        EXPECT_LT(glm::distance(corners[3].screen, opposite), 0.01);
        const glm::vec2 low =
            glm::min(glm::min(corners[0].screen, corners[1].screen), glm::min(corners[2].screen, opposite));
        const glm::vec2 high =
            glm::max(glm::max(corners[0].screen, corners[1].screen), glm::max(corners[2].screen, opposite));
        const glm::ivec2 end = glm::min(glm::ivec2(high) + 1, picture_.size);
        for (int y = std::max(0, static_cast<int>(low.y)); y < end.y; ++y) {
            for (int x = std::max(0, static_cast<int>(low.x)); x < end.x; ++x) {
                const glm::vec2 share = to_shares * (glm::vec2(x, y) + 0.5F - corners[0].screen);
                if (std::min(share.x, share.y) < 0 || std::max(share.x, share.y) >= 1) continue;
                const glm::ivec2 texel = glm::ivec2(share * corners[3].texel) % glm::ivec2(frame.size);
                const Colour colour = pages_[frame.texture][glm::ivec2(frame.position) + texel];
                if (colour.a > 0) picture_[{x, y}] = colour * instance.tint;
            }
        }
    }

    const DrawList& list_;
    Image picture_;
    std::vector<Image> pages_;
};

TEST(DrawList, IsEnoughForAnotherRenderer) {
    Workspace workspace;
    Maker maker(5);
    Model model = maker.terrain(0, 3);
    model.settings = "depth: screen_row";
    maker.populate(model, 10);
    World world = must(World::create(workspace.bake(scene_of(model, workspace))));
    Frame& frame = world.begin_frame({{4.1, 4.2}, 2, {500, 400}});
    frame.add({.sprite = SpriteId{0},
               .at = {6, 6, 4},
               .scale = {2, 1},
               .rotation = 0.5,
               .flip_x = true,
               .tint = {255, 128, 255}});
    const Image got = Painter(world.pack(), must(frame.build())).picture();
    EXPECT_LT(count_of(got, got.pixels.front()), 500 * 400 / 2);
    EXPECT_TRUE(matches(got, draw(world, frame), workspace));
}

}  // namespace
}  // namespace laige::test
