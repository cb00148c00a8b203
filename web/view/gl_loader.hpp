#pragma once

#include "laige/renderer.hpp"

namespace laige::web {

/// Knows only the renderer's functions. Emscripten's own loader would have all of WebGL downloaded.
GlFunction load_gl_function(const char* name);

}  // namespace laige::web
