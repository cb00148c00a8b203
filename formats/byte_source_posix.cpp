#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "byte_source.hpp"

namespace laige {
namespace {

tl::unexpected<Error> last_failure() {
    return fail(ErrorCode::io, "cannot read the pack: " + std::generic_category().message(errno));
}

class FileSource final : public ByteSource {
public:
    FileSource(int descriptor, std::filesystem::path path) : descriptor_(descriptor), path_(std::move(path)) {}
    FileSource(const FileSource&) = delete;
    FileSource& operator=(const FileSource&) = delete;
    ~FileSource() override { ::close(descriptor_); }

    Result<> measure() {
        if (::fstat(descriptor_, &opened_) != 0) return last_failure();
        if (!S_ISREG(opened_.st_mode)) return fail(ErrorCode::io, "cannot read the pack: it is not a regular file");
        return {};
    }

    std::uint64_t size() const override { return static_cast<std::uint64_t>(opened_.st_size); }

    bool is_stale() const override {
        const auto version = [](const struct stat& file) {
#ifdef __APPLE__
            const timespec written = file.st_mtimespec;
#else
            const timespec written = file.st_mtim;
#endif
            return std::tuple(file.st_dev, file.st_ino, file.st_size, written.tv_sec, written.tv_nsec);
        };
        struct stat now{};
        return ::stat(path_.c_str(), &now) == 0 && version(now) != version(opened_);
    }

    Result<> read(std::uint64_t offset, std::span<std::byte> out) const override {
        while (!out.empty()) {
            const ssize_t count = ::pread(descriptor_, out.data(), out.size(), static_cast<off_t>(offset));
            if (count < 0 && errno == EINTR) continue;
            if (count < 0) return last_failure();
            if (count == 0) return fail(ErrorCode::damaged, "the pack was cut short while it was open");
            offset += static_cast<std::uint64_t>(count);
            out = out.subspan(static_cast<std::size_t>(count));
        }
        return {};
    }

private:
    int descriptor_;
    std::filesystem::path path_;  ///< Absolute, since the game may change its folder.
    struct stat opened_{};
};

}  // namespace

Result<std::unique_ptr<ByteSource>> open_file(const std::filesystem::path& path) {
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return last_failure();
    std::error_code no_folder;
    auto source = std::make_unique<FileSource>(descriptor, std::filesystem::absolute(path, no_folder));
    if (auto measured = source->measure(); !measured) return fail(measured.error());
    return std::unique_ptr<ByteSource>(std::move(source));
}

}  // namespace laige
