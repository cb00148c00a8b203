#include "support/context.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/gl.hpp"
#include "support/workspace.hpp"

namespace laige::test {
namespace {

std::string environment_value(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// Mesa falls back on another driver in silence, and the tests would then prove nothing.
void require_chosen_driver() {
    const std::string version = reinterpret_cast<const char*>(LAIGE_GL(glGetString)(GL_VERSION));
    const std::string renderer = reinterpret_cast<const char*>(LAIGE_GL(glGetString)(GL_RENDERER));
    const auto require = [&](bool met, const std::string& wanted) {
        if (!met) throw std::runtime_error(fmt::format("wanted {}, but got {} on {}", wanted, version, renderer));
    };
    const std::string es = "OpenGL ES " + environment_value("MESA_GLES_VERSION_OVERRIDE");
    if (chosen_api() == cli::GlApi::es) {
        require(version.starts_with(es), es);
    } else {
        require(!version.starts_with("OpenGL ES"), "desktop OpenGL");
    }
    const std::string driver = environment_value("GALLIUM_DRIVER");
    require(renderer.starts_with(driver), driver);
    // Zink names the Vulkan device after itself, and lavapipe calls itself llvmpipe.
    const bool software = renderer.find("llvmpipe") != std::string::npos || renderer.starts_with("softpipe");
    require(software || environment_value("LIBGL_ALWAYS_SOFTWARE") != "1", "software rendering");
}

void fail_on_message(GLenum source, GLenum /*type*/, GLuint /*id*/, GLenum severity, GLsizei /*length*/,
                     const GLchar* text, const void* /*context*/) {
    // The compiler's messages reach the tests as the renderer's errors.
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION && source != GL_DEBUG_SOURCE_SHADER_COMPILER)
        ADD_FAILURE() << "OpenGL: " << text;
}

/// On OpenGL ES, the functions of KHR_debug have a suffix.
template <class Function>
Function debug_function(const std::string& name) {
    const std::string suffix = chosen_api() == cli::GlApi::es ? "KHR" : "";
    return reinterpret_cast<Function>(cli::Offscreen::loader()((name + suffix).c_str()));
}

}  // namespace

cli::GlApi chosen_api() {
    const std::string name = environment_value("LAIGE_TEST_API");
    if (name == "es") return cli::GlApi::es;
    if (name.empty() || name == "core") return cli::GlApi::core;
    throw std::runtime_error("LAIGE_TEST_API must be core or es, not " + name);
}

cli::Offscreen strict_context() {
    cli::Offscreen context = must(cli::Offscreen::create(chosen_api()));
    require_chosen_driver();
    debug_function<PFNGLDEBUGMESSAGECALLBACKPROC>("glDebugMessageCallback")(fail_on_message, nullptr);
    const auto control = debug_function<PFNGLDEBUGMESSAGECONTROLPROC>("glDebugMessageControl");
    control(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    // These tell of a driver's own affairs, such as where it keeps a buffer.
    control(GL_DONT_CARE, GL_DEBUG_TYPE_PERFORMANCE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
    for (const GLenum capability : {GL_DEBUG_OUTPUT, GL_DEBUG_OUTPUT_SYNCHRONOUS}) LAIGE_GL(glEnable)(capability);
    return context;
}

cli::Offscreen& gpu() {
    static cli::Offscreen context = strict_context();
    return context;
}

}  // namespace laige::test
