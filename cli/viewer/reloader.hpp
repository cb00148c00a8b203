#pragma once

#include <cstdint>
#include <exception>
#include <future>
#include <memory>
#include <string>

#include "laige/renderer.hpp"
#include "source_watch.hpp"
#include "stage.hpp"

namespace laige::cli {

/// A scene and what draws it. Both are empty until it has first loaded.
struct Exhibit {
    std::unique_ptr<Stage> stage;
    std::unique_ptr<Renderer> renderer;
};

/// Loads what the view flags name, and again whenever its files change. It bakes on another thread, so that the window
/// goes on answering. Errors go to standard error too.
class Reloader {
public:
    /// Loads for the first time. It throws what saving a source cannot mend, such as a missing input or a bad pack.
    explicit Reloader(const ViewFlags& flags);

    /// A new stage for editing, if one is ready; its world is at the `tick` of this call or an earlier one. Needs the
    /// window. `renderer` is made or changed to draw it, and otherwise stays as it is.
    std::unique_ptr<Stage> poll(std::int64_t tick, std::unique_ptr<Renderer>& renderer);

    /// Why the last load failed, in whole lines; empty if it did not.
    const std::string& errors() const { return errors_; }

private:
    std::unique_ptr<Stage> load(std::uint32_t tick);
    void report(const std::exception& error);

    ViewFlags flags_;
    SourceWatch watch_;
    std::string errors_;
    std::unique_ptr<Stage> ready_;
    std::future<std::unique_ptr<Stage>> loading_;  ///< While it is valid, its thread has the watch.
};

}  // namespace laige::cli
