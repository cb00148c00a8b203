#include "gl_loader.hpp"

#include <cstring>
#include <type_traits>

#include "gl/gl_api.hpp"

#define LAIGE_ES_FUNCTIONS(EACH) LAIGE_GL_FUNCTIONS(EACH) EACH(DepthRangef)

#define LAIGE_GL_DECLARE(name) extern "C" std::remove_pointer_t<decltype(laige::GlApi::name)> gl##name;
LAIGE_ES_FUNCTIONS(LAIGE_GL_DECLARE)

namespace laige::web {

GlFunction load_gl_function(const char* name) {
#define LAIGE_GL_OFFER(function) \
    if (std::strcmp(name, "gl" #function) == 0) return reinterpret_cast<GlFunction>(gl##function);
    LAIGE_ES_FUNCTIONS(LAIGE_GL_OFFER)
    return nullptr;
}

}  // namespace laige::web
