#include <gmock/gmock.h>

#include "support/process.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

TEST(GameFlags, ChangeNoAnswer) {
    const SmallWorkspace workspace;
    const auto bytes = workspace.bytes_of(replaced(small_scene, "tile: [64, 32]", "tile: [61.7, 35.3]") +
                                          "emitters: [{sprite: pawn, at: [1, 1], rate: 0.3, spread: 0.7}]");
    workspace.write("pack.bin", std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
    const auto answers_with = [&](const std::string& flags) {
        const Outcome outcome =
            Process(workspace, {GAME_FLAGS_PROGRAMS "/laige_game_flags_" + flags, "pack.bin"}).wait();
        EXPECT_EQ(outcome.status, 0) << flags << ": " << outcome.err;
        return outcome.out;
    };
    const std::string strict = answers_with("strict");
    ASSERT_THAT(strict, testing::HasSubstr("world "));
    for (const char* flags : {"fused", "fast", "fast_debug"}) EXPECT_EQ(answers_with(flags), strict) << flags;
}

}  // namespace
}  // namespace laige::test
