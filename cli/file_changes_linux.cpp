#include <array>
#include <cstring>
#include <map>
#include <set>
#include <string>
#include <utility>

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "file_changes.hpp"

namespace laige::cli {
namespace {

namespace fs = std::filesystem;

/// The names that matter in each watched folder, by its watch descriptor.
using WatchedNames = std::map<int, std::set<std::string, std::less<>>>;

/// Follows paths as the kernel does, and watches each folder on the way before it looks inside.
class PathWalker {
public:
    explicit PathWalker(int inotify) : inotify_(inotify) {}

    void watch(const fs::path& path) {
        links_left_ = most_links;
        const fs::path parent = path.parent_path();
        const auto [folder, added] = parents_.try_emplace(parent.native());
        if (added) folder->second = walk(".", parent, 0);
        enter(folder->second, path.filename(), IN_MODIFY | IN_CLOSE_WRITE);
    }

    WatchedNames names() && { return std::move(names_); }

private:
    /// Gives where the path leads, without links. The folder of its last part is also watched for `last_events`.
    fs::path walk(const fs::path& from, const fs::path& path, std::uint32_t last_events) {
        fs::path at = path.is_absolute() ? path.root_path() : from;
        const fs::path parts = path.relative_path();
        for (auto part = parts.begin(); part != parts.end();) {
            const fs::path name = *part++;
            at = enter(at, name, part == parts.end() ? last_events : 0);
        }
        return at;
    }

    fs::path enter(const fs::path& folder, const fs::path& name, std::uint32_t more_events) {
        constexpr std::uint32_t renamings = IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF;
        const fs::path entry = folder / name;
        const auto [known, added] = entered_.try_emplace({entry.native(), more_events}, entry);
        if (!added) return known->second;
        const auto [watch, is_new] = watches_.try_emplace({folder.native(), more_events});
        if (is_new)
            watch->second = ::inotify_add_watch(inotify_, folder.c_str(), renamings | more_events | IN_MASK_ADD);
        if (watch->second >= 0) names_[watch->second].insert(name.native());
        std::error_code no_link;
        const fs::path target = fs::read_symlink(entry, no_link);
        if (!no_link && links_left_-- > 0) known->second = walk(folder, target, more_events);
        return known->second;
    }

    static constexpr int most_links = 40;

    int inotify_;
    int links_left_ = 0;
    WatchedNames names_;
    std::map<std::pair<std::string, std::uint32_t>, fs::path> entered_;
    std::map<std::pair<std::string, std::uint32_t>, int> watches_;
    std::map<std::string, fs::path> parents_;  ///< Where the folders of the watched paths lead.
};

}  // namespace

struct ChangeListener::State {
    /// An event without a name concerns the folder itself.
    bool matters(const inotify_event& event, std::string_view name) const {
        if ((event.mask & IN_Q_OVERFLOW) != 0) return true;
        const auto folder = names.find(event.wd);
        return folder != names.end() && (name.empty() || folder->second.contains(name));
    }

    int inotify = ::inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    WatchedNames names;
};

ChangeListener::ChangeListener() : state_(std::make_unique<State>()) {}

ChangeListener::~ChangeListener() {
    ::close(state_->inotify);
}

void ChangeListener::listen_to(std::span<const fs::path> paths) {
    PathWalker walker(state_->inotify);
    for (const fs::path& path : paths) walker.watch(path);
    for (const auto& [watch, names] : std::exchange(state_->names, std::move(walker).names())) {
        if (!state_->names.contains(watch)) ::inotify_rm_watch(state_->inotify, watch);
    }
}

bool ChangeListener::hear(std::chrono::milliseconds patience) {
    pollfd queue{.fd = state_->inotify, .events = POLLIN, .revents = 0};
    if (::poll(&queue, 1, static_cast<int>(patience.count())) <= 0) return false;
    bool heard = false;
    std::array<char, 4096> events{};
    for (ssize_t size = 0; (size = ::read(state_->inotify, events.data(), events.size())) > 0;) {
        for (const char* next = events.data(); next < events.data() + size;) {
            inotify_event event{};
            std::memcpy(&event, next, sizeof event);
            heard = heard || state_->matters(event, event.len > 0 ? next + sizeof event : "");
            next += sizeof event + event.len;
        }
    }
    return heard;
}

}  // namespace laige::cli
