#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/process.hpp"
#include "support/small_scene.hpp"

// Each limit that the manual states, under a cap on processor time and memory.
namespace laige::test {
namespace {

/// With `{0}` as the line's number and `{1}` as the next.
std::string numbered_lines(int count, std::string_view line) {
    std::string text;
    for (int index = 0; index < count; ++index) text += fmt::format(fmt::runtime(line), index, index + 1);
    return text;
}

class Limits : public testing::Test {
protected:
    Outcome capped_bake(const std::string& file) const {
        // The sanitizers reserve terabytes of addresses.
        const std::vector<std::string> command{
            "prlimit",
            fmt::format("--cpu={}", LAIGE_OPTIMISED ? seconds : 10 * seconds),
            LAIGE_SANITIZED ? "--data=unlimited" : fmt::format("--data={}", (mebibytes + thread_stacks) << 20),
            "--stack=1048576",
            "--core=0",
            LAIGE_PROGRAM,
            "bake",
            file};
        return Process(workspace, command).wait();
    }

    void accepts(const std::string& scene) const {
        workspace.write("scene.yaml", scene);
        const Outcome outcome = capped_bake("scene.yaml");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }

    void refuses(const std::string& scene, const std::string& cause) const {
        workspace.write("scene.yaml", scene);
        refuses_file("scene.yaml", cause);
    }

    void refuses_file(const std::string& file, const std::string& cause) const {
        const Outcome outcome = capped_bake(file);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
    }

    /// Black and white, and each different.
    void write_large_images(int count, glm::ivec2 size) const {
        const std::string script = fmt::format(
            "from PIL import Image\nimage = Image.new('1', ({}, {}))\nfor index in range({}):\n"
            "    image.putpixel((index, 0), 1)\n    image.save(f'{{index}}.png', compress_level=1)",
            size.x, size.y, count);
        ASSERT_EQ(Process(workspace, {"/usr/bin/python3", "-c", script}).wait().status, 0);
    }

    void write_large_file(const std::string& name, std::uintmax_t size) const {
        workspace.write(name, "");
        std::filesystem::resize_file(workspace / name, size);
    }

