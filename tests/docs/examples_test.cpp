#include <sstream>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "laige/edits_file.hpp"
#include "laige/files.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"

// Every example in the manual is baked and drawn, or compiled.
namespace laige::test {
namespace {

const std::filesystem::path repository = LAIGE_SOURCE_DIR;

/// The text of each fenced block whose opening line is exactly `fence`.
std::vector<std::string> examples_of(std::string_view fence) {
    std::vector<std::filesystem::path> pages{repository / "README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(repository / "docs")) {
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
    std::vector<std::string> blocks;
    for (const std::filesystem::path& page : pages) {
        std::istringstream lines(must(read_file(page, 1 << 20)));
        for (std::string line; std::getline(lines, line);) {
            if (line != fence) continue;
            blocks.emplace_back();
            while (std::getline(lines, line) && line != "```") blocks.back() += line + "\n";
        }
    }
    return blocks;
}

TEST(Manual, EveryYamlExampleBakesAndDraws) {
    Workspace workspace;
    std::filesystem::copy(repository / "samples/island/art", workspace / "art");
    std::string frames;
    for (int i = 0; i < 16; ++i)
        frames += fmt::format(R"({}{{"frame": {{"x": {}, "y": {}, "w": 24, "h": 40}}, "duration": 100}})",
                              i > 0 ? "," : "", i % 4 * 24, i / 4 * 40);
    workspace.write(
        "art/knight.json",
        R"({"meta": {"image": "scout.png", "frameTags": [{"name": "walk", "from": 0, "to": 3}]}, "frames": [)" +
            frames + "]}");
    std::filesystem::create_directory_symlink(repository / "samples", workspace / "samples");
    const std::vector<std::string> examples = examples_of("```yaml");
    EXPECT_GT(examples.size(), 10U);
    for (const std::string& example : examples) {
        SCOPED_TRACE(example);
        if (example.starts_with("- ")) {
            Diagnostics diagnostics;
            workspace.write("edits.yaml", example);
            EXPECT_FALSE(read_edits(workspace / "edits.yaml", diagnostics).empty());
            EXPECT_EQ(diagnostics.report(), "");
            continue;
        }
        ASSERT_EQ(workspace.errors_of(example), "");
        World world = must(World::create(with_light(workspace.bake(example))));
        world.tick(30);
        const Image picture = draw(world, {{1, 1}, 1, {320, 240}});
        EXPECT_LT(count_of(picture, picture.pixels.front()), 320 * 240) << "it shows nothing";
    }
}

TEST(Manual, EveryCppExampleCompiles) {
    const Workspace workspace;
    const std::vector<std::string> examples = examples_of("```cpp");
    EXPECT_GT(examples.size(), 5U);
    std::string source = "#include <laige/laige.hpp>\n";
    for (const std::string& example : examples) source += example;
    workspace.write("examples.cpp", source);
    const Outcome compiled =
        Process(workspace, {"g++", "-std=c++20", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-I",
                            repository / "formats/include", "-I", repository / "runtime/include", "examples.cpp"})
            .wait();
    EXPECT_EQ(compiled.status, 0) << compiled.err;
}

}  // namespace
}  // namespace laige::test
