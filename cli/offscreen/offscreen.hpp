#pragma once

#include <cstdint>
#include <memory>

#include <glm/vec2.hpp>

#include "laige/image.hpp"
#include "laige/renderer.hpp"

namespace laige::cli {

enum class GlApi : std::uint8_t {
    core,  ///< OpenGL 3.3 core, or a later version.
    es,    ///< OpenGL ES 3.0, or a later version.
};

/// A context that shows nothing and on Linux needs no display, current for as long as it lives, with a framebuffer
/// bound.
class Offscreen {
public:
    /// Prefers a GPU, unless the environment sets Mesa's `LIBGL_ALWAYS_SOFTWARE`: then it takes only software.
    [[nodiscard]] static Result<Offscreen> create(GlApi api = GlApi::core);
    Offscreen(Offscreen&& other) noexcept;
    ~Offscreen();

    static GlLoader loader();

    /// The longest side that `resize` takes.
    int largest_side() const;

    [[nodiscard]] Result<> resize(glm::ivec2 size, bool with_depth = true);

    /// The bottom-left `size` pixels, premultiplied as they were drawn.
    Image read(glm::ivec2 size) const;

private:
    struct State;

    explicit Offscreen(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace laige::cli
