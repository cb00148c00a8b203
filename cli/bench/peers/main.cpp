#include <algorithm>
#include <cstdio>
#include <stdexcept>

#include <GL/gl.h>

#include "painters.hpp"
#include "timing.hpp"

// The `draw` benchmark. It is a program of its own, so that laige links neither SDL2 nor SFML.
namespace laige::cli {
namespace {

constexpr int frames = 25;

std::vector<Colour> read_back() {
    std::vector<Colour> pixels(static_cast<std::size_t>(draw_camera.viewport.x) * draw_camera.viewport.y);
    glReadPixels(0, 0, draw_camera.viewport.x, draw_camera.viewport.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    return pixels;
}

/// A subject that drew less would win unfairly. Each rounds positions its own way, so a few pixels may differ.
void require_same_picture(const std::vector<Colour>& own, const std::vector<Colour>& peer) {
    std::size_t lit = 0;
    std::size_t different = 0;
    for (std::size_t i = 0; i < own.size(); ++i) {
        lit += own[i].g > 0 ? 1 : 0;
        different += std::abs(own[i].g - peer[i].g) > 8 ? 1 : 0;
    }
    if (lit < own.size() / 8 || different > lit / 20) throw std::runtime_error("the subjects drew different pictures");
}

void run_case(const std::string& name, int side, BenchReport& report) {
    const SourceFolder folder;
    const auto bytes = bake_source(folder.write_squares(side));
    const Image sheet = read_image(folder / "squares.png").value();
    std::vector<std::pair<const char*, std::unique_ptr<Painter>>> painters;
    painters.emplace_back(own_subject, make_laige_painter(Pack::from_memory(bytes).value(), reference_sprites));
    report.notes = {std::string("OpenGL: ") + reinterpret_cast<const char*>(glGetString(GL_RENDERER))};
    painters.emplace_back("sdl2", make_sdl_painter(sheet, reference_sprites));
    painters.emplace_back("sfml", make_sfml_painter(sheet, reference_sprites));

    // The largest square of ground that is wholly in view.
    Crowd crowd(reference_sprites, {-14.5, -14.5}, 29);
    std::vector<Colour> own;
    std::vector<Contender> contenders;
    for (const auto& [subject, painter] : painters) {
        painter->activate();
        painter->paint(crowd);
        if (own.empty()) own = read_back();
        require_same_picture(own, read_back());
        contenders.push_back({name, subject, [&crowd, &drawing = *painter] {
                                  crowd.step();
                                  drawing.activate();
                                  return microseconds_of([&] { drawing.paint(crowd); });
                              }});
    }
    for (const BenchRow& row : time_by_turns(contenders, frames)) report.rows.push_back(row);
}

}  // namespace
}  // namespace laige::cli

int main(int argc, char** argv) {
    using namespace laige::cli;
    const bool json = argc == 2 && std::string_view(argv[1]) == "--json";
    if (argc > 1 && !json) {
        std::fputs("usage: laige-peers [--json]\n", stderr);
        return 2;
    }
    try {
        BenchReport report{"draw", describe_host(), {}, {}};
        run_case("small", 8, report);
        run_case("large", 32, report);
        std::fputs((json ? as_json(report) : as_table(report)).c_str(), stdout);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "laige-peers: error: %s\n", error.what());
        return 1;
    }
}
