// There is no OpenGL under qemu. A test runs until it first draws, and is then reported as skipped.
#include <gtest/gtest.h>

#include "support/context.hpp"

namespace laige {
namespace {

[[noreturn]] void skip_the_rest() {
    [] { GTEST_SKIP() << "The rest needs OpenGL."; }();
    // GoogleTest takes this to mean that the result has been reported.
    throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, ""});
}

}  // namespace

cli::Offscreen& test::gpu() {
    skip_the_rest();
}

// NOLINTBEGIN(readability-convert-member-functions-to-static): they are declared for a real context.
GlLoader cli::Offscreen::loader() {
    skip_the_rest();
}

Result<> cli::Offscreen::resize(glm::ivec2 /*size*/, bool /*with_depth*/) {
    skip_the_rest();
}

Image cli::Offscreen::read(glm::ivec2 /*size*/) const {
    skip_the_rest();
}
// NOLINTEND(readability-convert-member-functions-to-static)

void straighten(Image& /*image*/) {
    skip_the_rest();
}

}  // namespace laige
