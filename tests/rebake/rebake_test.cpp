#include <fstream>
#include <random>
#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "io/file_start.hpp"
#include "laige/bake.hpp"
#include "laige/bake_notes.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

namespace fs = std::filesystem;

/// Noise in a diamond with a soft edge.
Image speckled(glm::ivec2 size, unsigned seed) {
    std::mt19937 random(seed);
    Image image(size, transparent);
    for (int index = 0; index < size.x * size.y; ++index) {
        const glm::ivec2 at(index % size.x, index / size.x);
        const double distance = std::abs((at.x + 0.5) / size.x - 0.5) + std::abs((at.y + 0.5) / size.y - 0.5);
        const auto level = [&] { return static_cast<std::uint8_t>(random()); };
        if (distance < 0.55) image.pixels[index] = {level(), level(), level(), std::uint8_t(distance < 0.5 ? 255 : 99)};
    }
    return image;
}

/// It has enough pictures for shelves, and one of each way in which a picture is used.
class Rebake : public testing::Test {
protected:
    Rebake() {
        for (int index = 0; index < 30; ++index) {
            workspace.write(fmt::format("{}.png", index), speckled({20 + index % 3 * 5, 16 + index % 7 * 4}, index));
            text += fmt::format("  s{0}: {{image: {0}.png, grid: [5, 4], ticks: 2}}\n", index);
        }
        workspace.write("floor.png", speckled({64, 32}, 100));
        workspace.write("turf.png", speckled({8, 8}, 101));
        workspace.write("sky.png", speckled({30, 30}, 102));
        workspace.write("scene.yaml", text);
    }

    Scene scene() const {
        Diagnostics diagnostics;
        Scene read = read_scene(workspace / "scene.yaml", diagnostics);
        EXPECT_EQ(diagnostics.report(), "");
        return read;
    }

    std::vector<std::byte> baked(const Scene& scene, const fs::path& cache_folder) {
        Diagnostics diagnostics;
        decoded = 0;
        const auto listener = [&](const BakeProgress& progress) {
            if (progress.task != "decoding images") return;
            if (progress.done == 0) decoded += progress.total;
            if (before_decoding) before_decoding();
        };
        auto bytes = bake({&scene, 1}, diagnostics, listener, cache_folder);
        errors = diagnostics.report();
        return bytes.value_or(std::vector<std::byte>());
    }

    /// Bakes with the cache, and holds the result to a bake without one.
    std::vector<std::byte> rebake(const Scene& scene) {
        const auto fresh = baked(scene, {});
        const auto cached = baked(scene, workspace.cache_home());
        EXPECT_EQ(errors, "");
        EXPECT_TRUE(cached == fresh);
        return cached;
    }
    std::vector<std::byte> rebake() { return rebake(scene()); }

    /// Reads and bakes as the program does, once the images are old enough to be noted.
    std::vector<std::byte> rebake_with_notes() {
        std::this_thread::sleep_for(std::chrono::milliseconds(120));
        const fs::path path = workspace / "scene.yaml";
        BakeNotes notes(workspace.cache_home(), {&path, 1}, "images");
        Diagnostics diagnostics;
        const Scene read = read_scene(path, diagnostics, {}, &notes);
        summed_up_by_reader = read.sprites.at(0).frames.images.at(0).summary.has_value();
        const auto fresh = baked(scene(), {});
        auto cached = baked(read, workspace.cache_home());
        EXPECT_EQ(errors, "");
        EXPECT_TRUE(cached == fresh);
        notes.save();
        return cached;
    }

    fs::path cache_file() const { return fs::directory_iterator(workspace.cache_home())->path(); }

    Workspace workspace;
    std::string text = R"(projection: {tile: [64, 32]}
filter: nearest
atlas: {page_size: 128}
tiles:
  floor: {image: floor.png, pivot: [32, 16]}
  turf: {top: turf.png, side: {image: 0.png, rect: [6, 6, 4, 4]}}
tilemaps: [{cells: floor turf}, {name: more, kind: upright, cells: floor}]
parallax: [{image: sky.png, repeat: true}]
sprites:
  whole: {image: 1.png}
)";
    std::size_t decoded = 0;  ///< Files, in the last bake.
    bool summed_up_by_reader = false;
    std::string errors;
    std::function<void()> before_decoding;
};

