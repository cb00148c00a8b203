#include "draw_cases.hpp"

#include <array>
#include <span>

#include <GL/gl.h>
#include <fmt/format.h>

#include "failure.hpp"
#include "fairness.hpp"
#include "painters.hpp"
#include "timing.hpp"

namespace laige::cli {
namespace {

struct Library {
    const char* name;
    std::unique_ptr<Painter> (*make_painter)(const DrawScene&, const ArtSheet&);
};

constexpr std::array<Library, 3> libraries{
    {{own_subject, make_laige_painter}, {"sdl2", make_sdl_painter}, {"sfml", make_sfml_painter}}};

struct DrawCase {
    const char* name;
    DrawScene scene;
    const char* base = "";
};

constexpr DrawScene with_figures(Ground ground, Filter filter = Filter::nearest, double zoom = 1) {
    return {ground, Cast::figures, ground == Ground::level ? 500U : 2000U, filter, zoom};
}

constexpr std::array<DrawCase, 5> peer_cases{{
    {"hills", with_figures(Ground::hills)},
    {"level", with_figures(Ground::level, Filter::linear)},
    {"level-far", with_figures(Ground::level, Filter::linear, 0.5)},
    {"small", {Ground::hills, Cast::small_discs}},
    {"large", {Ground::hills, Cast::large_discs}},
}};

constexpr DrawScene with_solids(DrawScene scene, bool sloped, bool boxed_walls, int turn = 0) {
    scene.sloped = sloped;
    scene.boxed_walls = boxed_walls;
    scene.turn = turn;
    return scene;
}

constexpr DrawScene with_lights(Lights lights, DrawScene scene = with_figures(Ground::hills)) {
    scene.lights = lights;
    return scene;
}

/// What one feature costs laige, against the same frame without it.
constexpr std::array<DrawCase, 24> feature_cases{{
    {"plain-sprites", {}},
    {"plain-flat", with_figures(Ground::flat)},
    {"plain-flat-small", {Ground::flat}},
    {"plain-hills", with_figures(Ground::hills)},
    {"plain-level", with_figures(Ground::level, Filter::linear)},
    {"with-rotation", {.one_rotated = true}, "plain-sprites"},
    {"with-raised-cell", with_figures(Ground::one_raised), "plain-flat"},
    {"with-raised-cell-small", {Ground::one_raised}, "plain-flat-small"},
    {"with-hills", with_figures(Ground::hills), "plain-flat"},
    {"with-linear-sprites", {.filter = Filter::linear}, "plain-sprites"},
    {"with-linear-hills", with_figures(Ground::hills, Filter::linear), "plain-hills"},
    {"with-zoom-sprites", {.zoom = 0.99}, "plain-sprites"},
    {"with-zoom-hills", with_figures(Ground::hills, Filter::nearest, 0.75), "plain-hills"},
    {"with-slopes", with_solids(with_figures(Ground::hills), true, false), "plain-hills"},
    {"with-turn", with_solids(with_figures(Ground::hills), false, false, 1), "plain-hills"},
    {"with-boxes", with_solids(with_figures(Ground::level, Filter::linear), false, true), "plain-level"},
    {"with-light-still", with_lights(Lights::still), "plain-hills"},
    {"with-light", with_lights(Lights::moving), "plain-hills"},
    {"with-light-10000", with_lights(Lights::many), "with-light"},
    {"with-light-moving-sun", with_lights(Lights::moving_sun), "plain-hills"},
    {"plain-small", {Ground::hills}},
    {"with-light-small", with_lights(Lights::moving, {Ground::hills}), "plain-small"},
    {"with-light-level", with_lights(Lights::moving, with_figures(Ground::level, Filter::linear)), "plain-level"},
    {"with-light-boxes",
     with_lights(Lights::moving, with_solids(with_figures(Ground::level, Filter::linear), false, true)), "with-boxes"},
}};

/// Opens the subjects' windows, and checks them and their first pictures.
class Studio {
public:
    explicit Studio(std::filesystem::path pictures) : pictures_(std::move(pictures)) {}

    const std::string& renderer_name() const { return renderer_name_; }

    Subjects prepare(const DrawCase& drawn, std::span<const Library> entrants) {
        const ArtSheet art(drawn.scene);
        const Crowd crowd = drawn.scene.crowd();
        Image own_picture;
        Subjects subjects;
        for (const Library& library : entrants) {
            const std::shared_ptr<Painter> painter = library.make_painter(drawn.scene, art);
            painter->activate();
            // After these, a frame finds nothing changed but what moves.
            for (int settling = 0; settling < 6; ++settling) painter->paint(crowd);
            const Painted painted = painter->paint(crowd);
            Figures figures{{"quads", painted.quads}, {"draw_calls", painted.draw_calls}};
            require_common_window(library.name);
            renderer_name_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));

            const Image picture = read_window();
            if (!pictures_.empty())
                require(write_png(pictures_ / fmt::format("{}-{}.png", drawn.name, library.name), picture));
            if (subjects.empty()) {
                own_picture = picture;
            } else {
                const double unlike = unlike_share(own_picture, picture);
                if (unlike > most_unlike_share)
                    throw Failure(
                        fmt::format("{:.1f}% of what {} drew is unlike laige's picture", 100 * unlike, library.name));
                figures.emplace_back("unlike_percent", 100 * unlike);
            }
            subjects.push_back({library.name, frame_timer(painter, drawn.scene, crowd), [figures] { return figures; }});
        }
        return subjects;
    }

private:
    /// Each subject has a copy of the crowd, so that all draw the same frames.
    static std::function<double()> frame_timer(const std::shared_ptr<Painter>& painter, const DrawScene& scene,
                                               const Crowd& start) {
        return [painter, scene, crowd = start]() mutable {
            scene.step(crowd);
            painter->activate();
            return microseconds_of([&] { painter->paint(crowd); });
        };
    }

    std::filesystem::path pictures_;
    std::string renderer_name_;
};

}  // namespace

BenchReport bench_peers(const CaseChoice& choice, const std::filesystem::path& pictures) {
    constexpr int frames = 25;
    if (!pictures.empty()) std::filesystem::create_directories(pictures);
    Studio studio(pictures);
    BenchCases cases;
    const auto add = [&](const DrawCase& drawn, std::span<const Library> entrants) {
        cases.push_back(
            {drawn.name, drawn.base, [&studio, &drawn, entrants] { return studio.prepare(drawn, entrants); }, frames});
    };
    for (const DrawCase& drawn : peer_cases) add(drawn, libraries);
    for (const DrawCase& drawn : feature_cases) add(drawn, std::span(libraries).first(1));
    BenchReport report = run_cases("draw", cases, choice);
    report.notes = {"OpenGL: " + studio.renderer_name()};
    return report;
}

}  // namespace laige::cli
