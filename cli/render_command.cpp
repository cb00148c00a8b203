#include <algorithm>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "commands.hpp"
#include "failure.hpp"
#include "offscreen.hpp"
#include "outputs.hpp"
#include "stage.hpp"

namespace laige::cli {
namespace {

/// The PNG encoder counts bytes in an int.
constexpr std::int64_t most_pixels = std::int64_t{1} << 28;
constexpr int most_columns = 1 << 20;
constexpr int largest_part = 2048;

Renderer create_renderer(const Stage& stage) {
    auto renderer = Renderer::create(stage.pack(), Offscreen::loader());
    if (!renderer) stage.explain(renderer.error(), Offscreen::loader());
    return std::move(*renderer);
}

/// Draws a picture of any size in parts that the GPU and the frame's budget can hold.
class Painter {
public:
    Painter(Stage& stage, const Camera& camera, std::optional<Colour> background)
        : world_(stage.world()),
          camera_(camera),
          background_(background),
          target_(require(Offscreen::create())),
          renderer_(create_renderer(stage)),
          picture_(camera.viewport, transparent) {}

    Image paint() && {
        const glm::ivec2 part = glm::min(camera_.viewport, std::min(largest_part, target_.largest_side()));
        require(target_.resize(part));
        paint_parts({0, 0}, camera_.viewport, part);
        return std::move(picture_);
    }

private:
    void paint_parts(glm::ivec2 first, glm::ivec2 end, glm::ivec2 part) {
        for (int y = first.y; y < end.y; y += part.y) {
            for (int x = first.x; x < end.x; x += part.x) paint_part({x, y}, glm::min(part, end - glm::ivec2(x, y)));
        }
    }

    void paint_part(glm::ivec2 corner, glm::ivec2 size) {
        const auto list = world_.begin_frame(View(world_.projection(), camera_).part(corner, size)).build();
        if (!list && list.error().code == ErrorCode::budget && std::max(size.x, size.y) > 1) {
            paint_parts(corner, corner + size, (size + 1) / 2);
            return;
        }
        require(renderer_.draw(list, {.background = background_}));
        const Image drawn = target_.read(size);
        for (int y = 0; y < size.y; ++y) std::copy_n(&drawn[{0, y}], size.x, &picture_[corner + glm::ivec2(0, y)]);
    }

    World& world_;
    Camera camera_;
    std::optional<Colour> background_;
    Offscreen target_;
    Renderer renderer_;
    Image picture_;
};

}  // namespace

void run_render(const ViewFlags& flags, const std::filesystem::path& output) {
    Stage stage(flags);
    refuse_to_overwrite(output, stage.inputs());
    refuse_to_replace_source(output, {".bin", ".pack"});
    require(stage.pack().verify_all());
    const Camera camera = stage.camera();
    const glm::ivec2 size = camera.viewport;
    if (std::int64_t{size.x} * size.y > most_pixels || size.x > most_columns) {
        throw Failure(
            fmt::format("the picture would be {}x{}, and the limit is {} pixels; give a smaller --zoom or --size",
                        size.x, size.y, most_pixels));
    }
    Image picture = Painter(stage, camera, flags.background).paint();
    straighten(picture);
    require(write_png(output, picture));
    fmt::print("{}: {}x{}\n", printable(output.string()), size.x, size.y);
}

}  // namespace laige::cli
