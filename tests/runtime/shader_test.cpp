#include <set>

#include <fmt/format.h>

#include "support/gl.hpp"
#include "support/process.hpp"
#include "support/stage.hpp"

// Mesa accepts GLSL that other drivers refuse, so every program also goes through Khronos's reference compiler.
namespace laige::test {
namespace {

/// Each shader's stage and source.
using ProgramSource = std::vector<std::pair<GLint, std::string>>;

std::set<ProgramSource> linked_programs;

void record_and_link(GLuint program) {
    std::array<GLuint, 8> shaders{};
    GLsizei count = 0;
    LAIGE_GL(glGetAttachedShaders)(program, shaders.size(), &count, shaders.data());
    ProgramSource recorded;
    for (const GLuint name : std::span(shaders).first(count)) {
        auto& [stage, source] = recorded.emplace_back();
        GLint length = 0;
        LAIGE_GL(glGetShaderiv)(name, GL_SHADER_TYPE, &stage);
        LAIGE_GL(glGetShaderiv)(name, GL_SHADER_SOURCE_LENGTH, &length);
        source.resize(length);
        LAIGE_GL(glGetShaderSource)(name, length, &length, source.data());
        source.resize(length);
    }
    linked_programs.insert(recorded);
    LAIGE_GL(glLinkProgram)(program);
}

GlFunction recording_loader(const char* name) {
    return name == std::string_view("glLinkProgram") ? reinterpret_cast<GlFunction>(record_and_link)
                                                     : cli::Offscreen::loader()(name);
}

/// Every kind of thing, on a layer with heights and on one without, for a renderer that links a program at first use.
const std::string one_of_everything = R"(
tiles: {top: {top: one.png}, block: {image: two.png}}
sprites: {one: {image: one.png}, house: {image: two.png, footprint: [1, 1]}}
materials:
  lit: {parameters: {gain: 2}, code: "vec4 material(vec4 c) { return c * gain + art(from_pivot() * seconds); }"}
tilemaps:
  - {cells: [top block, block top], heights: [2 1, 0 -1]}
  - {kind: overlay, cells: top block}
  - {kind: upright, cells: block}
  - {kind: water, origin: [1, 1], cells: top, heights: 0}
  - {name: flat, layer: 1, cells: top block}
parallax: [{image: one.png, repeat: true}, {image: two.png, size: [1, 1], layer: 0}]
objects:
  - {sprite: one, at: [1, 1], rotation: 30}
  - {sprite: one, at: [1, 1], facing: ground}
  - {sprite: one, at: [1, 1], material: lit}
  - {sprite: house, at: [1, 1]}
  - {sprite: house, at: [1, 0], material: lit}
  - {sprite: one, at: [1, 1], layer: 2}
  - {sprite: one, at: [1, 1], layer: 2, material: lit}
)";

using Shaders = Stage;

TEST_F(Shaders, EveryLinkedProgramPassesGlslang) {
    workspace.write("one.png", Image({50, 50}, red));
    workspace.write("two.png", Image({50, 50}, green));
    must(gpu().resize({16, 16}));
    for (const std::string settings : {"", "atlas: {page_size: 64}\nfilter: linear",
                                       "light: {sun: {towards: [1, 1, 1]}, fog: {}}\nlights: [{at: [1, 1, 3]}]"}) {
        World world = must(World::create(with_light(workspace.bake(settings + one_of_everything))));
        Renderer renderer = must(Renderer::create(world.pack(), recording_loader));
        for (const double zoom : {1.0, 1.5, 0.4, 0.01})
            must(renderer.draw(world.begin_frame({{1, 1}, zoom, {16, 16}}).build()));
    }
    ASSERT_FALSE(linked_programs.empty());

    for (const ProgramSource& program : linked_programs) {
        std::vector<std::string> command{"glslangValidator", "-l"};
        for (const auto& [stage, source] : program) {
            ASSERT_TRUE(source.starts_with(chosen_api() == cli::GlApi::es ? "#version 300 es" : "#version 330"));
            command.push_back(fmt::format("{}.{}", command.size(), stage == GL_VERTEX_SHADER ? "vert" : "frag"));
            workspace.write(command.back(), source);
        }
        const Outcome outcome = Process(workspace, command).wait();
        ASSERT_EQ(outcome.status, 0) << outcome.out;
        ASSERT_EQ(outcome.out.find("WARNING"), std::string::npos) << outcome.out;
    }
}

}  // namespace
}  // namespace laige::test