TEST_F(Rebake, AChangeOfTextDecodesNothingAndLeavesTheCacheFile) {
    const auto first = rebake();
    EXPECT_GT(must(Pack::from_memory(first)).tables().frames.size(), 600U);
    EXPECT_EQ(decoded, 33U);
    fs::create_hard_link(cache_file(), workspace / "link");
    workspace.write("scene.yaml", text + "objects: [{sprite: s1, at: [1, 1]}]");
    EXPECT_FALSE(rebake() == first);
    EXPECT_EQ(decoded, 0U);
    EXPECT_TRUE(fs::equivalent(cache_file(), workspace / "link"));
}

TEST_F(Rebake, AChangeOfOneImageDecodesOnlyThat) {
    auto last = rebake();
    unsigned seed = 200;
    for (const auto& [name, size] : {std::pair("7.png", glm::ivec2(25, 16)),
                                     {"7.png", {60, 40}},
                                     {"1.png", {100, 120}},
                                     {"1.png", {5, 4}},
                                     {"floor.png", {64, 48}},
                                     {"sky.png", {200, 9}}}) {
        workspace.write(name, speckled(size, ++seed));
        const auto before = std::exchange(last, rebake());
        EXPECT_FALSE(before == last) << name;
        EXPECT_EQ(decoded, 1U) << name;
    }
}

TEST_F(Rebake, AChangeThatKeepsAFilesSizeAndTimeIsSeen) {
    workspace.write("turf.png", Image({4, 4}, {1, 2, 3, 255}));
    workspace.write("other.png", Image({4, 4}, {3, 2, 1, 255}));
    ASSERT_EQ(fs::file_size(workspace / "turf.png"), fs::file_size(workspace / "other.png"));
    const auto first = rebake();
    const auto time = fs::last_write_time(workspace / "turf.png");
    std::ofstream(workspace / "turf.png", std::ios::binary) << workspace.read("other.png");
    fs::last_write_time(workspace / "turf.png", time);
    EXPECT_FALSE(rebake() == first);
}

TEST_F(Rebake, NotesStandForAFileUntilItChangesInAnyWay) {
    // Too long for the reader to see all of it.
    const auto grey_tga = [](char level) {
        return std::string("\0\0\3\0\0\0\0\0\0\0\0\0\0\1\0\1\x08\0", 18) + std::string(file_start_bytes, level);
    };
    workspace.write("a.tga", grey_tga('a'));
    workspace.write("b.tga", grey_tga('b'));
    workspace.write("scene.yaml", "sprites: {a: {image: a.tga}, b: {image: 1.png}}");
    const auto first = rebake_with_notes();
    EXPECT_FALSE(summed_up_by_reader);
    EXPECT_TRUE(rebake_with_notes() == first);
    EXPECT_TRUE(summed_up_by_reader);

    const auto time = fs::last_write_time(workspace / "a.tga");
    std::ofstream(workspace / "a.tga", std::ios::binary) << grey_tga('c');
    fs::last_write_time(workspace / "a.tga", time);
    const auto rewritten = rebake_with_notes();
    EXPECT_FALSE(rewritten == first);
    fs::rename(workspace / "b.tga", workspace / "a.tga");
    const auto renamed = rebake_with_notes();
    EXPECT_FALSE(renamed == rewritten);
    workspace.write("1.png", speckled({25, 20}, 300));
    EXPECT_FALSE(rebake_with_notes() == renamed);
}

