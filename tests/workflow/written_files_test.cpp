#include <csignal>
#include <deque>
#include <map>
#include <random>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include "laige/files.hpp"
#include "support/process.hpp"
#include "support/small_scene.hpp"
#include "support/virtual_display.hpp"

// What becomes of files when writing goes wrong.
namespace laige::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// A limit on the size of files stands in for a full disk. It holds for the program's messages too.
Words with_room_for(int bytes) {
    return {"prlimit", fmt::format("--fsize={}", bytes), "--core=0", LAIGE_PROGRAM};
}

/// Root obeys permission bits once it lacks this capability.
Words obeying_permissions() {
    if (::geteuid() != 0) return {LAIGE_PROGRAM};
    return {"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override", LAIGE_PROGRAM};
}

class WrittenFiles : public testing::Test {
protected:
    WrittenFiles() { workspace.write("scene.yaml", small_scene); }

    /// Each file's bytes, or a link's target, but for the logs of processes.
    std::map<std::string, std::string> files() const {
        std::map<std::string, std::string> all;
        for (const auto& entry : fs::recursive_directory_iterator(workspace.folder())) {
            const std::string name = entry.path().lexically_relative(workspace.folder()).string();
            if (name.starts_with(".process-")) continue;
            if (entry.is_symlink()) {
                all[name] = "-> " + fs::read_symlink(entry).string();
            } else if (entry.is_regular_file()) {
                all[name] = workspace.read(name);
            }
        }
        return all;
    }

    int temporary_files() const {
        int count = 0;
        for (const auto& entry : fs::directory_iterator(workspace.folder()))
            count += entry.path().extension() == ".tmp" ? 1 : 0;
        return count;
    }

