#include <emscripten.h>

#include "gl/context_life.hpp"

// In quotes, a name is safe from the Closure Compiler.
// clang-format off
EM_JS_DEPS(laige_context_life, "$GL")
EM_JS(int, laige_context_losses, (int if_lost), {
    const context = GLctx;
    if (!context) return 0;
    if (!('laigeLosses' in context)) {
        context['laigeLosses'] = 0;
        context.canvas.addEventListener('webglcontextlost', (event) => {
            event.preventDefault();
            ++context['laigeLosses'];
        });
    }
    return context.isContextLost() ? if_lost : context['laigeLosses'];
})
// clang-format on

namespace laige {

int context_life() {
    return laige_context_losses(context_lost);
}

}  // namespace laige
