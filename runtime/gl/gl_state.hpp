#pragma once

#include <array>
#include <cstddef>

#include "gl/blending.hpp"
#include "gl/data_texture.hpp"
#include "laige/draw_list.hpp"

// The fixed-function state of a frame. docs/rendering.md lists what it leaves changed.
namespace laige {

/// Of the framebuffer that is bound for drawing.
GLint depth_bits(const GlApi& gl);

/// Sets all that a game may have left otherwise. `origin` is the viewport's bottom-left corner.
void begin_drawing(const GlApi& gl, glm::ivec2 origin, glm::ivec2 size);

/// Makes a texture unit active and clears its sampler. At its end, the game has its texture and its sampler back there,
/// and unit 0 is active.
class BorrowedUnit {
public:
    BorrowedUnit(const GlApi& gl, Unit unit);
    BorrowedUnit(const BorrowedUnit&) = delete;
    BorrowedUnit& operator=(const BorrowedUnit&) = delete;
    ~BorrowedUnit();

private:
    const GlApi& gl_;
    GLuint unit_;
    GLuint texture_ = 0;
    GLuint sampler_ = 0;
};

/// Sets what uploads depend on while it lives. Then it gives the game its own settings back, and the texture unit that
/// the renderer takes beside its three.
class BorrowedState {
public:
    explicit BorrowedState(const GlApi& gl);
    BorrowedState(const BorrowedState&) = delete;
    BorrowedState& operator=(const BorrowedState&) = delete;
    ~BorrowedState();

private:
    static constexpr std::size_t most_settings = 7;

    const GlApi& gl_;
    std::size_t settings_;
    std::array<GLint, most_settings> values_{};
    GLuint buffer_;
    BorrowedUnit parts_{gl_, Unit::parts};
};

void clear_colour(const GlApi& gl, Colour colour);
void clear_height(const GlApi& gl);
void enter_pass(const GlApi& gl, const Batch& batch);
void set_blending(const GlApi& gl, BlendStep step);

/// Leaves OpenGL's defaults where a game's next draw or clear would otherwise go wrong.
void end_drawing(const GlApi& gl);

}  // namespace laige
