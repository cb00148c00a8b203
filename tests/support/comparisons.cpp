#include "support/comparisons.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include <fmt/format.h>

#include "support/ray_cast.hpp"

namespace laige::test {
namespace {

constexpr std::array<glm::ivec2, 8> neighbours{{{-1, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

bool alike(Colour a, Colour b, int slack = 3) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)}) <= slack;
}

bool found_beside(Colour colour, const Image& image, glm::ivec2 at) {
    return std::ranges::any_of(
        neighbours, [&](glm::ivec2 step) { return image.contains(at + step) && alike(colour, image[at + step]); });
}

/// The places where `got` is unlike `want` moved by `shift`.
std::vector<glm::ivec2> unlike_places(const Image& got, const Image& want, glm::ivec2 shift = {0, 0}) {
    std::vector<glm::ivec2> places;
    for (int y = 0; y < got.size.y; ++y) {
        for (int x = 0; x < got.size.x; ++x) {
            const glm::ivec2 source(x - shift.x, y - shift.y);
            if (want.contains(source) && !alike(got[{x, y}], want[source])) places.emplace_back(x, y);
        }
    }
    return places;
}

testing::AssertionResult mismatch(const Image& got, const Image& want, const Workspace& workspace,
                                  const std::string& fault) {
    workspace.write("got.png", got);
    workspace.write("want.png", want);
    return testing::AssertionFailure() << fault << "; see got.png and want.png";
}

}  // namespace

testing::AssertionResult same(const Image& got, const Image& want, const Workspace& workspace) {
    return alike_in_place(got, want, workspace, 0);
}

testing::AssertionResult alike_in_place(const Image& got, const Image& want, const Workspace& workspace, int slack) {
    if (got.size != want.size) return mismatch(got, want, workspace, "the sizes differ");
    int differing = 0;
    for (std::size_t i = 0; i < got.pixels.size(); ++i)
        differing += alike(got.pixels[i], want.pixels[i], slack) ? 0 : 1;
    if (differing > 0) return mismatch(got, want, workspace, fmt::format("{} pixels differ", differing));
    return testing::AssertionSuccess();
}

testing::AssertionResult equals_truth(const Image& got, const Truth& truth, const Workspace& workspace, int allowed) {
    const Image& want = truth.picture;
    if (got.size != want.size) return mismatch(got, want, workspace, "the sizes differ");
    std::vector<glm::ivec2> untrue = unlike_places(got, want);
    // Ties could excuse both sides of a thin line, so what is lost is counted before they do.
    const auto missing = std::ssize(untrue) -
                         std::ranges::count_if(untrue, [&](glm::ivec2 at) { return found_beside(want[at], got, at); });
    for (const glm::ivec2 direction : neighbours) {
        if (std::ssize(untrue) <= allowed) break;
        const Image nudged = truth.nudged(glm::dvec2(direction) / 16.0);
        std::erase_if(untrue, [&](glm::ivec2 at) { return alike(got[at], nudged[at]); });
    }
    if (std::max(std::ssize(untrue), missing) <= allowed) return testing::AssertionSuccess();
    return mismatch(got, want, workspace,
                    fmt::format("{} pixels are untrue, and {} true ones are missing", untrue.size(), missing));
}

testing::AssertionResult matches(const Image& got, const Image& want, const Workspace& workspace, int allowed) {
    if (got.size != want.size) return mismatch(got, want, workspace, "the sizes differ");
    if (const int wrong = count_wrong(got, want); wrong > allowed)
        return mismatch(got, want, workspace, fmt::format("{} pixels are wrong or missing", wrong));
    const auto unlike = std::ssize(unlike_places(got, want));
    for (const glm::ivec2 shift : neighbours) {
        if (unlike > allowed && 2 * std::ssize(unlike_places(got, want, shift)) + allowed < unlike)
            return mismatch(got, want, workspace, fmt::format("the picture is shifted by {}, {}", shift.x, shift.y));
    }
    return testing::AssertionSuccess();
}

int count_wrong(const Image& got, const Image& want) {
    if (got.size != want.size) return static_cast<int>(std::max(got.pixels.size(), want.pixels.size()));
    return static_cast<int>(std::ranges::count_if(unlike_places(got, want), [&](glm::ivec2 at) {
        return !found_beside(got[at], want, at) || !found_beside(want[at], got, at);
    }));
}

int count_of(const Image& image, Colour colour, int slack) {
    return static_cast<int>(
        std::ranges::count_if(image.pixels, [&](Colour pixel) { return alike(pixel, colour, slack); }));
}

}  // namespace laige::test
