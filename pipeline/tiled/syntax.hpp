#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tiled/element.hpp"

namespace laige::tiled {

/// A file's text, which knows the line and column of each byte, and bounds the tree that is made of it.
class SourceText {
public:
    SourceText(const std::filesystem::path& path, std::string text);

    const std::string& text() const { return text_; }
    Location where(std::ptrdiff_t offset) const;

    /// Counts one more element or attribute, and gives its place.
    Location admit(std::ptrdiff_t offset, std::size_t depth);

private:
    Location start_;
    std::string text_;
    std::vector<std::uint32_t> line_starts_{0};
    std::size_t values_ = 0;
};

Element parse_xml(SourceText& source);

inline constexpr const char* not_one_object = "this is not a Tiled file, which is one JSON object";

/// An object is an element named by its key, and an array of objects is a run of them. Any other value is an
/// attribute, with commas between an array's items. A file that is an array gives a `listed` root that holds its items.
Element parse_json(SourceText& source);

/// Renames and regroups what `parse_json` gives for a map, a tileset or a template.
void reshape_as_tmx(Element& element);

}  // namespace laige::tiled
