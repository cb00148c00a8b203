#pragma once

#include <optional>
#include <string>
#include <vector>

#include "laige/edits_file.hpp"
#include "viewer/overrides.hpp"

namespace laige::cli {

/// An edits file as its author wrote it, in which the edits of single cells can be replaced.
class EditsText {
public:
    EditsText() = default;

    /// `parsed` must have had no errors. Any form but a plain block list is rewritten as one, below its comments.
    explicit EditsText(const ParsedEdits& parsed);

    const Overrides& overrides() const { return overrides_; }
    std::string text() const;

    /// Cells that change lose their old lines, and get one at the end. All comments stay.
    EditsText changed_to(const Overrides& wanted) const;

private:
    /// Whole lines: one edit and the comments that follow it, or comments alone.
    struct Entry {
        std::string lines;
        std::optional<Place> place;
    };

    bool split(const std::string& text, const std::vector<Edit>& edits);
    void append(const Place& place, const Override& wanted);

    std::vector<Entry> entries_;
    Overrides overrides_;
    std::string line_end_ = "\n";
};

}  // namespace laige::cli