    void succeeds(const Words& arguments) const {
        const Outcome outcome = run_laige(workspace, arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }

    /// The command must fail with that message, and neither change a file nor leave one.
    void harmlessly_fails(const Words& command, const std::string& message) const {
        SCOPED_TRACE(fmt::format("{}", fmt::join(command, " ")));
        const auto before = files();
        const Outcome outcome = Process(workspace, command).wait();
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_TRUE(files() == before);
    }

    /// A scene whose pack is long enough to be caught half written. Gives the pack.
    std::string write_large_scene(const std::string& name, unsigned seed) const {
        std::mt19937 random(seed);
        std::string image("\0\0\2\0\0\0\0\0\0\0\0\0\0\2\0\2\x18\0", 18);  // A TGA of 512 by 512.
        for (int i = 0; i < 512 * 512 * 3; ++i) image += static_cast<char>(random());
        workspace.write(name + ".tga", image);
        workspace.write(name + ".yaml", "sprites: {s: {image: " + name + ".tga}}");
        const auto bytes = workspace.bake_files({name + ".yaml"});
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    SmallWorkspace workspace;
};

TEST_F(WrittenFiles, AFullDiskIsAnErrorThatKeepsEachEarlierFile) {
    const std::string long_name = std::string(200, 'p') + ".bin";
    succeeds({"bake", "scene.yaml"});
    for (const char* name : {"game.bin", "game.d", "render.png", "pages/texture-0-page-0.png"})
        workspace.write(name, "earlier");
    const Words laige = with_room_for(100);
    harmlessly_fails(laige + Words{"bake", "scene.yaml", "-o", "game.bin"}, "cannot write 'game.bin': File too large");
    harmlessly_fails(laige + Words{"bake", "scene.yaml", "-o", "first.bin"}, "cannot write 'first.bin'");
    harmlessly_fails(laige + Words{"bake", "scene.yaml", "-o", long_name, "--depfile", "game.d"},
                     "cannot write 'game.d'");
    harmlessly_fails(with_room_for(400) + Words{"render", "pack.bin"}, "cannot write 'render.png'");
    harmlessly_fails(laige + Words{"inspect", "pack.bin", "--pages", "pages"}, "cannot write 'pages/texture-0");
}

TEST_F(WrittenFiles, AReadOnlyFolderIsAnErrorThatKeepsEachEarlierFile) {
    succeeds({"bake", "scene.yaml"});
    workspace.write("locked/game.bin", "earlier");
    fs::permissions(workspace / "locked", fs::perms(0555));
    for (const Words& arguments : {Words{"bake", "scene.yaml", "-o", "locked/game.bin"},
                                   {"bake", "scene.yaml", "-o", "locked/more/game.bin"},
                                   {"bake", "scene.yaml", "--depfile", "locked/game.d"},
                                   {"render", "pack.bin", "-o", "locked/render.png"},
                                   {"inspect", "pack.bin", "--pages", "locked"},
                                   {"new", "locked"}})
        harmlessly_fails(obeying_permissions() + arguments, "': Permission denied");
    fs::permissions(workspace / "locked", fs::perms(0755));
}

TEST_F(WrittenFiles, ANewSceneThatRanOutOfRoomCanBeWrittenAgain) {
    succeeds({"new", "whole"});
    const auto size = static_cast<int>(workspace.read("whole/scene.yaml").size());
    EXPECT_EQ(Process(workspace, with_room_for(size - 1) + Words{"new", "town"}).wait().status, 1);
    EXPECT_TRUE(fs::exists(workspace / "town/art/grass.png"));
    EXPECT_FALSE(fs::exists(workspace / "town/scene.yaml"));
    succeeds({"new", "town"});
    for (const auto& [name, bytes] : files()) {
        if (!name.starts_with("town/")) continue;
        EXPECT_TRUE(workspace.read(replaced(name, "town", "whole")) == bytes) << name;
    }
    succeeds({"bake", "town/scene.yaml"});
}

TEST_F(WrittenFiles, TheViewerKeepsEditsThatItCannotSave) {
    const std::string earlier = "#" + std::string(5000, '-') + "\n";
    workspace.write("mine.yaml", earlier);
    VirtualDisplay display(workspace);
    Process viewer(workspace, display.command(with_room_for(4000) + Words{"view", "scene.yaml", "--edits=mine.yaml",
                                                                          "--size=640x480", "--center=0.5,0.5"}));
    display.xdotool(fmt::format("windowmove {} 0 0 mousemove 630 5 key F1 key 3 mousemove 320 242 click 1",
                                display.find_window("scene - laige")));
    ASSERT_TRUE(eventually([&] { return display.title().starts_with('*'); }));
    display.xdotool("key ctrl+s");
    ASSERT_TRUE(eventually([&] { return viewer.err().find("cannot write 'mine.yaml'") != std::string::npos; }));
    viewer.signal(SIGINT);
    const Outcome outcome = viewer.wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "- {tilemap: ground, cell: [1, 1], height: 3}\n") << "the hill, which hides that point";
    EXPECT_TRUE(workspace.read("mine.yaml") == earlier);
    EXPECT_EQ(temporary_files(), 0);
}

TEST_F(WrittenFiles, KillsInMidWriteLeaveTheEarlierFileAndNoPileOfOthers) {
    workspace.write("pack.bin", "earlier");
    // With the signal left to its default, the limit kills at a known byte.
    const auto write_until_killed = [&] {
        const rlimit no_core{0, 0};
        const rlimit size{500, 500};
        ::setrlimit(RLIMIT_CORE, &no_core);
        ::setrlimit(RLIMIT_FSIZE, &size);
        std::signal(SIGXFSZ, SIG_DFL);
        workspace.write("pack.bin", std::string(1000, 'x'));
    };
    for (int round = 0; round < 3; ++round) {
        EXPECT_EXIT(write_until_killed(), testing::KilledBySignal(SIGXFSZ), "");
        EXPECT_EQ(workspace.read("pack.bin"), "earlier");
        EXPECT_EQ(temporary_files(), 1);
    }
    // As if it had been the third of three at once.
    fs::copy_file(workspace / ".laige-0.tmp", workspace / ".laige-2.tmp");
    succeeds({"bake", "scene.yaml", "-o", "other.bin"});
    EXPECT_EQ(temporary_files(), 0);
}

TEST_F(WrittenFiles, AKilledBakeLeavesOneWholePackOrTheOther) {
    const std::string later = write_large_scene("large", 1);
    for (int round = 0; round < 5; ++round) {
        workspace.write("pack.bin", "earlier");
        Process bake(workspace, {LAIGE_PROGRAM, "bake", "large.yaml"});
        while (bake.running() && temporary_files() == 0) std::this_thread::yield();
        bake.signal(SIGKILL);
        bake.wait();
        const std::string found = workspace.read("pack.bin");
        EXPECT_TRUE(found == "earlier" || found == later);
    }
    succeeds({"bake", "large.yaml"});
    EXPECT_TRUE(workspace.read("pack.bin") == later);
    EXPECT_EQ(temporary_files(), 0);
}

TEST_F(WrittenFiles, BakesToOnePathAllSucceedAndOneWins) {
    const std::array packs{write_large_scene("0", 1), write_large_scene("1", 2)};
    workspace.write("pack.bin", packs[0]);
    std::deque<Process> bakes;
    for (int i = 0; i < 6; ++i)
        bakes.emplace_back(workspace, Words{LAIGE_PROGRAM, "bake", fmt::format("{}.yaml", i % 2)});
    for (bool running = true; running;) {
        running = std::ranges::any_of(bakes, &Process::running);
        const auto pack = Pack::open(workspace / "pack.bin");
        ASSERT_TRUE(pack && pack->verify_all());
        std::this_thread::yield();
    }
    for (Process& bake : bakes) EXPECT_EQ(bake.wait().status, 0);
    EXPECT_EQ(std::ranges::count(packs, workspace.read("pack.bin")), 1);
    EXPECT_EQ(temporary_files(), 0);
}

TEST_F(WrittenFiles, WritersInOneFolderNeverTakeEachOthersFiles) {
    std::vector<std::jthread> writers;
    for (const char letter : {'a', 'b', 'c', 'd'}) {
        writers.emplace_back([this, letter] {
            const std::string name(1, letter);
            for (std::size_t size = 1; size <= 100; ++size) {
                EXPECT_TRUE(replace_file(workspace / name, std::string(size, letter)));
                EXPECT_EQ(workspace.read(name), std::string(size, letter));
            }
        });
    }
    writers.clear();
    EXPECT_EQ(temporary_files(), 0);
}

TEST_F(WrittenFiles, LinksAndPermissionsAreKept) {
    workspace.write("out/private.bin", "earlier");
    fs::permissions(workspace / "out/private.bin", fs::perms(0640));
    fs::create_symlink("out/private.bin", workspace / "link.bin");
    fs::create_symlink("out/absent.bin", workspace / "dangling.bin");
    fs::create_symlink("loop.bin", workspace / "loop.bin");
    for (const char* link : {"link.bin", "dangling.bin"}) {
        succeeds({"bake", "scene.yaml", "-o", link});
        EXPECT_TRUE(fs::is_symlink(workspace / link));
        EXPECT_TRUE(Pack::open(workspace / link));
    }
    EXPECT_EQ(fs::status(workspace / "out/private.bin").permissions(), fs::perms(0640));
    harmlessly_fails({LAIGE_PROGRAM, "bake", "scene.yaml", "-o", "loop.bin"}, "cannot write 'loop.bin'");
    harmlessly_fails({LAIGE_PROGRAM, "bake", "scene.yaml", "-o", "out"}, "Is a directory");
    harmlessly_fails({LAIGE_PROGRAM, "bake", "scene.yaml", "-o", "absent/"}, "Is a directory");
}

/// A scene with one source of each kind. None has an extension that would protect it anyway.
class OutputsThatNameInputs : public WrittenFiles {
protected:
    OutputsThatNameInputs() {
        workspace.write("scene.yaml", R"(map: map
tiles: {t: {top: top}}
sprites: {s: {sheet: sheet}}
materials: {m: {file: shader}}
parallax: [{image: sky}]
tilemaps: [{cells: {file: cells}, heights: {file: heights}}])");
        workspace.write("map", R"(<map orientation="isometric" tilewidth="8" tileheight="4">
<tileset firstgid="1" source="tileset"/><objectgroup><object template="template"/></objectgroup>
<layer width="1" height="1"><data encoding="csv">1</data></layer><imagelayer><image source="mist"/></imagelayer></map>)");
        workspace.write("tileset", R"(<tileset tilewidth="4" tileheight="4"><image source="tiles"/></tileset>)");
        workspace.write("template", "<template><object/></template>");
        workspace.write("sheet",
                        R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}], "meta": {"image": "frames"}})");
        workspace.write("shader", "vec4 material(vec4 colour) { return colour; }");
        workspace.write("cells", "t");
        workspace.write("heights", "1");
        workspace.write("edits", "- {tilemap: ground, cell: [0, 0], height: 2}");
        for (const char* image : {"top", "sky", "tiles", "mist", "frames"}) workspace.write(image, Image({4, 4}, red));
        succeeds({"bake", "scene.yaml", "-o", "pack"});
    }

    /// Other names for the file.
    Words aliases_of(const std::string& name) const {
        fs::create_symlink(name, workspace / (name + "-symbolic"));
        fs::create_hard_link(workspace / name, workspace / (name + "-hard"));
        fs::create_directory_symlink(".", workspace / (name + "-folder"));
        return {(workspace / name).string(),      name + "-symbolic", name + "-hard",
                name + "-folder/" + name,         "art/../" + name,   "absent/../" + name,
                "absent/../" + name + "-symbolic"};
    }

    void refused(const Words& arguments) const {
        harmlessly_fails(Words{LAIGE_PROGRAM} + arguments, "is one of the inputs");
    }
};

