#include <deque>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/process.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

/// Whether there are notes depends on how new the images are, so they are left out.
std::vector<std::filesystem::path> list_files(const std::filesystem::path& folder) {
    std::error_code missing;
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        if (entry.path().extension() != ".notes") files.push_back(entry.path());
    }
    return files;
}

std::ptrdiff_t files_in(const std::filesystem::path& folder) {
    return std::ssize(list_files(folder));
}

class CacheFolder : public testing::Test {
protected:
    /// Runs `command`, which ends with the program, and holds its pack to a bake without a cache.
    void bakes(std::vector<std::string> command = {LAIGE_PROGRAM}) {
        command.insert(command.end(), {"bake", "scene.yaml"});
        const Outcome outcome = Process(workspace, command).wait();
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.err, "");
        expect_fresh("pack.bin");
    }

    void expect_fresh(const std::string& pack) const {
        const std::string bytes = workspace.read(pack);
        EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(bytes)), workspace.bake_files({"scene.yaml"})));
    }

    void SetUp() override { workspace.write("scene.yaml", small_scene); }

    SmallWorkspace workspace;
    std::filesystem::path folder = workspace.cache_home() / "laige";
};

TEST_F(CacheFolder, IsWhereXdgSaysAndIsPrivate) {
    bakes();
    EXPECT_EQ(files_in(folder), 1);
    EXPECT_EQ(std::filesystem::status(folder).permissions(), std::filesystem::perms::owner_all);
    for (const std::string setting : {"--unset=XDG_CACHE_HOME", "XDG_CACHE_HOME=", "XDG_CACHE_HOME=relative"}) {
        bakes({"env", setting, "HOME=" + (workspace / "home").string(), LAIGE_PROGRAM});
        EXPECT_EQ(files_in(workspace / "home/.cache/laige"), 1) << setting;
        std::filesystem::remove_all(workspace / "home");
    }
    bakes({"env", "--unset=XDG_CACHE_HOME", "--unset=HOME", LAIGE_PROGRAM});
    EXPECT_EQ(files_in(workspace / ".cache"), 0);
}

TEST_F(CacheFolder, MayBeUnwritable) {
    bakes({"env", "XDG_CACHE_HOME=" + (workspace / "scene.yaml").string(), LAIGE_PROGRAM});
    // There is room for the pack, and not for the cache's file.
    std::string sprites = "sprites:\n";
    for (int index = 0; index < 40; ++index)
        sprites += fmt::format("  s{}: {{image: art/pawn.png, rect: [{}, {}, 1, 1]}}\n", index, index % 8, index / 8);
    workspace.write("scene.yaml", sprites);
    bakes({"prlimit", fmt::format("--fsize={}", workspace.bake_files({"scene.yaml"}).size()), LAIGE_PROGRAM});
    EXPECT_EQ(files_in(folder), 0);
}

TEST_F(CacheFolder, AnotherBuildHasAnotherFile) {
    using namespace std::string_view_literals;
    bakes();
    std::filesystem::copy_file(LAIGE_PROGRAM, workspace / "copy");
    bakes({"./copy"});
    EXPECT_EQ(files_in(folder), 1);
    std::string program = workspace.read("copy");
    constexpr std::string_view build_id_note = "\4\0\0\0\x14\0\0\0\3\0\0\0GNU\0"sv;
    program.at(program.find(build_id_note) + build_id_note.size()) ^= 1;
    workspace.write("copy", program);
    bakes({"./copy"});
    EXPECT_EQ(files_in(folder), 2);
}

TEST_F(CacheFolder, DoesNotGrowWithEdits) {
    bakes();
    const std::filesystem::path file = list_files(folder).at(0);
    const std::uintmax_t size = std::filesystem::file_size(file);
    for (std::uint8_t shade = 1; shade < 10; ++shade) {
        workspace.write("art/pawn.png", Image({8, 12}, {shade, 0, 0, 255}));
        bakes();
    }
    EXPECT_EQ(files_in(folder), 1);
    EXPECT_LT(std::filesystem::file_size(file), size + 50);
}

TEST_F(CacheFolder, LosesWhatWasUsedLongestAgo) {
    const auto add = [&](int age, std::uintmax_t size) {
        const std::filesystem::path file = folder / fmt::format("{}.bake", age);
        workspace.write(file.string(), "");
        std::filesystem::resize_file(file, size);
        std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now() - std::chrono::hours(age));
    };
    for (int age = 1; age <= 300; ++age) add(age, age <= 2 ? std::uintmax_t{3} << 30 : 0);
    workspace.write((folder / "notes.txt").string(), "not laige's");
    bakes();
    EXPECT_EQ(files_in(folder), 256 + 1);
    for (const char* kept : {"1.bake", "3.bake", "256.bake", "notes.txt"}) EXPECT_TRUE(exists(folder / kept)) << kept;
    for (const char* gone : {"2.bake", "257.bake"}) EXPECT_FALSE(exists(folder / gone)) << gone;
}

TEST_F(CacheFolder, SparesMaterialsThatCompiledAContextAndNoOthers) {
    const auto bake_with = [&](const std::string& result, const std::string& setting) {
        workspace.write("scene.yaml",
                        fmt::format("materials: {{m: {{code: 'vec4 material(vec4 c) {{ return {}; }}'}}}}", result));
        return Process(workspace, {"env", setting, LAIGE_PROGRAM, "bake", "scene.yaml"}).wait();
    };
    const std::string telling = "EGL_LOG_LEVEL=debug";
    EXPECT_THAT(bake_with("c", telling).err, testing::HasSubstr("libEGL"));
    EXPECT_EQ(bake_with("c", telling).err, "");
    EXPECT_EQ(bake_with("d", "__EGL_VENDOR_LIBRARY_FILENAMES=none").status, 0);
    for (int turn = 0; turn < 2; ++turn)
        EXPECT_THAT(bake_with("d", telling).err, testing::HasSubstr("does not compile"));
}

TEST_F(CacheFolder, IsSharedByBakesAtOnce) {
    for (int round = 0; round < 3; ++round) {
        workspace.write("art/pawn.png", Image({300 + round, 400}, red));
        std::deque<Process> running;
        for (int index = 0; index < 6; ++index)
            running.emplace_back(workspace, std::vector<std::string>{LAIGE_PROGRAM, "bake", "scene.yaml", "-o",
                                                                     fmt::format("{}.bin", index)});
        for (int index = 0; Process & process : running) {
            EXPECT_EQ(process.wait().status, 0);
            expect_fresh(fmt::format("{}.bin", index++));
        }
    }
    EXPECT_EQ(files_in(folder), 1);
}

}  // namespace
}  // namespace laige::test
