#include "yaml/document.hpp"

#include <algorithm>

#include <yaml-cpp/exceptions.h>

#include "io/file_start.hpp"
#include "laige/depth_table.hpp"
#include "laige/files.hpp"
#include "laige/parse.hpp"
#include "yaml/key_counter.hpp"
#include "yaml/node_builder.hpp"
#include "yaml/parser_gaps.hpp"

namespace laige::yaml {
namespace {

constexpr std::uintmax_t most_bytes = std::uintmax_t{128} << 20;
/// A scene's tiles are the largest mapping that has a use.
constexpr std::size_t most_entries = max_tiles;

constexpr std::string_view no_break_space = "\xC2\xA0";

}  // namespace

Document::Document(const std::filesystem::path& path, Diagnostics& diagnostics)
    : Document(path, read_file(path, most_bytes), diagnostics) {}

Document::Document(const std::filesystem::path& path, Result<std::string> text, Diagnostics& diagnostics)
    : path_(path), diagnostics_(diagnostics), start_(Location::start_of(path)) {
    if (!text) {
        diagnostics.error(start_, text.error().message);
        return;
    }
    source_ = as_utf8(*text);
    // YAML allows lines to end with CR alone, and yaml-cpp does not.
    if (source_.find('\n') == std::string::npos) std::ranges::replace(source_, '\r', '\n');
    line_starts_.push_back(0);
    for (std::size_t end = source_.find('\n'); end != std::string::npos; end = source_.find('\n', end + 1))
        line_starts_.push_back(end + 1);
    auto refusal = refusal_before_parsing(source_);
    if (!refusal) refusal = overfull_mapping(source_, most_entries);
    if (refusal) {
        const auto next = std::ranges::upper_bound(line_starts_, refusal->offset);
        report_syntax(static_cast<int>(next - line_starts_.begin()), static_cast<int>(refusal->offset - next[-1]) + 1,
                      refusal->message);
        return;
    }
    try {
        root_ = build_nodes(*this, source_, nodes_);
    } catch (const YAML::Exception& exception) {
        root_ = nullptr;
        report_syntax(exception.mark.line + 1, exception.mark.column + 1, exception.msg);
    }
}

/// One after a key breaks the parse only on the next line.
int Document::line_with_no_break_space(int failed_line) const {
    for (const int line : {failed_line, failed_line - 1}) {
        if (source_line(line).find(no_break_space) != std::string_view::npos) return line;
    }
    return 0;
}

void Document::report_syntax(int line, int column, const std::string& message) const {
    line = std::max(line, 1);
    const std::string_view text = source_line(line);
    if (source_.starts_with(pack_signature)) {
        diagnostics_.error(start_, "this is a pack, not a scene; `laige view` and `laige render` take it as it is");
    } else if (message == YAML::ErrorMsg::EOF_IN_SCALAR) {
        diagnostics_.error(nodes_.empty() ? start_ : where(nodes_.back().line, nodes_.back().column),
                           "a quote that opens after this is never closed");
    } else if (indented_with_tab(text)) {
        diagnostics_.error(where(line, static_cast<int>(text.find('\t')) + 1), tab_message);
    } else if (const int odd = line_with_no_break_space(line); odd != 0) {
        diagnostics_.error(where(odd, static_cast<int>(source_line(odd).find(no_break_space)) + 1),
                           "this is a no-break space, which YAML takes for a letter; type an ordinary one");
    } else if (message == YAML::ErrorMsg::UNKNOWN_TOKEN) {
        diagnostics_.error(
            where(line, column),
            "YAML allows no value to start with this character; put the value in quotes, or remove the line");
    } else if (message.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) || message == YAML::ErrorMsg::INVALID_HEX) {
        diagnostics_.error(where(line, column),
                           printable(message) + "; inside double quotes, write / or \\\\ in a path");
    } else {
        diagnostics_.error(where(line, std::max(column, 1)), printable(message));
    }
}

std::string_view Document::source_line(int line) const {
    const auto index = static_cast<std::size_t>(line - 1);
    if (index >= line_starts_.size()) return {};
    const std::size_t end = index + 1 < line_starts_.size() ? line_starts_[index + 1] - 1 : source_.size();
    std::string_view text = std::string_view(source_).substr(line_starts_[index], end - line_starts_[index]);
    if (text.ends_with('\r')) text.remove_suffix(1);
    return text;
}

}  // namespace laige::yaml