TEST_F(OutputsThatNameInputs, EachKindOfSourceIsRefused) {
    for (const char* source : {"scene.yaml", "map", "tileset", "template", "sheet", "shader", "cells", "heights", "top",
                               "sky", "tiles", "mist", "frames"}) {
        refused({"bake", "scene.yaml", "-o", source});
        refused({"bake", "scene.yaml", "--depfile", source});
        refused({"render", "scene.yaml", "-o", source});
        refused({"view", "scene.yaml", "--edits", source});
    }
}

TEST_F(OutputsThatNameInputs, SoIsEachOtherNameForAnInput) {
    for (const std::string& alias : aliases_of("cells")) {
        refused({"bake", "scene.yaml", "-o", alias});
        refused({"bake", "scene.yaml", "--depfile", alias});
        refused({"view", "scene.yaml", "--edits", alias});
    }
    for (const std::string& alias : aliases_of("pack")) {
        refused({"render", "pack", "-o", alias});
        refused({"view", "pack", "--edits", alias});
    }
    for (const std::string& alias : aliases_of("edits")) refused({"render", "pack", "--edits", "edits", "-o", alias});
    fs::create_symlink("../pack", workspace / "art/texture-0-page-0.png");
    refused({"inspect", "pack", "--pages", "art"});
    harmlessly_fails({LAIGE_PROGRAM, "new", "absent/.."}, "exists already");
}

TEST_F(OutputsThatNameInputs, TwoOutputsCannotShareAFile) {
    const auto refuses = [&](const std::string& pack, const std::string& depfile) {
        harmlessly_fails({LAIGE_PROGRAM, "bake", "scene.yaml", "-o", pack, "--depfile", depfile}, "the same file");
    };
    for (const std::string& alias : aliases_of("pack")) refuses("pack", alias);
    fs::create_symlink("unborn", workspace / "dangling");
    for (const char* alias : {"unborn", "./unborn", "absent/../unborn", "dangling"}) refuses("unborn", alias);
}

TEST_F(OutputsThatNameInputs, AnotherScenesSourceIsKeptToo) {
    workspace.write("other.YAML", "version: 1");
    fs::create_symlink("other.YAML", workspace / "link");
    for (const char* output : {"other.YAML", "absent/../other.YAML", "link", "art/pawn.png"})
        harmlessly_fails({LAIGE_PROGRAM, "bake", "scene.yaml", "-o", output}, "looks like a source file");
}

}  // namespace
}  // namespace laige::test