TEST_F(Rebake, ArtAndHeightsFromBoxesAreKeptAndFollowAllThatShapesThem) {
    workspace.write("levels.png", Image({20, 16}, {90, 90, 90, 255}));
    workspace.write("others.png", Image({20, 16}, {20, 20, 20, 255}));
    text = R"(projection: {tile: [64, 32], step: 16}
filter: nearest
tiles:
  post: {top: turf.png, side: 2.png, boxes: [[[0, 0, 0], [0.5, 1, 2]]]}
  ramp: {image: floor.png, slope: [0, 1, 1, 0]}
sprites:
  crate: {top: turf.png, boxes: [[[0, 0, 0], [1, 1, 1]]]}
  cast: {image: 1.png, pivot: [9, 9], boxes: [[[0, 0, 0], [0.25, 0.25, 1]]]}
  mapped: {image: 0.png, height_map: {file: levels.png, range: [0, 2]}}
)";
    workspace.write("scene.yaml", text);
    auto last = rebake();
    EXPECT_TRUE(rebake() == last);
    EXPECT_EQ(decoded, 0U);
    for (const auto& [from, to] : {std::pair("[0.5, 1, 2]", "[1, 0.5, 2]"),
                                   {"side: 2.png", "side: 3.png"},
                                   {"[0, 1, 1, 0]", "[1, 1, 0, 0]"},
                                   {"pivot: [9, 9]", "pivot: [9, 12]"},
                                   {"0.25, 1]", "0.25, 0.5]"},
                                   {"range: [0, 2]", "range: [0, 3]"},
                                   {"levels.png", "others.png"},
                                   {"step: 16", "step: 20"},
                                   {"nearest", "linear"}}) {
        text = replaced(text, from, to);
        workspace.write("scene.yaml", text);
        const auto before = std::exchange(last, rebake());
        EXPECT_FALSE(before == last) << to;
    }
    // The paintings move, and come from the last bake's pages.
    workspace.write("1.png", speckled({90, 90}, 1));
    last = rebake();
    EXPECT_EQ(decoded, 1U);
    workspace.write("turf.png", speckled({8, 8}, 2));
    EXPECT_FALSE(rebake() == last);
}

TEST_F(Rebake, AChangeOfAFilesLastPixelIsSeenAtAnyLength) {
    workspace.write("scene.yaml", "sprites: {a: {image: row.tga}}");
    const auto write_row = [&](std::size_t file_size, char last) {
        // A header, a comment that makes up the size, and grey pixels.
        const std::size_t width = (file_size - 18) / 5;
        const std::size_t comment = file_size - 18 - 5 * width;
        std::string file = std::string(18, '\0') + std::string(file_size - 19, 'x') + last;
        file[0] = static_cast<char>(comment);
        file[2] = 3;
        file[12] = static_cast<char>(width % 256);
        file[13] = static_cast<char>(width / 256);
        file[14] = 5;
        file[16] = 8;
        workspace.write("row.tga", file);
    };
    for (const std::size_t size : {file_start_bytes - 1, file_start_bytes, file_start_bytes + 1}) {
        write_row(size, 'a');
        const auto first = rebake();
        write_row(size, 'b');
        EXPECT_FALSE(rebake() == first) << size;
    }
}

TEST_F(Rebake, AnImageSavedAfterItsSceneWasReadLeavesNothingStale) {
    const std::string original = workspace.read("7.png");
    const auto first = baked(scene(), {});
    const Scene earlier = scene();
    workspace.write("7.png", speckled({30, 30}, 1));
    EXPECT_TRUE(baked(earlier, workspace.cache_home()) == baked(scene(), {}));
    workspace.write("7.png", original);
    EXPECT_TRUE(rebake() == first);
}

TEST_F(Rebake, EachSettingThatShapesPicturesIsFollowed) {
    auto last = rebake();
    for (const auto& [from, to] : {std::pair("pivot: [32, 16]", "pivot: [32, 19]"),
                                   {"tile: [64, 32]", "tile: [32, 16]"},
                                   {"kind: upright", "kind: ground"},
                                   {"rect: [6, 6,", "rect: [7, 6,"},
                                   {"3.png, grid: [5, 4]", "3.png, grid: [4, 5]"},
                                   {"  whole: {image: 1.png}\n", ""},
                                   {"page_size: 128", "page_size: 700"},
                                   {"nearest", "linear"}}) {
        text = replaced(text, from, to);
        workspace.write("scene.yaml", text);
        const auto before = std::exchange(last, rebake());
        EXPECT_FALSE(before == last) << to;
    }
}

TEST_F(Rebake, EachStepOfAnImageSourceIsFollowed) {
    workspace.write("scene.yaml", "sprites: {a: {image: 5.png}}");
    Scene changing = scene();
    ImageSource& source = changing.sprites[0].frames.images[0];
    const Colour middle = must(read_image(source.path))[{10, 14}];
    auto last = rebake(changing);
    for (const std::function<void()>& change : std::vector<std::function<void()>>{
             [&] { source.premultiplied = true; }, [&] { source.colour_key = middle; },
             [&] { source.rect = ImageRect{{1, 2}, {20, 30}}; }, [&] { source.swap_axes = true; },
             [&] { source.flip_x = true; }, [&] { source.flip_y = true; }, [&] { source.resized = {40, 40}; },
             [&] { source.untrimmed = ImageRect{{1, 1}, {50, 50}}; },
             [&] { source.untrimmed = ImageRect{{2, 1}, {50, 50}}; }}) {
        change();
        const auto before = std::exchange(last, rebake(changing));
        EXPECT_FALSE(before == last);
    }
    source.frame = 1;
    baked(changing, workspace.cache_home());
    EXPECT_THAT(errors, testing::HasSubstr("has no frame 1; its last is 0"));
}

