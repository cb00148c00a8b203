#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>

#include "offscreen.hpp"

namespace laige::cli {
namespace {

bool software_is_forced() {
    const char* value = std::getenv("LIBGL_ALWAYS_SOFTWARE");
    constexpr std::array<std::string_view, 4> yes{"1", "true", "y", "yes"};
    return value != nullptr && std::ranges::find(yes, value) != yes.end();
}

bool is_software(EGLDeviceEXT device) {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    const char* extensions = query ? query(device, EGL_EXTENSIONS) : nullptr;
    return extensions != nullptr &&
           std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos;
}

/// GPUs first, then Mesa's software renderer. A display that names a GPU ignores `LIBGL_ALWAYS_SOFTWARE`, so the choice
/// is made here.
std::vector<EGLDisplay> candidate_displays() {
    std::vector<EGLDisplay> displays;
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT")))
        query(static_cast<EGLint>(devices.size()), devices.data(), &count);
    for (EGLDeviceEXT device : std::span(devices).first(static_cast<std::size_t>(count))) {
        if (!software_is_forced() || is_software(device))
            displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    }
    displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

EGLContext make_current(EGLDisplay display, GlApi api) {
    const bool es = api == GlApi::es;
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
        eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_FALSE)
        return EGL_NO_CONTEXT;
    std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3};
    if (!es) {
        attributes.push_back(EGL_CONTEXT_OPENGL_PROFILE_MASK);
        attributes.push_back(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    }
    attributes.push_back(EGL_NONE);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE)
        return context;
    eglTerminate(display);
    return EGL_NO_CONTEXT;
}

}  // namespace

struct Offscreen::State {
    State(EGLDisplay owner, EGLContext current) : display(owner), context(current) {
        gladLoadGLContext(&gl, eglGetProcAddress);
        gl.GenFramebuffers(1, &framebuffer);
        gl.GenRenderbuffers(1, &colour);
        gl.GenRenderbuffers(1, &depth);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
    }

    void attach(GLenum attachment, GLuint renderbuffer, GLenum format, glm::ivec2 size) const {
        gl.BindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        gl.RenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    }

    EGLDisplay display;
    EGLContext context;
    GladGLContext gl{};
    GLuint framebuffer = 0;
    GLuint colour = 0;
    GLuint depth = 0;
};

Result<Offscreen> Offscreen::create(GlApi api) {
    for (EGLDisplay display : candidate_displays()) {
        if (EGLContext context = make_current(display, api); context != EGL_NO_CONTEXT)
            return Offscreen(std::make_unique<State>(display, context));
    }
    const std::string wanted = api == GlApi::es ? "OpenGL ES 3.0" : "OpenGL 3.3";
    return fail(ErrorCode::unsupported, "no EGL driver gives " + wanted +
                                            "; Mesa's works without a GPU (Debian: libegl-mesa0, libgl1-mesa-dri)");
}

Offscreen::Offscreen(std::unique_ptr<State> state) : state_(std::move(state)) {}
Offscreen::Offscreen(Offscreen&& other) noexcept = default;
Offscreen::~Offscreen() = default;

GlLoader Offscreen::loader() {
    return eglGetProcAddress;
}

int Offscreen::largest_side() const {
    GLint side = 0;
    state_->gl.GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &side);
    return side;
}

Result<> Offscreen::resize(glm::ivec2 size, bool with_depth) {
    const GladGLContext& gl = state_->gl;
    gl.BindFramebuffer(GL_FRAMEBUFFER, state_->framebuffer);
    state_->attach(GL_COLOR_ATTACHMENT0, state_->colour, GL_RGBA8, size);
    if (with_depth) {
        state_->attach(GL_DEPTH_ATTACHMENT, state_->depth, GL_DEPTH_COMPONENT24, size);
    } else {
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
    }
    if (gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return fail(ErrorCode::unsupported, "the driver cannot make a framebuffer of that size");
    return {};
}

Image Offscreen::read(glm::ivec2 size) const {
    Image image(size, transparent);
    state_->gl.ReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    for (int y = 0; y < size.y / 2; ++y)
        std::swap_ranges(&image[{0, y}], &image[{0, y}] + size.x, &image[{0, size.y - 1 - y}]);
    return image;
}

}  // namespace laige::cli
