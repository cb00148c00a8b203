#include "gl/gl_api.hpp"

#include <string_view>

namespace laige {

Result<GlApi> GlApi::load(Load load, void* loader) {
    GlApi gl;
    bool complete = loader != nullptr;
    const auto find = [&](const char* name) {
        const auto function = complete ? load(loader, name) : nullptr;
        complete = function != nullptr;
        return function;
    };
#define LAIGE_GL_FIND(name) gl.name = reinterpret_cast<decltype(gl.name)>(find("gl" #name));
    LAIGE_GL_FIND(GetString)
    const auto* text = complete ? reinterpret_cast<const char*>(gl.GetString(GL_VERSION)) : nullptr;
    if (!text) return fail(ErrorCode::unsupported, "no OpenGL context is current");

    constexpr std::string_view es_prefix = "OpenGL ES ";
    const std::string_view version = text;
    gl.is_es = version.starts_with(es_prefix);
    complete = gl.is_es ? version.substr(es_prefix.size()) >= "3.0" : version >= "3.3" && version < ":";
    LAIGE_GL_FUNCTIONS(LAIGE_GL_FIND)
    if (gl.is_es) {
        LAIGE_GL_FIND(DepthRangef)
    } else {
        LAIGE_GL_FIND(DepthRange)
        LAIGE_GL_FIND(PolygonMode)
    }
#undef LAIGE_GL_FIND
    if (!complete)
        return fail(ErrorCode::unsupported, "the current context is older than OpenGL 3.3 and OpenGL ES 3.0");
    gl.measure();
    return gl;
}

}  // namespace laige
