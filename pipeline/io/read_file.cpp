#include <algorithm>
#include <cerrno>
#include <fstream>
#include <vector>

#include <fmt/format.h>

#include "laige/diagnostics.hpp"
#include "laige/files.hpp"

namespace laige {
namespace {

namespace fs = std::filesystem;

std::string nearest_entry(const fs::path& folder, const std::string& name) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; entry != end; entry.increment(error))
        names.push_back(entry->path().filename().string());
    std::ranges::sort(names);
    return std::string(nearest(name, std::vector<std::string_view>(names.begin(), names.end())));
}

/// An existing path that differs by misspellings or by case, with the same separators, or empty.
std::string nearest_path(const fs::path& path) {
    fs::path found = path.root_path();
    std::string text = path.string();
    std::size_t at = found.string().size();
    for (const fs::path& part : path.relative_path()) {
        std::error_code error;
        const std::string given = part.string();
        const std::string name = fs::exists(found / part, error) ? given : nearest_entry(found, given);
        if (name.empty()) return {};
        at = text.find(given, at);
        text.replace(at, given.size(), name);
        at += name.size();
        found /= name;
    }
    return text;
}

std::string why_unreadable(const fs::path& path, std::error_code error) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (status.type() == fs::file_type::not_found) {
        const std::string guess = nearest_path(path);
        const bool helps = !guess.empty() && guess != path.string();
        return helps ? fmt::format("no such file; did you mean {}?", quote(guess)) : "no such file";
    }
    if (!fs::exists(status) || fs::is_regular_file(status)) return error.message();
    return fs::is_directory(status) ? "it is a folder" : "it is not a file";
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::uintmax_t most_bytes) {
    const auto refuse = [&](const std::string& why) {
        return fail(ErrorCode::io, fmt::format("cannot read {}: {}", quote(path.string()), why));
    };
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) return refuse(why_unreadable(path, error));
    if (size > most_bytes) return refuse(fmt::format("it is larger than the limit of {} MiB", most_bytes >> 20));

    std::ifstream file(path, std::ios::binary);
    if (!file) return refuse(std::generic_category().message(errno));
    std::string bytes(size, '\0');
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) return refuse("it ended early");
    return bytes;
}

}  // namespace laige
