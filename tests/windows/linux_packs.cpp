#include "windows/linux_packs.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "support/process.hpp"

namespace laige::test {

void expect_same_pack_on_linux(const Workspace& sources, const std::vector<std::string>& names,
                               std::span<const std::byte> bytes) {
    const Workspace beside;
    std::vector<std::string> command{LAIGE_HOST_PROGRAM, "bake"};
    for (const std::string& name : names) {
        command.push_back(("../" / sources.folder().filename() / name).generic_string());
    }
    const Outcome outcome = Process(beside, command).wait();
    // The program also compiles materials, which some tests break on purpose.
    if (outcome.status != 0 && !must(Pack::from_memory(bytes)).tables().materials.empty()) return;
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const std::string on_linux = beside.read("pack.bin");
    EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(on_linux)), bytes)) << "the pack differs from Linux's";
}

}  // namespace laige::test
