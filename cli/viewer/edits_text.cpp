#include "viewer/edits_text.hpp"

#include <algorithm>
#include <sstream>

namespace laige::cli {
namespace {

Place place_of(const Edit& edit) {
    return {edit.tilemap, edit.cell.y, edit.cell.x};
}

/// The line's length if it has none.
std::size_t start_of_comment(std::string_view line) {
    char quote = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const bool starts_word = i == 0 || line[i - 1] == ' ' || line[i - 1] == '\t';
        if (quote == '"' && line[i] == '\\') {
            ++i;
        } else if (quote != 0) {
            if (line[i] == quote) quote = 0;
        } else if (starts_word && line[i] == '#') {
            return i;
        } else if (starts_word && (line[i] == '"' || line[i] == '\'')) {
            quote = line[i];
        }
    }
    return line.size();
}

std::string comments_in(const std::string& text) {
    std::string comments;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (const std::size_t start = start_of_comment(line); start < line.size())
            comments += line.substr(start) + "\n";
    }
    return comments;
}

}  // namespace

EditsText::EditsText(const ParsedEdits& parsed) {
    for (const Edit& edit : parsed.edits) {
        Override& cell = overrides_[place_of(edit)];
        if (edit.tile) cell.tile = edit.tile;
        if (edit.height) cell.height = edit.height;
        if (edit.slope) cell.slope = edit.slope;
    }
    std::string text = parsed.text;
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    if (text.find("\r\n") != std::string::npos) line_end_ = "\r\n";
    if (!text.empty() && !text.ends_with('\n')) text += line_end_;
    if (split(text, parsed.edits)) return;
    entries_ = {{comments_in(text), std::nullopt}};
    for (const auto& [place, cell] : overrides_) append(place, cell);
}

/// Fails unless each edit starts a line with `- ` and none has an anchor, on which another could depend.
bool EditsText::split(const std::string& text, const std::vector<Edit>& edits) {
    entries_.emplace_back();
    std::size_t count = 0;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        const std::string_view content = std::string_view(line).substr(0, start_of_comment(line));
        const std::size_t indent = content.find_first_not_of(" \t\r");
        if (content.find('&') != std::string_view::npos) return false;
        if (content.starts_with("- ")) {
            if (count == edits.size()) return false;
            entries_.push_back({{}, place_of(edits[count++])});
        } else if (indent != std::string_view::npos) {
            const bool opens_document = content.starts_with("---") && content.find_last_not_of(" \r") == 2;
            if (count == 0 ? !opens_document : indent == 0) return false;
        }
        entries_.back().lines += line + "\n";
    }
    return count == edits.size();
}

void EditsText::append(const Place& place, const Override& wanted) {
    const Edit edit{place.tilemap, {place.x, place.y}, wanted.tile, wanted.height, wanted.slope};
    std::string line = format_edits({&edit, 1});
    line.pop_back();
    entries_.push_back({line + line_end_, place});
}

std::string EditsText::text() const {
    std::string text;
    for (const Entry& entry : entries_) text += entry.lines;
    return text;
}

EditsText EditsText::changed_to(const Overrides& wanted) const {
    EditsText next;
    next.overrides_ = wanted;
    next.line_end_ = line_end_;
    for (const Entry& entry : entries_) {
        const bool stays = !entry.place || override_at(wanted, *entry.place) == overrides_.at(*entry.place);
        next.entries_.push_back(stays ? entry : Entry{comments_in(entry.lines), std::nullopt});
    }
    for (const auto& [place, cell] : wanted) {
        if (cell != override_at(overrides_, place)) next.append(place, cell);
    }
    return next;
}

}  // namespace laige::cli
