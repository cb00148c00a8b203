#pragma once

#include "support/workspace.hpp"

namespace laige::test {

/// Fails the test unless the Linux laige bakes the same bytes from these files. Every test's bake comes through here.
void expect_same_pack_on_linux(const Workspace& sources, const std::vector<std::string>& names,
                               std::span<const std::byte> bytes);

}  // namespace laige::test
