#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "laige/renderer.hpp"

struct GLFWwindow;

namespace laige::cli {

/// Input that the panels did not take, in the order it came. Positions are framebuffer pixels.
struct Event {
    enum class Kind : std::uint8_t { move, press, release, wheel, key, close };

    Kind kind = Kind::move;
    glm::dvec2 at{};
    int code = 0;           ///< GLFW's mouse button or key. A key is the one with that label on the user's keyboard.
    int place = 0;          ///< The key in the same place on a US keyboard.
    bool repeated = false;  ///< The key is being held down.
    bool control = false;
    bool shift = false;
    double wheel = 0;
};

/// A GLFW window with an OpenGL 3.3 context and Dear ImGui. There is one at a time.
class Window {
public:
    /// `size` is in framebuffer pixels. Throws a `Failure` that points to `render` if no window can be had.
    explicit Window(std::optional<glm::ivec2> size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    static GlLoader loader();

    /// Waits for input, for `seconds` at most.
    std::vector<Event> wait_for_events(double seconds);

    /// Panels are described between these two calls, and drawn over the scene by the second.
    static void begin_panels();
    void present();

    glm::ivec2 framebuffer_size() const;

    /// Framebuffer pixels in one of the window system's units, which panels use.
    double pixel_ratio() const;

    /// How much larger the display wants things drawn.
    double content_scale() const;

    /// None while it is outside the window or over a panel.
    std::optional<glm::dvec2> cursor() const;

    bool held(int place) const;
    void set_title(const std::string& title);

private:
    void listen();

    /// Sizes the panels and their font for the display, which changes as the window moves between monitors.
    void follow_scale();
    void record(Event event);

    GLFWwindow* handle_ = nullptr;
    std::vector<Event> events_;
    glm::dvec2 cursor_{-1, -1};
    bool cursor_left_ = false;
    glm::dvec2 panel_scales_{};  ///< The content scale and the pixel ratio that the panels are sized for.
    std::string title_;
};

}  // namespace laige::cli
