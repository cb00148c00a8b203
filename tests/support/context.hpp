#pragma once

#include "offscreen.hpp"

// The OpenGL context that tests draw in. The environment chooses it:
//   LAIGE_TEST_API=es        OpenGL ES in place of 3.3 core; MESA_GLES_VERSION_OVERRIDE=3.0 holds Mesa to 3.0
//   LIBGL_ALWAYS_SOFTWARE=1  software rendering, even beside a GPU; GALLIUM_DRIVER then names Mesa's driver
namespace laige::test {

cli::GlApi chosen_api();

/// A new current context, any of whose debug messages fails the test. Throws if it is not what the environment chose.
cli::Offscreen strict_context();

/// The process's one such context. Without a driver, tests fail and do not skip.
cli::Offscreen& gpu();

}  // namespace laige::test
