#include "source_watch.hpp"

#include <algorithm>
#include <utility>

namespace laige::cli {

using namespace std::chrono_literals;

void SourceWatch::begin_reading() {
    // Files are dated by a clock that lags a little.
    began_ = std::chrono::system_clock::now() - 20ms;
    earlier_ = std::exchange(files_, {});
    for (auto& [name, file] : earlier_) file.read = file.seen = version_of(file.path);
    searches_.clear();
    stirring_ = must_listen_anew_ = true;
}

void SourceWatch::add(std::span<const std::filesystem::path> paths) {
    constexpr FileVersion unknown{.size = -1};
    for (const std::filesystem::path& path : paths) {
        if (auto known = earlier_.extract(path.native())) {
            files_.insert(std::move(known));
        } else if (!files_.contains(path.native())) {
            // It was not looked at beforehand. If it is that new, it may have changed since it was read.
            const FileVersion version = version_of(path);
            files_.emplace(path.native(),
                           File{path, version.changed < began_.time_since_epoch() ? version : unknown, version});
        }
    }
}

void SourceWatch::add(const PossibleSources& possible) {
    add(possible.files);
    for (const FileSearch& search : possible.searches) {
        if (std::ranges::find(searches_, search, &Search::search) == searches_.end()) searches_.push_back({search});
    }
}

SourceWatch::Clock::time_point SourceWatch::next_look() const {
    if (stirring_) return last_look_ + 100ms;
    // A look takes some microseconds a file, so this comes to about a thousandth of a core.
    return last_look_ + std::max<Clock::duration>(1s, 3ms * std::ssize(files_));
}

/// A new find is watched from then on, as a file that was missing when it was read.
void SourceWatch::search_again() {
    // The coarsest file systems date two changes alike if they are less than this apart.
    const auto settled = (std::chrono::system_clock::now() - 2s).time_since_epoch();
    for (auto& [search, searched] : searches_) {
        const FileVersion folder = version_of(search.folder);
        if (folder == searched) continue;
        searched = folder.changed < settled ? std::optional(folder) : std::nullopt;
        for (const std::filesystem::path& found : search.find()) {
            if (files_.emplace(found.native(), File{found, {}, {}}).second) stirring_ = true;
        }
    }
    next_search_ = Clock::now() + 1s;
}

void SourceWatch::listen() {
    std::vector<std::filesystem::path> paths;
    paths.reserve(files_.size());
    for (const auto& [name, file] : files_) paths.push_back(file.path);
    listener_.listen_to(paths);
}

/// Whether a file differs from what was read.
bool SourceWatch::look() {
    stirring_ = false;
    bool changed = false;
    for (auto& [name, file] : files_) {
        const FileVersion before = std::exchange(file.seen, version_of(file.path));
        stirring_ = stirring_ || file.seen != before;
        changed = changed || file.seen != file.read;
    }
    last_look_ = Clock::now();
    return changed;
}

bool SourceWatch::poll() {
    stirring_ = listener_.hear() || stirring_;
    if (Clock::now() >= next_search_) search_again();
    if (Clock::now() < next_look()) return false;
    const bool may_have_moved = stirring_ && !must_listen_anew_;
    if (std::exchange(must_listen_anew_, false)) listen();
    const bool changed = look();
    // Listening costs more than looking, so it waits for the next reading unless there will be none.
    if (may_have_moved && !changed) stirring_ = must_listen_anew_ = true;
    return changed && !stirring_;
}

void SourceWatch::wait() {
    while (!poll()) {
        const Clock::time_point until = searches_.empty() ? next_look() : std::min(next_look(), next_search_);
        const auto patience = std::max(until - Clock::now(), Clock::duration::zero());
        stirring_ = listener_.hear(std::chrono::ceil<std::chrono::milliseconds>(patience)) || stirring_;
    }
}

}  // namespace laige::cli
