#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "laige/draw_list.hpp"
#include "laige/error.hpp"
#include "laige/pack.hpp"

namespace laige {

/// `glfwGetProcAddress` and `eglGetProcAddress` have this type.
using GlFunction = void (*)();
using GlLoader = GlFunction (*)(const char* name);

/// SDL2's `SDL_GL_GetProcAddress` has this one.
using GlAddressLoader = void* (*)(const char* name);

struct DrawOptions {
    bool clear = true;                   ///< Whether to fill the viewport with the background first.
    std::optional<Colour> background{};  ///< In place of the scene's.
    glm::ivec2 origin{};                 ///< The viewport's bottom-left corner in the framebuffer.
};

struct RenderStats {
    std::uint64_t draw_calls = 0;
    std::uint64_t instances = 0;  ///< Solid ones count twice where they also write height, and so may multiplied ones.
    std::uint64_t texture_binds = 0;
    std::uint64_t state_changes = 0;  ///< Changes of pass, blend or shader.
    std::uint64_t bytes_uploaded = 0;
};

/// Draws a pack's frames with OpenGL 3.3 core or OpenGL ES 3.0. One serves all of the pack's scenes and worlds.
/// Its context must be current in every call. If that is lost, assign it a new renderer once the new context is
/// current: the old one then deletes nothing. In a browser it draws nothing meanwhile, and recovers by itself.
class Renderer {
public:
    /// Uploads the atlas. A material that does not compile is an error with its name and the driver's message.
    [[nodiscard]] static Result<Renderer> create(const Pack& pack, GlLoader loader);
    [[nodiscard]] static Result<Renderer> create(const Pack& pack, GlAddressLoader loader);
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Changes to another pack, such as a new bake of the same scenes, and uploads only the atlas pages that differ.
    /// From then on it draws that pack's worlds alone. After a failure it goes on drawing the old pack's.
    [[nodiscard]] Result<> reload(const Pack& pack);

    /// Draws premultiplied colour into the bound framebuffer, or passes on the error of a failed `Frame::build`.
    /// Raised ground needs 24 depth bits there; without them the call fails and draws nothing.
    Result<RenderStats> draw(const Result<DrawList>& list, const DrawOptions& options = {});

    /// The sum over all frames drawn.
    const RenderStats& totals() const;

    /// The atlas pages that `create` and every `reload` have uploaded.
    std::uint64_t pages_uploaded() const;

private:
    struct State;

    static Result<Renderer> create(const Pack& pack, GlFunction (*load)(void* loader, const char* name), void* loader);
    explicit Renderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace laige
