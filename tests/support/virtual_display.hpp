#pragma once

#include <memory>
#include <string>
#include <vector>

#include "laige/image.hpp"
#include "support/process.hpp"

namespace laige::test {

/// An Xvfb server of its own, with no window manager, on which one window at a time is watched and driven.
class VirtualDisplay {
public:
    explicit VirtualDisplay(const Workspace& workspace, const std::vector<std::string>& server_flags = {});
    ~VirtualDisplay();

    /// The command, set to run on this display.
    std::vector<std::string> command(const std::vector<std::string>& words) const;

    /// Sends real input. The words are xdotool's, separated by spaces.
    void xdotool(const std::string& words) const;

    /// As desktops announce a dense display. It applies to programs started later.
    void set_dpi(int dpi) const;

    /// Waits for a visible window whose title ends so, and gives its id.
    unsigned long find_window(const std::string& title_end);

    std::string title() const;
    Image screenshot() const;

    /// As a window manager's close button does.
    void ask_to_close() const;

private:
    struct Connection;

    const Workspace& workspace_;
    Process server_;
    std::string name_;
    std::unique_ptr<Connection> connection_;
    unsigned long window_ = 0;
};

}  // namespace laige::test