TEST_F(Rebake, PicturesOfSeveralBandsCanMove) {
    workspace.write("tall.png", speckled({700, 900}, 1));
    workspace.write("scene.yaml", "sprites: {a: {image: tall.png}, b: {image: 1.png}}");
    rebake();
    workspace.write("1.png", speckled({90, 950}, 2));
    rebake();
    EXPECT_EQ(decoded, 1U);
}

TEST_F(Rebake, ErrorsComeAgainAndCostTheCacheNothing) {
    const std::string sound = workspace.read("4.png");
    rebake();
    workspace.write("4.png", sound.substr(0, sound.size() - 40));
    workspace.write("scene.yaml", replaced(text, "top: turf.png", "top: floor.png"));
    for (int turn = 0; turn < 2; ++turn) {
        EXPECT_TRUE(baked(scene(), workspace.cache_home()).empty());
        EXPECT_THAT(errors, testing::HasSubstr("4.png' is damaged"));
        EXPECT_THAT(errors, testing::HasSubstr("'top' takes a square texture"));
    }
    workspace.write("4.png", sound);
    workspace.write("scene.yaml", text);
    rebake();
    EXPECT_EQ(decoded, 0U);
}

TEST_F(Rebake, ADamagedImageIsReportedThoughNoFrameOfItShows) {
    workspace.write("4.png", workspace.read("4.png").substr(0, 100));
    EXPECT_THAT(workspace.errors_of("tiles: {a: {image: [floor.png, 4.png]}}"),
                testing::HasSubstr("4.png' is damaged"));
}

TEST_F(Rebake, DamageAnywhereInTheCacheIsMended) {
    rebake();
    const std::string name = cache_file().string();
    const std::string sound = workspace.read(name);
    workspace.write("7.png", speckled({30, 30}, 1));
    const Scene changed = scene();
    const auto fresh = baked(changed, {});
    std::vector<std::string> damaged{"", sound.substr(0, 9), sound.substr(0, sound.size() / 2), sound + "x"};
    const auto flip = [&](std::size_t at) { damaged.emplace_back(sound)[at] ^= 0x40; };
    for (std::size_t part = 0; part < 12; ++part) flip(sound.size() * part / 12);
    for (const std::size_t from_end : {1, 17, 25}) flip(sound.size() - from_end);
    for (const std::string& content : damaged) {
        workspace.write(name, content);
        EXPECT_TRUE(baked(changed, workspace.cache_home()) == fresh);
        EXPECT_TRUE(baked(changed, workspace.cache_home()) == fresh);
        EXPECT_EQ(decoded, 0U);
    }
}

TEST_F(Rebake, TheCacheMayGoDuringABake) {
    rebake();
    workspace.write("7.png", speckled({30, 30}, 1));
    const auto fresh = baked(scene(), {});
    before_decoding = [&] { fs::remove_all(workspace.cache_home()); };
    EXPECT_TRUE(baked(scene(), workspace.cache_home()) == fresh);
}

TEST_F(Rebake, AnImageSavedDuringABakeLeavesNothingStale) {
    const std::string original = workspace.read("7.png");
    before_decoding = [&] { workspace.write("7.png", speckled({30, 30}, 1)); };
    const auto during = baked(scene(), workspace.cache_home());
    before_decoding = {};
    EXPECT_TRUE(during == baked(scene(), {}));
    workspace.write("7.png", original);
    EXPECT_FALSE(rebake() == during);

    unsigned seed = 1;
    before_decoding = [&] { workspace.write("7.png", speckled({30, 30}, ++seed)); };
    baked(scene(), {});
    EXPECT_THAT(errors, testing::HasSubstr("7.png' keeps changing"));
}

}  // namespace
}  // namespace laige::test
