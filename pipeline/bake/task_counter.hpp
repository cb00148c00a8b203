#pragma once

#include "laige/bake.hpp"

namespace laige {

/// Counts the pieces of one task for a listener, which may be empty.
class TaskCounter {
public:
    TaskCounter(const ProgressListener& listener, std::string_view task, std::size_t total)
        : listener_(listener), progress_{task, 0, total} {}

    /// Announces the work on that many more pieces.
    void begin(std::size_t pieces = 1) {
        if (listener_) listener_(progress_);
        progress_.done += pieces;
    }

private:
    const ProgressListener& listener_;
    BakeProgress progress_;
};

}  // namespace laige
