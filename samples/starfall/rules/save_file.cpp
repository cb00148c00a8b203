#include "rules/save_file.hpp"

#include <array>
#include <cerrno>
#include <string>

#include "rules/files.hpp"

// A save is a line that names its version, and the world's edits, which have a checksum of their own.
namespace starfall {
namespace {

constexpr std::size_t largest_save = 1 << 20;
constexpr std::string_view first_line = "starfall 2\n";

tl::unexpected<laige::Error> system_error(std::error_code error) {
    return laige::fail(laige::ErrorCode::io, error.default_error_condition().message());
}

/// Stops once it has `enough` bytes.
laige::Result<std::string> read_file(const std::filesystem::path& path, std::size_t enough = std::string::npos) {
    std::FILE* file = open_to_read(path);
    if (!file) return system_error({errno, std::generic_category()});
    std::string bytes;
    std::array<char, 4096> piece{};
    while (bytes.size() < enough && std::feof(file) == 0 && std::ferror(file) == 0)
        bytes.append(piece.data(), std::fread(piece.data(), 1, piece.size(), file));
    const bool failed = std::ferror(file) != 0;
    std::fclose(file);
    if (failed) return system_error(std::make_error_code(std::errc::io_error));
    return bytes;
}

laige::Result<std::filesystem::path> set_aside(const std::filesystem::path& path) {
    const auto with = [&](const std::string& ending) { return std::filesystem::path(path).concat(ending); };
    std::filesystem::path aside = with(".old");
    std::error_code error;
    for (int number = 2; std::filesystem::exists(aside, error); ++number) aside = with(".old" + std::to_string(number));
    const auto bytes = read_file(path);
    if (!bytes) return laige::fail(bytes.error());
    if (const std::error_code refusal = replace_file(aside, *bytes)) return system_error(refusal);
    return aside;
}

}  // namespace

laige::Result<std::filesystem::path> write_save(const std::filesystem::path& path, std::span<const std::byte> edits) {
    std::error_code ignored;
    const bool is_taken = std::filesystem::exists(path, ignored);
    if (is_taken && !std::filesystem::is_regular_file(path, ignored))
        return laige::fail(laige::ErrorCode::io, "that is not an ordinary file");
    const bool is_ours = read_file(path, first_line.size()).value_or("").starts_with(first_line);
    laige::Result<std::filesystem::path> aside = is_taken && !is_ours ? set_aside(path) : "";
    const std::string bytes = std::string(first_line).append(reinterpret_cast<const char*>(edits.data()), edits.size());
    if (!aside) return aside;
    if (const std::error_code error = replace_file(path, bytes)) return system_error(error);
    return aside;
}

laige::Result<Save> read_save(const std::filesystem::path& path) {
    const auto read = read_file(path, largest_save);
    if (!read) return laige::fail(read.error());
    const std::string& bytes = *read;
    if (auto first = FirstSave::parse(bytes)) return std::move(*first);
    if (!bytes.starts_with(first_line)) return laige::fail(laige::ErrorCode::damaged, "that is not a Starfall save");
    const auto edits = std::as_bytes(std::span(bytes)).subspan(first_line.size());
    return std::vector(edits.begin(), edits.end());
}

}  // namespace starfall
