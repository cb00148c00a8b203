#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <span>

// What watching asks of the operating system.
namespace laige::cli {

/// Hears of changes to files, and to the folders and symbolic links that lead to them. It misses those that the system
/// does not report: from another machine, through another hard link, or past the system's limit on watches.
class ChangeListener {
public:
    ChangeListener();
    ~ChangeListener();

    /// In place of the earlier paths. They need not exist. Call it again after each change, which may have moved them.
    void listen_to(std::span<const std::filesystem::path> paths);

    /// Whether a path may have changed since the last call. Waits for `patience` at most, and may give up sooner.
    bool hear(std::chrono::milliseconds patience = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace laige::cli
