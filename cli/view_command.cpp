#include <algorithm>

#include <GLFW/glfw3.h>

#include "commands.hpp"
#include "failure.hpp"
#include "viewer/error_panel.hpp"
#include "viewer/heap.hpp"
#include "viewer/reloader.hpp"
#include "viewer/viewer.hpp"

namespace laige::cli {
namespace {

bool asks_to_close(const Event& event) {
    return event.kind == Event::Kind::close ||
           (event.kind == Event::Kind::key && event.control && event.code == GLFW_KEY_Q);
}

/// Shows nothing but errors until the scene first loads.
Exhibit wait_for_exhibit(Window& window, Reloader& reloader, const ViewFlags& flags) {
    constexpr double seconds_between_looks = 0.05;
    for (Exhibit exhibit;;) {
        exhibit.stage = reloader.poll(0, exhibit.renderer);
        if (exhibit.stage) return exhibit;
        window.set_title(printable(flags.input.stem().string()) + " - laige");
        Window::begin_panels();
        show_blank();
        show_errors(reloader.errors(), "");
        window.present();
        if (std::ranges::any_of(window.wait_for_events(seconds_between_looks), asks_to_close))
            throw Failure("the window was closed before the scene could be shown");
    }
}

}  // namespace

void run_view(const ViewFlags& flags) {
    return_large_blocks_at_once();
    Reloader reloader(flags);
    Window window(flags.size);
    Viewer(window, reloader, wait_for_exhibit(window, reloader, flags), flags).run();
}

}  // namespace laige::cli
