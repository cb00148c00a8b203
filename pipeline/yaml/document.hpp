#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "laige/diagnostics.hpp"
#include "laige/error.hpp"

namespace laige::yaml {

struct Node {
    enum class Kind : std::uint8_t { null, scalar, list, map };

    Kind kind = Kind::null;
    bool plain = false;  ///< A scalar written without quotes.
    int line = 1;
    int column = 1;
    int depth = 1;
    std::size_t weight = 1;  ///< Its size with all aliases written out.
    std::string text;
    std::vector<const Node*> items;  ///< A list's, or a map's keys and values by turns, with `<<` merged.
};

/// A YAML file as a tree with positions. Aliases share their anchor's nodes, and repeated keys are reported.
class Document {
public:
    Document(const std::filesystem::path& path, Diagnostics& diagnostics);
    /// Parses `text` as if the file held it.
    Document(const std::filesystem::path& path, Result<std::string> text, Diagnostics& diagnostics);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// Null if the file could not be parsed.
    const Node* root() const { return root_; }

    const std::filesystem::path& path() const { return path_; }
    Diagnostics& diagnostics() const { return diagnostics_; }
    Location where(int line, int column) const { return {start_.file, line, column}; }

    /// Without its line ending; empty past the end.
    std::string_view source_line(int line) const;

private:
    int line_with_no_break_space(int failed_line) const;
    void report_syntax(int line, int column, const std::string& message) const;

    std::filesystem::path path_;
    Diagnostics& diagnostics_;
    Location start_;
    std::string source_;
    std::vector<std::size_t> line_starts_;
    std::deque<Node> nodes_;
    const Node* root_ = nullptr;
};

}  // namespace laige::yaml
