#include <string>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "hidden_context.hpp"

// Windows and macOS give a context only to a window, so this makes one that is never shown.
namespace laige::cli {
namespace {

class HiddenWindow final : public HiddenContext {
public:
    explicit HiddenWindow(GLFWwindow* window) : window_(window) { glfwMakeContextCurrent(window); }
    HiddenWindow(const HiddenWindow&) = delete;
    HiddenWindow& operator=(const HiddenWindow&) = delete;
    /// GLFW stays, since other windows may be open.
    ~HiddenWindow() override { glfwDestroyWindow(window_); }

private:
    GLFWwindow* window_;
};

GLFWwindow* create_hidden_window(GlApi api) {
    if (glfwInit() == GLFW_FALSE) return nullptr;
    const bool es = api == GlApi::es;
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CLIENT_API, es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, es ? 0 : 3);
    if (!es) {
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    }
    GLFWwindow* window = glfwCreateWindow(1, 1, "laige", nullptr, nullptr);
    glfwDefaultWindowHints();
    return window;
}

}  // namespace

Result<std::unique_ptr<HiddenContext>> HiddenContext::create(GlApi api) {
    if (GLFWwindow* window = create_hidden_window(api)) return std::make_unique<HiddenWindow>(window);
    const char* reason = nullptr;
    glfwGetError(&reason);
    return fail(ErrorCode::unsupported, std::string("no driver gives ") + name_of(api) + " (" +
                                            (reason ? reason : "no reason given") + "); install the GPU's driver");
}

GlLoader Offscreen::loader() {
    return glfwGetProcAddress;
}

}  // namespace laige::cli
