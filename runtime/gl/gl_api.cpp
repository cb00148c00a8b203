#include "gl/gl_api.hpp"

#include <string_view>

namespace laige {

Result<GlApi> GlApi::load(Load load, void* loader) {
    GlApi gl;
    bool complete = loader != nullptr;
    const auto find = [&]<class Function>(Function& function, const char* name) {
        function = complete ? reinterpret_cast<Function>(load(loader, name)) : nullptr;
        complete = function != nullptr;
    };
    find(gl.GetString, "glGetString");
    const auto* text = complete ? reinterpret_cast<const char*>(gl.GetString(GL_VERSION)) : nullptr;
    if (!text) return fail(ErrorCode::unsupported, "no OpenGL context is current");

    constexpr std::string_view es_prefix = "OpenGL ES ";
    const std::string_view version = text;
    gl.is_es = version.starts_with(es_prefix);
    complete = gl.is_es ? version.substr(es_prefix.size()) >= "3.0" : version >= "3.3" && version < ":";
#define LAIGE_GL_FIND(name) find(gl.name, "gl" #name);
    LAIGE_GL_FUNCTIONS(LAIGE_GL_FIND)
#undef LAIGE_GL_FIND
    if (gl.is_es) {
        find(gl.DepthRangef, "glDepthRangef");
    } else {
        find(gl.DepthRange, "glDepthRange");
        find(gl.PolygonMode, "glPolygonMode");
    }
    if (!complete)
        return fail(ErrorCode::unsupported, "the current context is older than OpenGL 3.3 and OpenGL ES 3.0");
    gl.measure();
    return gl;
}

}  // namespace laige
