#include <string>

#include "benchmarks.hpp"
#include "failure.hpp"
#include "offscreen.hpp"
#include "timing.hpp"

namespace laige::cli {
namespace {

/// The first frame compiles shaders and fills caches, and the next few settle the driver.
constexpr int warm_up_frames = 3;

std::string renderer_name() {
    constexpr unsigned gl_renderer = 0x1F01;
    return reinterpret_cast<const char* (*)(unsigned)>(Offscreen::loader()("glGetString"))(gl_renderer);
}

}  // namespace

BenchReport bench_draw(World& world, const Camera& camera, std::optional<Colour> background,
                       std::optional<int> repeats) {
    Offscreen target = require(Offscreen::create());
    if (std::max(camera.viewport.x, camera.viewport.y) > target.largest_side())
        throw Failure("OpenGL here draws at most " + std::to_string(target.largest_side()) +
                      " pixels a side; give a smaller --size");
    require(target.resize(camera.viewport));
    Renderer renderer = require(Renderer::create(world.pack(), Offscreen::loader()));
    const GlFunction gl_finish = Offscreen::loader()("glFinish");

    std::vector<double> frame_times;
    std::vector<double> build_times;
    RenderStats stats;
    const auto run_frame = [&] {
        frame_times.push_back(microseconds_of([&] {
            world.tick();
            Result<DrawList> list;
            build_times.push_back(microseconds_of([&] { list = world.begin_frame(camera).build(); }));
            stats = require(renderer.draw(list, {.background = background}));
            gl_finish();
        }));
    };
    for (int frame = 0; frame < warm_up_frames; ++frame) run_frame();
    const double first_frame = frame_times.front();
    frame_times.clear();
    build_times.clear();

    const int frames = repeats.value_or(60);
    const std::uint64_t uploaded_before = renderer.totals().bytes_uploaded;
    for (int frame = 0; frame < frames; ++frame) run_frame();

    BenchRow whole = summarise("frame", own_subject, frame_times);
    whole.figures = {{"draw_calls", stats.draw_calls},
                     {"instances", stats.instances},
                     {"bytes_uploaded", (renderer.totals().bytes_uploaded - uploaded_before) / frames},
                     {"first_frame_us", first_frame}};
    BenchRow build = summarise("build", own_subject, build_times);
    build.figures = {{"percent_of_frame", 100 * build.median_us / whole.median_us}};
    return {"draw", describe_host(), {"OpenGL: " + renderer_name()}, {whole, build}};
}

}  // namespace laige::cli
