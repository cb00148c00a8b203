#include "art/art_stage.hpp"
#include "art/aseprite_writer.hpp"

// Aseprite files that are broken, or that ask for more than they hold.
namespace laige::test::ase {
namespace {

using testing::HasSubstr;

std::string refusal_with(std::vector<std::string> chunks) {
    return refusal_of(File{.frames = {{.chunks = std::move(chunks)}}}.bytes());
}

TEST(AsepriteFaults, EveryPrefixIsRefusedAndSoIsAChangedPixel) {
    const File file{.frames = {{.chunks = {layer({}), tags({{"a", 0, 1}}), cel({}, {1, 1}, "rgba")}},
                               {.chunks = {cel({}, {1, 1}, "RGBA")}}}};
    std::string bytes = file.bytes();
    ASSERT_EQ(refusal_of(bytes), "");
    for (std::size_t size = 0; size < bytes.size(); ++size) EXPECT_NE(refusal_of(bytes.substr(0, size)), "") << size;
    bytes[bytes.size() - 7] ^= 1;
    EXPECT_THAT(refusal_of(bytes), HasSubstr("is damaged"));
}

TEST(AsepriteFaults, PartsThatDoNotFitTogetherAreDamage) {
    const std::string dot = cel({}, {1, 1}, "rgba");
    for (const std::vector<std::string>& chunks : std::vector<std::vector<std::string>>{
             {dot},
             {layer({}), dot, dot},
             {layer({}), linked_cel({}, 0)},
             {layer({}), cel({}, {2, 1}, "rgba")},
             {layer({}), cel({}, {2, 1}, "rgba", false)},
             {layer({}), tilemap_cel({}, {1, 1}, {1})},
             {layer({.kind = group}), dot},
             {layer({.kind = tilemap})},
             {layer({}), layer({.depth = 1})},
         })
        EXPECT_THAT(refusal_with(chunks), HasSubstr("is damaged"));
}

TEST(AsepriteFaults, WhatIsNotReadIsNamed) {
    EXPECT_THAT(refusal_with({layer({.blend = 19})}), HasSubstr("a blend mode that laige does not know"));
    EXPECT_THAT(refusal_with({layer({.kind = 3})}), HasSubstr("a kind of layer that laige does not know"));
    EXPECT_THAT(refusal_with({tags({{"\xE9", 0, 0}})}), HasSubstr("not UTF-8"));
    EXPECT_THAT(
        refusal_with({tileset({1, 1}, 2, ""), layer({.name = "floor", .kind = tilemap}), tilemap_cel({}, {1, 1}, {1})}),
        HasSubstr("keeps the tiles of its layer 'floor' in another file"));
}

class AsepriteLimits : public ArtStage {
protected:
    /// Bakes the file, and checks that it was refused within 200 MB. The sanitizers need as much again.
    std::string refusal(const File& file) {
        workspace.write("a.aseprite", file.bytes());
        workspace.write("scene.yaml", "sprites: {s: {sheet: a.aseprite}}");
        const std::string script =
            "import resource, subprocess, sys\n"
            "status = subprocess.run([sys.argv[1], 'bake', 'scene.yaml']).returncode\n"
            "print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss < int(sys.argv[2]))";
        const Outcome outcome =
            Process(workspace, {"/usr/bin/python3", "-c", script, LAIGE_PROGRAM, LAIGE_SANITIZED ? "400000" : "200000"})
                .wait();
        EXPECT_EQ(outcome.out, "1 True\n") << outcome.err;
        return outcome.err;
    }
};

TEST_F(AsepriteLimits, AHeaderCannotClaimMemory) {
    EXPECT_THAT(refusal({.size = {65535, 65535}, .frames = {{}}}), HasSubstr("is 65535x65535; an image has at most"));
    EXPECT_THAT(refusal({.size = {4096, 4096}, .frames = std::vector<Frame>(5)}),
                HasSubstr("more than 4 frames of 4096x4096"));
    EXPECT_THAT(refusal({.frames = {{.chunks = {layer({}), cel({}, {8192, 8192}, "rgba")}}}}), HasSubstr("is damaged"));
    EXPECT_THAT(refusal({.frames = {{.chunks = {tileset({65535, 65535}, -1, "rgba")}}}}),
                HasSubstr("tileset of more than"));
}

TEST_F(AsepriteLimits, LinkedCelsCannotClaimTime) {
    File file{.bits = 8, .frames = {{.chunks = {layer({}), cel({}, {1024, 1024}, std::string(1 << 20, '\0'))}}}};
    file.frames.resize(257, {.chunks = {linked_cel({}, 0)}});
    EXPECT_THAT(refusal(file), HasSubstr("draws more than 268435456 pixels"));
}

TEST_F(AsepriteLimits, GroupsCannotMultiplyTheCanvas) {
    const auto nested = [](int depth) {
        File file{.size = {4096, 4096}, .flags = 3, .frames = {{}}};
        std::vector<std::string>& chunks = file.frames[0].chunks;
        for (int level = 0; level < depth; ++level) chunks.push_back(layer({.kind = group, .depth = level}));
        chunks.insert(chunks.end(),
                      {layer({.depth = depth}), layer({.depth = depth}), cel({.layer = depth}, {1, 1}, "rgba"),
                       cel({.layer = depth + 1, .corner = {4095, 4095}}, {1, 1}, "rgba")});
        return file;
    };
    EXPECT_THAT(refusal(nested(5)), HasSubstr("nested groups of more than"));
    EXPECT_THAT(refusal(nested(33)), HasSubstr("groups more than 32 deep"));
}

TEST_F(AsepriteLimits, RepeatsInsideRepeatsCannotClaimEither) {
    File file{.frames = std::vector<Frame>(3)};
    file.frames[0].chunks = {tags({{"a", 0, 2, 0, 65535}, {"b", 0, 1, 2, 65535}, {"c", 0, 0, 0, 65535}})};
    EXPECT_THAT(refusal(file), HasSubstr("the tags play more than 1048576 frames"));
    file.frames[0].chunks = {tags(std::vector<Tag>(8193))};
    EXPECT_THAT(refusal(file), HasSubstr("at most 8192 tags"));
}

}  // namespace
}  // namespace laige::test::ase
