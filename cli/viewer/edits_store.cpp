#include "viewer/edits_store.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "laige/files.hpp"

namespace laige::cli {
namespace {

namespace fs = std::filesystem;

std::string contents_of(const fs::path& path) {
    return read_file(path, std::uintmax_t{1} << 30).value_or("");
}

fs::path unused_name(const fs::path& beside, std::string_view suffix) {
    for (int number = 1;; ++number) {
        fs::path path = beside;
        path.replace_extension(fmt::format("{}{}.yaml", suffix, number == 1 ? "" : fmt::format("-{}", number)));
        if (std::error_code error; !fs::exists(path, error)) return path;
    }
}

/// Whether the text is a block list at the left margin, with comments at most, so that more items can follow it.
bool can_be_extended(const std::string& text) {
    std::istringstream lines(text);
    bool in_list = false;
    for (std::string line; std::getline(lines, line);) {
        const std::size_t content = line.find_first_not_of(" \r");
        if (content == std::string::npos || line[content] == '#' || (in_list && content > 0)) continue;
        if (!line.starts_with("- ") && (in_list || !line.starts_with("---"))) return false;
        in_list = line.starts_with("- ");
    }
    return true;
}

}  // namespace

EditsStore::EditsStore(const fs::path& input, const fs::path& chosen, std::span<const Edit> loaded)
    : path_(chosen.empty() ? unused_name(input, ".edits") : chosen), on_disk_(contents_of(path_)) {
    // Adding to the user's own text keeps their comments.
    loaded_ = can_be_extended(on_disk_) ? on_disk_ : format_edits(loaded);
    if (!loaded_.empty() && !loaded_.ends_with('\n')) loaded_ += '\n';
}

fs::path EditsStore::left_over() const {
    fs::path plain = path_;
    plain.replace_extension(".unsaved.yaml");
    std::error_code error;
    return fs::exists(plain, error) && plain != recovery_ ? plain : fs::path();
}

Result<> EditsStore::update(std::span<const Edit> edits) {
    current_ = format_edits(edits);
    if (!unsaved()) {
        drop_recovery();
        return {};
    }
    const fs::path path = recovery_.empty() ? unused_name(path_, ".unsaved") : recovery_;
    if (auto written = replace_file(path, loaded_ + current_); !written) return written;
    recovery_ = path;
    return {};
}

Result<> EditsStore::save() {
    if (const std::string found = contents_of(path_); !found.empty() && found != on_disk_)
        path_ = unused_name(path_, ".new");
    const std::string text = loaded_ + current_;
    if (auto written = replace_file(path_, text); !written) return written;
    on_disk_ = text;
    saved_ = current_;
    drop_recovery();
    return {};
}

void EditsStore::drop_recovery() {
    std::error_code ignored;
    fs::remove(recovery_, ignored);
    recovery_.clear();
}

}  // namespace laige::cli