    SmallWorkspace workspace;
    const std::string tiles = "tiles: {t: {top: art/turf.png}}\n";
    const std::int64_t thread_stacks = std::thread::hardware_concurrency();
    int seconds = 3;
    std::int64_t mebibytes = 128;
};

TEST_F(Limits, CellsOnAnAxis) {
    accepts(tiles + "tilemaps: [{origin: [-32767, 32766], cells: t}]");
    refuses(tiles + "tilemaps: [{origin: [-32768, 0], cells: t}]", "from -32767 to 32766");
    refuses(tiles + "tilemaps: [{origin: [32766, 0], cells: t t}]", "cells end at 32766");
}

TEST_F(Limits, RowsInAGrid) {
    workspace.write("grid.csv", numbered_lines(1'000'000, "t\n"));
    refuses(tiles + "tilemaps: [{cells: {file: grid.csv}}]", "65534 rows");
}

TEST_F(Limits, CellsInAGrid) {
    if (!LAIGE_OPTIMISED) GTEST_SKIP() << "an unoptimised build takes minutes to read 128 MiB of cells";
    seconds = 10;
    mebibytes = 1024;
    workspace.write("grid.csv", numbered_lines(8193, numbered_lines(8191, "t,") + "t\n"));
    refuses(tiles + "tilemaps: [{cells: {file: grid.csv}}]", "at most 67108864 cells");
}

TEST_F(Limits, Heights) {
    accepts(tiles + "tilemaps: [{cells: t t, heights: -2047 2047}]");
    refuses(tiles + "tilemaps: [{cells: t, heights: 2048}]", "2047");
    refuses(tiles + "tilemaps: [{cells: t, heights: -2048}]", "2047");
}

TEST_F(Limits, Tiles) {
    const std::string cause = "'tiles' holds at most 1000000 entries";
    refuses("x-tile: &t {top: art/turf.png}\ntiles:\n" + numbered_lines(1'000'001, "  t{0}: *t\n"), cause);
    refuses("tiles: {" + numbered_lines(1'000'001, "t{0}: {{top: a}}, ") + "}", cause);
}

TEST_F(Limits, PixelsOfAnImage) {
    workspace.write("wide.png", Image({16384, 1}, red));
    accepts("sprites: {a: {image: wide.png}}");
    for (const glm::ivec2 size : {glm::ivec2(16385, 1), {1, 16385}, {8192, 8193}}) {
        write_large_images(1, size);
        refuses("sprites: {a: {image: 0.png}}", "at most 16384 pixels a side and 67108864 in all");
    }
}

TEST_F(Limits, TexelsOfAPack) {
    write_large_images(17, {8192, 8192});
    for (const auto& [section, line] : {std::pair("sprites:\n", "  s{0}: {{image: {0}.png}}\n"),
                                        {"sprites:\n", "  s{0}: {{image: {0}.png, grid: [2048, 2048]}}\n"},
                                        {"tiles:\n", "  t{0}: {{top: {0}.png}}\n"},
                                        {"parallax:\n", "  - {{image: {0}.png}}\n"}})
        refuses(section + numbered_lines(17, line), "a pack holds at most 1073741824 texels");
}

TEST_F(Limits, TexelsOfSmallerFrames) {
    if (!LAIGE_OPTIMISED || LAIGE_SANITIZED) GTEST_SKIP() << "this build takes minutes to cut 4 GiB of pixels";
    seconds = 15;
    mebibytes = 256;
    // Frames of 2000 x 2000, each with a dot at another place. 269 of them pass the limit, unless they are trimmed.
    const auto scene_of = [&](int count, Colour background) {
        Image dotted({2100, 2100}, background);
        dotted[{1000, 1000}] = green;
        workspace.write("dotted.png", dotted);
        std::string scene = "sprites:\n";
        for (int index = 0; index < count; ++index) {
            scene += fmt::format("  s{}: {{image: dotted.png, rect: [{}, {}, 2000, 2000]}}\n", index, index % 100,
                                 index / 100);
        }
        return scene;
    };
    accepts(scene_of(270, transparent));
    // Cutting them all would take several times the cap.
    refuses(scene_of(10'000, red), "a pack holds at most 1073741824 texels");
}

TEST_F(Limits, FramesOfAPack) {
    workspace.write("sheet.png", Image({1024, 513}, red));
    refuses("sprites: {a: {image: sheet.png, grid: [1, 1]}}", "from 1 to 524288 frames");
    // Equal frames count once, so these must be cut to be counted, but none after the one that is too many.
    seconds = 10;
    mebibytes = 256;
    Image shades({64, 64}, red);
    for (int index = 0; Colour & pixel : shades.pixels) {
        pixel.g = static_cast<std::uint8_t>(index / 64);
        pixel.b = static_cast<std::uint8_t>(index++ % 64);
    }
    workspace.write("sheet.png", shades);
    refuses("sprites:\n" + numbered_lines(10'000, "  s{0}: {{image: sheet.png, grid: [1, 1], pivot: [{0}, 0]}}\n"),
            "at most 524288 frames");
}

TEST_F(Limits, SizesOfFiles) {
    write_large_file("large", (512 << 20) + 1);
    refuses(tiles + "tilemaps: [{cells: {file: large}}]", "limit of 512 MiB");
    refuses("sprites: {a: {image: large}}", "limit of 512 MiB");
    write_large_file("large", (1 << 20) + 1);
    refuses("materials: {m: {file: large}}", "limit of 1 MiB");
    write_large_file("large.yaml", (128 << 20) + 1);
    refuses_file("large.yaml", "limit of 128 MiB");
}

TEST_F(Limits, YamlNesting) {
    const auto nested = [](std::size_t depth) { return "x-a: " + std::string(depth, '[') + std::string(depth, ']'); };
    accepts(nested(63));
    refuses(nested(64), "nest more than 64 deep");
    refuses(nested(5'000'000), "too many brackets");
}

TEST_F(Limits, YamlAliases) {
    const std::string cause = "aliases expand to more than 4000000 values";
    refuses("x-0: &a0 1\n" + numbered_lines(40, "x-{1}: &a{1} [*a{0}, *a{0}]\n"), cause);
    refuses("x-a: &a " + std::string(16'000, 'x') + "\nx-b:\n" + numbered_lines(4000, "  - *a\n"), cause);
}

TEST_F(Limits, NamesOfProperties) {
    const auto named = [](std::size_t size) { return "properties: {a: {" + std::string(size - 2, 'x') + ": 1}}"; };
    accepts(named(255));
    refuses(named(256), "at most 255 bytes");
    refuses("properties: {" + std::string(256, 'x') + ": 1}", "at most 255 bytes");
}

TEST_F(Limits, NamesOfObjects) {
    for (const std::string scene : {"objects: [{at: [0, 0], name: a.NAME}]",
                                    "prefabs: {p: [{name: NAME}]}\nobjects: [{at: [0, 0], name: a, prefab: p}]",
                                    "prefabs: {p: [{name: a.NAME}]}\nobjects: [{at: [0, 0], prefab: p}]"}) {
        accepts(replaced(scene, "NAME", std::string(1022, 'x')));
        refuses(replaced(scene, "NAME", std::string(1023, 'x')), "at most 1024 bytes");
    }
}

TEST_F(Limits, Prefabs) {
    const auto chain = [](int depth, std::string_view link, const std::string& type) {
        return fmt::format("objects: [{{at: [0, 0], prefab: p0}}]\nprefabs:\n{}  p{}: [{{type: {}}}]\n",
                           numbered_lines(depth, link), depth, type);
    };
    const std::string_view single = "  p{0}: [{{prefab: p{1}}}]\n";
    const std::string_view doubling = "  p{0}: [{{prefab: p{1}}}, {{prefab: p{1}}}]\n";
    accepts(chain(62, single, "a"));
    refuses(chain(63, single, "a"), "nest more than 64 deep");
    refuses(chain(20, doubling, "a"), "more than 2000000 objects");
    refuses(chain(15, doubling, std::string(100'000, 'x')), "more than 2000000 objects");
}

TEST_F(Limits, FramesOfAClip) {
    const auto listing = [](int count) {
        return "sprites: {a: {image: art/pawn.png, grid: [1, 1], ticks: 1, frames: [" +
               numbered_lines(count / 64, "0-63, ") + numbered_lines(count % 64, "0, ") + "]}}";
    };
    accepts(listing(65536));
    refuses(listing(65537), "more than 65536 frames");
}

TEST_F(Limits, Materials) {
    refuses("materials:\n" + numbered_lines(1025, "  m{0}: {{code: 'vec4 material(vec4 c) {{ return c; }}'}}\n"),
            "at most 1024 materials");
}

}  // namespace
}  // namespace laige::test
