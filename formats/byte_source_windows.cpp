#include <algorithm>
#include <tuple>
#include <utility>

#include "byte_source.hpp"
#include "internal/file_windows.hpp"

namespace laige {
namespace {

tl::unexpected<Error> last_failure() {
    // The C library's words, since Windows's own are not in UTF-8.
    return fail(ErrorCode::io, "cannot read the pack: " + windows::last_error().default_error_condition().message());
}

class FileSource final : public ByteSource {
public:
    FileSource(windows::Handle file, std::filesystem::path path, const windows::FileFacts& opened)
        : file_(std::move(file)), path_(std::move(path)), opened_(opened) {}

    std::uint64_t size() const override { return opened_.size; }

    bool is_stale() const override {
        const auto version = [](const windows::FileFacts& file) {
            return std::tuple(file.volume, file.index, file.size, file.written);
        };
        const auto now = windows::facts_at(path_);
        return now && version(*now) != version(opened_);
    }

    Result<> read(std::uint64_t offset, std::span<std::byte> out) const override {
        while (!out.empty()) {
            OVERLAPPED place{};
            place.Offset = static_cast<DWORD>(offset);
            place.OffsetHigh = static_cast<DWORD>(offset >> 32);
            const auto wanted = static_cast<DWORD>(std::min<std::size_t>(out.size(), 1 << 30));
            DWORD count = 0;
            if (::ReadFile(file_.get(), out.data(), wanted, &count, &place) == 0 &&
                ::GetLastError() != ERROR_HANDLE_EOF)
                return last_failure();
            if (count == 0) return fail(ErrorCode::damaged, "the pack was cut short while it was open");
            offset += count;
            out = out.subspan(count);
        }
        return {};
    }

private:
    windows::Handle file_;
    std::filesystem::path path_;  ///< Absolute, since the game may change its folder.
    windows::FileFacts opened_;
};

}  // namespace

Result<std::unique_ptr<ByteSource>> open_file(const std::filesystem::path& path) {
    windows::Handle file = windows::open(path, GENERIC_READ);
    if (!file) return last_failure();
    const auto facts = windows::facts_of(file);
    if (!facts || (facts->attributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
        return fail(ErrorCode::io, "cannot read the pack: it is not a regular file");
    return std::unique_ptr<ByteSource>(std::make_unique<FileSource>(std::move(file), windows::full_path(path), *facts));
}

}  // namespace laige
