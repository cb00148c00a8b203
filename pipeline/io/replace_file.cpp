#include <fmt/format.h>

#include "io/destination.hpp"
#include "io/temporary_file.hpp"
#include "laige/diagnostics.hpp"
#include "laige/files.hpp"

namespace laige {
namespace {

namespace fs = std::filesystem;

std::error_code write_and_rename(const fs::path& path, std::span<const std::byte> bytes) {
    std::error_code missing;
    const bool replaces = fs::exists(path, missing);
    std::error_code error;
    TemporaryFile file(path.parent_path(), replaces, error);
    if (!error) error = file.write(bytes);
    if (!error) error = file.prepare_to_replace(path);
    return error ? error : file.rename_to(path);
}

std::error_code replace(const fs::path& target, std::span<const std::byte> bytes) {
    std::error_code error;
    if (fs::is_directory(target, error) || !target.has_filename())
        return std::make_error_code(std::errc::is_a_directory);
    if (is_special(target)) return write_through(target, bytes);
    fs::create_directories(target.parent_path(), error);
    return error ? error : write_and_rename(target, bytes);
}

tl::unexpected<Error> cannot_write(const fs::path& path, std::error_code why) {
    return fail(ErrorCode::io, fmt::format("cannot write {}: {}", quote(path.string()), why.message()));
}

}  // namespace

Result<fs::path> destination_of(const fs::path& path) {
    std::error_code error;
    fs::path target = resolved(path, error);
    if (error) return cannot_write(path, error);
    return target;
}

Result<> replace_file(const fs::path& path, std::span<const std::byte> bytes) {
    const auto target = destination_of(path);
    if (!target) return fail(target.error());
    if (const std::error_code error = replace(*target, bytes)) return cannot_write(path, error);
    return {};
}

}  // namespace laige
