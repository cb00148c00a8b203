#include "viewer/window.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "failure.hpp"

namespace laige::cli {
namespace {

constexpr glm::ivec2 default_size{1280, 800};
constexpr int largest_side = 16384;

[[noreturn]] void give_up(const char* what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const std::string message =
        fmt::format("{} ({}); `laige render` draws to a PNG without one", what, reason ? reason : "no reason given");
    glfwTerminate();
    throw Failure(message);
}

Window& owner_of(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

/// GLFW names keys by their place on a US keyboard, and Ctrl+Z or `+` must follow the label. Digits, which some layouts
/// put under Shift, and labels outside ASCII keep their place.
int key_as_labelled(int key, int scancode) {
    const char* name = glfwGetKeyName(key, scancode);
    if (!name || (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) || key >= GLFW_KEY_KP_0) return key;
    const int label = static_cast<unsigned char>(name[0]);
    if (label == '+') return GLFW_KEY_EQUAL;
    if (label >= 'a' && label <= 'z') return label - 'a' + GLFW_KEY_A;
    // GLFW's codes for punctuation are those of ASCII.
    return label > ' ' && label <= '~' ? label : key;
}

/// Asked at the moment of the event: ImGui's own answer is a frame old, and a quick click can outrun it.
bool over_panel(glm::dvec2 point) {
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return true;
    const ImVec2 at(static_cast<float>(point.x), static_cast<float>(point.y));
    return std::ranges::any_of(ImGui::GetCurrentContext()->Windows, [&](const ImGuiWindow* panel) {
        return (panel->Active || panel->WasActive) && !panel->IsFallbackWindow && panel->Rect().Contains(at);
    });
}

}  // namespace

Window::Window(std::optional<glm::ivec2> size) {
    if (size && std::max(size->x, size->y) > largest_side)
        throw Failure("a window has at most 16384 pixels a side; `laige render` draws larger pictures");
    if (glfwInit() == GLFW_FALSE) give_up("there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 24);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, size ? GLFW_FALSE : GLFW_TRUE);
    const glm::ivec2 wanted = size.value_or(default_size);
    handle_ = glfwCreateWindow(wanted.x, wanted.y, "laige", nullptr, nullptr);
    if (!handle_) give_up("there is no window with OpenGL 3.3");
    if (const glm::ivec2 units = glm::dvec2(wanted) / pixel_ratio(); size && units != wanted)
        glfwSetWindowSize(handle_, units.x, units.y);
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);
    listen();

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // Its callbacks pass each event on to ours.
    ImGui_ImplGlfw_InitForOpenGL(handle_, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    follow_scale();
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

GlLoader Window::loader() {
    return glfwGetProcAddress;
}

void Window::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwGetCursorPos(handle_, &cursor_.x, &cursor_.y);
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner_of(handle).cursor_ = {x, y};
        owner_of(handle).record({.kind = Event::Kind::move});
    });
    glfwSetCursorEnterCallback(
        handle_, [](GLFWwindow* handle, int entered) { owner_of(handle).cursor_left_ = entered == GLFW_FALSE; });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int /*modifiers*/) {
        owner_of(handle).record(
            {.kind = action == GLFW_PRESS ? Event::Kind::press : Event::Kind::release, .code = button});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double /*sideways*/, double wheel) {
        owner_of(handle).record({.kind = Event::Kind::wheel, .wheel = wheel});
    });
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int scancode, int action, int modifiers) {
        if (action == GLFW_RELEASE) return;
        owner_of(handle).record({.kind = Event::Kind::key,
                                 .code = key_as_labelled(key, scancode),
                                 .place = key,
                                 .repeated = action == GLFW_REPEAT,
                                 .control = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0,
                                 .shift = (modifiers & GLFW_MOD_SHIFT) != 0});
    });
    glfwSetWindowCloseCallback(handle_,
                               [](GLFWwindow* handle) { owner_of(handle).record({.kind = Event::Kind::close}); });
}

void Window::follow_scale() {
    const glm::dvec2 scales(content_scale(), pixel_ratio());
    // Between whole scales, the ratio wavers with the rounding of the window's size.
    if (glm::distance(scales, panel_scales_) < 0.02) return;
    panel_scales_ = scales;
    // The next frame makes them again, with the new font.
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    ImGuiIO& io = ImGui::GetIO();
    ImFontConfig font;
    font.SizePixels = std::round(13 * static_cast<float>(scales.x));
    io.Fonts->Clear();
    io.Fonts->AddFontDefault(&font);
    ImGui::GetStyle() = ImGuiStyle();
    ImGui::GetStyle().ScaleAllSizes(static_cast<float>(scales.x / scales.y));
    io.FontGlobalScale = 1 / static_cast<float>(scales.y);
}

void Window::record(Event event) {
    if ((event.kind == Event::Kind::press || event.kind == Event::Kind::wheel) && over_panel(cursor_)) return;
    event.at = cursor_ * pixel_ratio();
    events_.push_back(event);
}

std::vector<Event> Window::wait_for_events(double seconds) {
    if (seconds > 0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    follow_scale();
    return std::exchange(events_, {});
}

void Window::begin_panels() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Window::present() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(handle_);
}

glm::ivec2 Window::framebuffer_size() const {
    glm::ivec2 size{};
    glfwGetFramebufferSize(handle_, &size.x, &size.y);
    return size;
}

double Window::pixel_ratio() const {
    int width = 0;
    glfwGetWindowSize(handle_, &width, nullptr);
    const int pixels = framebuffer_size().x;
    return width > 0 && pixels > 0 ? static_cast<double>(pixels) / width : 1;
}

double Window::content_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return scale;
}

std::optional<glm::dvec2> Window::cursor() const {
    const glm::dvec2 at = cursor_ * pixel_ratio();
    const glm::dvec2 size = framebuffer_size();
    const bool inside = !cursor_left_ && at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y;
    return inside && !over_panel(cursor_) ? std::optional(at) : std::nullopt;
}

bool Window::held(int place) const {
    return place != GLFW_KEY_UNKNOWN && glfwGetKey(handle_, place) == GLFW_PRESS;
}

void Window::set_title(const std::string& title) {
    if (title != std::exchange(title_, title)) glfwSetWindowTitle(handle_, title.c_str());
}

}  // namespace laige::cli
