#include <cstdio>
#include <cstdlib>
#include <exception>

#include <emscripten.h>

#include "laige/main_loop.hpp"
#include "loop/frame_timer.hpp"

// Emscripten passes whatever ends `main` to `quit_`, which would report a trap as a crash.
// clang-format off
EM_JS(void, laige_expect_trap, (), {
    const quit = quit_;
    quit_ = () => { quit_ = quit; };
})
// clang-format on

namespace laige {
namespace {

struct Loop {
    const std::function<bool(double)>* frame;
    FrameTimer timer;
};

/// Gives the status to exit with, or -1 to go on.
int run_frame(Loop& loop) try {
    return (*loop.frame)(loop.timer.lap()) ? -1 : EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return EXIT_FAILURE;
}

void on_refresh(void* loop) {
    const int status = run_frame(*static_cast<Loop*>(loop));
    if (status < 0) return;
    emscripten_cancel_main_loop();
    emscripten_force_exit(status);
}

}  // namespace

void main_loop(const std::function<bool(double)>& frame) {
    Loop loop{&frame, {}};
    emscripten_set_main_loop_arg(on_refresh, &loop, 0, false);
    // Control must go back to the browser with the stack as it is. Emscripten's own way is an exception, which would
    // run the callers' destructors. WebAssembly lets nothing catch a trap, so that runs none.
    laige_expect_trap();
    __builtin_trap();
}

}  // namespace laige
