#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "hidden_context.hpp"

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

class EglContext final : public HiddenContext {
public:
    EglContext(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    ~EglContext() override {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

private:
    EGLDisplay display_;
    EGLContext context_;
};

}  // namespace

Result<std::unique_ptr<HiddenContext>> HiddenContext::create(GlApi api) {
    for (EGLDisplay display : candidate_displays()) {
        if (EGLContext context = make_current(display, api); context != EGL_NO_CONTEXT)
            return std::make_unique<EglContext>(display, context);
    }
    return fail(ErrorCode::unsupported, std::string("no EGL driver gives ") + name_of(api) +
                                            "; Mesa's works without a GPU (Debian: libegl-mesa0, libgl1-mesa-dri)");
}

GlLoader Offscreen::loader() {
    return eglGetProcAddress;
}

}  // namespace laige::cli
