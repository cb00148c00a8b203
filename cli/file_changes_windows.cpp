#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <set>
#include <string>

#include "file_changes.hpp"
#include "internal/file_windows.hpp"

namespace laige::cli {
namespace {

namespace fs = std::filesystem;

/// Windows ignores case when it compares names.
std::wstring in_capitals(std::wstring name) {
    ::CharUpperBuffW(name.data(), static_cast<DWORD>(name.size()));
    return name;
}

/// Has Windows report changes to a folder's entries to a completion port, with this object as their key.
class WatchedFolder {
public:
    WatchedFolder(const fs::path& path, HANDLE port)
        : folder_(windows::open(path, FILE_LIST_DIRECTORY, windows::share_all, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED)) {
        request_.hEvent = finished_.get();
        if (folder_ && ::CreateIoCompletionPort(folder_.get(), port, reinterpret_cast<ULONG_PTR>(this), 0) != nullptr)
            ask();
    }
    WatchedFolder(const WatchedFolder&) = delete;
    WatchedFolder& operator=(const WatchedFolder&) = delete;
    ~WatchedFolder() {
        if (!asking_) return;
        // Until the request has ended, Windows may write to the buffer.
        ::CancelIoEx(folder_.get(), &request_);
        DWORD bytes = 0;
        ::GetOverlappedResult(folder_.get(), &request_, &bytes, TRUE);
    }

    /// False if it had the name already.
    bool add(const fs::path& name) { return names_.insert(in_capitals(name)).second; }

    /// Whether the report matters. An empty one means that too much happened, or that the folder has gone.
    bool take_report(DWORD bytes, bool succeeded) {
        bool matters = bytes == 0;
        for (DWORD at = 0; at < bytes && !matters;) {
            const auto* change = reinterpret_cast<const FILE_NOTIFY_INFORMATION*>(&report_[at]);
            matters = names_.contains(in_capitals({change->FileName, change->FileNameLength / sizeof(wchar_t)}));
            at = change->NextEntryOffset == 0 ? bytes : at + change->NextEntryOffset;
        }
        asking_ = false;
        if (succeeded) ask();
        return matters;
    }

private:
    void ask() {
        constexpr DWORD changes = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_SIZE |
                                  FILE_NOTIFY_CHANGE_ATTRIBUTES | FILE_NOTIFY_CHANGE_LAST_WRITE;
        asking_ = ::ReadDirectoryChangesW(folder_.get(), report_.data(), sizeof report_, FALSE, changes, nullptr,
                                          &request_, nullptr) != 0;
    }

    windows::Handle folder_;
    windows::Handle finished_{::CreateEventW(nullptr, TRUE, FALSE, nullptr)};
    std::set<std::wstring> names_;
    OVERLAPPED request_{};
    bool asking_ = false;
    alignas(DWORD) std::array<std::byte, 4096> report_{};
};

}  // namespace

struct ChangeListener::State {
    windows::Handle port{::CreateIoCompletionPort(INVALID_HANDLE_VALUE, nullptr, 0, 0)};
    std::map<fs::path, WatchedFolder> folders;
};

ChangeListener::ChangeListener() : state_(std::make_unique<State>()) {}

ChangeListener::~ChangeListener() = default;

void ChangeListener::listen_to(std::span<const fs::path> paths) {
    // A folder of the same name may be another by now, so all are opened anew.
    state_ = std::make_unique<State>();
    for (const fs::path& path : paths) {
        for (fs::path entry = windows::full_path(path); entry.has_relative_path(); entry = entry.parent_path()) {
            const fs::path folder = entry.parent_path();
            if (!state_->folders.try_emplace(folder, folder, state_->port.get()).first->second.add(entry.filename()))
                break;
        }
    }
}

bool ChangeListener::hear(std::chrono::milliseconds patience) {
    bool heard = false;
    for (auto wait = static_cast<DWORD>(patience.count());; wait = 0) {
        DWORD bytes = 0;
        ULONG_PTR key = 0;
        OVERLAPPED* request = nullptr;
        const bool succeeded = ::GetQueuedCompletionStatus(state_->port.get(), &bytes, &key, &request, wait) != 0;
        if (!request) return heard;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the port keeps its keys as numbers
        heard = reinterpret_cast<WatchedFolder*>(key)->take_report(bytes, succeeded) || heard;
    }
}

}  // namespace laige::cli
