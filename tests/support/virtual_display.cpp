#include "support/virtual_display.hpp"

#include <iterator>
#include <span>
#include <sstream>

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace laige::test {
namespace {

std::vector<std::string> joined(std::vector<std::string> first, const std::vector<std::string>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace

struct VirtualDisplay::Connection {
    std::unique_ptr<Display, decltype(&XCloseDisplay)> owned;

    Display* get() const { return owned.get(); }
    Window root() const { return XDefaultRootWindow(get()); }

    std::string title_of(Window window) const {
        char* name = nullptr;
        XFetchName(get(), window, &name);
        std::string title = name ? name : "";
        XFree(name);
        return title;
    }

    XWindowAttributes attributes_of(Window window) const {
        XWindowAttributes attributes{};
        XGetWindowAttributes(get(), window, &attributes);
        return attributes;
    }
};

VirtualDisplay::VirtualDisplay(const Workspace& workspace, const std::vector<std::string>& server_flags)
    : workspace_(workspace),
      server_(workspace,
              joined({"Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"}, server_flags)) {
    if (!eventually([&] { return server_.out().ends_with('\n'); })) throw std::runtime_error("Xvfb did not start");
    name_ = ":" + std::to_string(std::stoi(server_.out()));
    connection_ = std::make_unique<Connection>(Connection{{XOpenDisplay(name_.c_str()), XCloseDisplay}});
    if (!connection_->get()) throw std::runtime_error("cannot connect to Xvfb");
    // A window may close or change size between two requests.
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
}

VirtualDisplay::~VirtualDisplay() = default;

std::vector<std::string> VirtualDisplay::command(const std::vector<std::string>& words) const {
    // Mesa's GLX driver leaks, and is unloaded before a suppression could name it.
    return joined({"env", "-u", "WAYLAND_DISPLAY", "DISPLAY=" + name_, "ASAN_OPTIONS=detect_leaks=0"}, words);
}

void VirtualDisplay::xdotool(const std::string& words) const {
    std::istringstream stream("xdotool " + words);
    const Outcome outcome = Process(workspace_, command({std::istream_iterator<std::string>(stream), {}})).wait();
    if (outcome.status != 0) throw std::runtime_error("xdotool failed: " + outcome.err);
}

void VirtualDisplay::set_dpi(int dpi) const {
    const std::string resources = "Xft.dpi: " + std::to_string(dpi) + "\n";
    XChangeProperty(connection_->get(), connection_->root(), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(resources.data()), static_cast<int>(resources.size()));
    XSync(connection_->get(), False);
}

unsigned long VirtualDisplay::find_window(const std::string& title_end) {
    const auto found = [&] {
        Window ignored = 0;
        Window* children = nullptr;
        unsigned count = 0;
        XQueryTree(connection_->get(), connection_->root(), &ignored, &ignored, &children, &count);
        window_ = 0;
        for (const Window child : std::span(children, count)) {
            if (connection_->title_of(child).ends_with(title_end) &&
                connection_->attributes_of(child).map_state == IsViewable)
                window_ = child;
        }
        XFree(children);
        return window_ != 0;
    };
    if (!eventually(found)) throw std::runtime_error("no window appeared");
    return window_;
}

std::string VirtualDisplay::title() const {
    return connection_->title_of(window_);
}

Image VirtualDisplay::screenshot() const {
    const XWindowAttributes window = connection_->attributes_of(window_);
    XImage* shot = XGetImage(connection_->get(), window_, 0, 0, window.width, window.height, AllPlanes, ZPixmap);
    if (!shot) return {};
    Image image({window.width, window.height}, {});
    for (int y = 0; y < window.height; ++y) {
        for (int x = 0; x < window.width; ++x) {
            const auto level = [pixel = XGetPixel(shot, x, y)](int shift) {
                return static_cast<std::uint8_t>(pixel >> shift);
            };
            image[{x, y}] = {level(16), level(8), level(0), 255};
        }
    }
    XDestroyImage(shot);
    return image;
}

void VirtualDisplay::ask_to_close() const {
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = window_;
    event.xclient.message_type = XInternAtom(connection_->get(), "WM_PROTOCOLS", False);
    event.xclient.format = 32;
    event.xclient.data.l[0] = static_cast<long>(XInternAtom(connection_->get(), "WM_DELETE_WINDOW", False));
    XSendEvent(connection_->get(), window_, False, NoEventMask, &event);
    XSync(connection_->get(), False);
}

}  // namespace laige::test
