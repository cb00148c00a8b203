#include "gl_loader.hpp"

#include <array>
#include <cstring>
#include <type_traits>

#include "gl/gl_api.hpp"

#define LAIGE_ES_FUNCTIONS(EACH) LAIGE_GL_FUNCTIONS(EACH) EACH(DepthRangef)

#define LAIGE_GL_DECLARE(name) extern "C" std::remove_pointer_t<decltype(laige::GlApi::name)> gl##name;
LAIGE_ES_FUNCTIONS(LAIGE_GL_DECLARE)

namespace laige::web {

GlFunction load_gl_function(const char* name) {
    struct Offer {
        const char* name;
        GlFunction function;
    };
#define LAIGE_GL_OFFER(function) Offer{"gl" #function, reinterpret_cast<GlFunction>(gl##function)},
    static const std::array offers{LAIGE_ES_FUNCTIONS(LAIGE_GL_OFFER)};
    for (const Offer& offer : offers) {
        if (std::strcmp(name, offer.name) == 0) return offer.function;
    }
    return nullptr;
}

}  // namespace laige::web
