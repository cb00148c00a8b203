#include "fairness.hpp"

#include <algorithm>
#include <array>

#include <GL/gl.h>
#include <fmt/format.h>
#include <glm/common.hpp>

#include "failure.hpp"
#include "painters.hpp"

namespace laige::cli {
namespace {

constexpr int square_side = 8;
constexpr int plain_difference = 32;

int bits_of(GLenum attachment, GLenum size) {
    GLint bits = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, size, &bits);
    return bits;
}

glm::ivec3 mean_colour(const Image& image, glm::ivec2 corner) {
    glm::ivec3 sum(0);
    for (int y = 0; y < square_side; ++y) {
        for (int x = 0; x < square_side; ++x) {
            const Colour colour = image[corner + glm::ivec2(x, y)];
            sum += glm::ivec3(colour.r, colour.g, colour.b);
        }
    }
    return sum / (square_side * square_side);
}

}  // namespace

void require_common_window(const std::string& subject) {
    std::array<GLint, 4> viewport{};
    GLint samples = 0;
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    glGetIntegerv(GL_SAMPLES, &samples);
    const int depth = bits_of(GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    const int stencil = bits_of(GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
    if (glm::ivec2(viewport[2], viewport[3]) == window_size && depth == depth_bits && stencil == stencil_bits &&
        samples == 0)
        return;
    throw Failure(fmt::format(
        "{} got a window of {}x{} with {} depth bits, {} stencil bits and {} samples, which it did not ask for",
        subject, viewport[2], viewport[3], depth, stencil, samples));
}

Image read_window() {
    Image image(window_size, transparent);
    glReadPixels(0, 0, window_size.x, window_size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    for (int y = 0; y < window_size.y / 2; ++y)
        std::swap_ranges(&image[{0, y}], &image[{0, y + 1}], &image[{0, window_size.y - 1 - y}]);
    for (Colour& pixel : image.pixels) pixel.a = 255;
    return image;
}

double unlike_share(const Image& first, const Image& second) {
    const glm::ivec2 squares = first.size / square_side;
    int unlike = 0;
    for (int y = 0; y < squares.y; ++y) {
        for (int x = 0; x < squares.x; ++x) {
            const glm::ivec2 corner = glm::ivec2(x, y) * square_side;
            const glm::ivec3 difference = glm::abs(mean_colour(first, corner) - mean_colour(second, corner));
            if (std::max({difference.x, difference.y, difference.z}) > plain_difference) ++unlike;
        }
    }
    return static_cast<double>(unlike) / (squares.x * squares.y);
}

}  // namespace laige::cli
