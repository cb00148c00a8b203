#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include "laige/colour.hpp"
#include "tiled/context.hpp"

namespace laige::tiled {

struct Attribute {
    std::string text;
    Location where;
    std::string_view type = "string";  ///< The property type that a JSON value has by its form.
};

/// A node of a Tiled file in the shape of TMX, whichever syntax the file has. A value of the wrong form is a `Fault`.
struct Element {
    std::string tag;
    Location where;
    std::map<std::string, Attribute, std::less<>> attributes{};
    std::vector<Element> children{};
    std::string content{};
    bool listed = false;  ///< Whether it was an item of a JSON array.

    const Element* child(std::string_view name) const;
    const Attribute* find(std::string_view name) const;
    bool has(std::string_view name) const { return find(name) != nullptr; }

    /// A name may be repeated with the same value.
    void add(std::string name, Attribute value);

    /// The attribute's place, or failing that the element's.
    const Location& where_is(std::string_view name) const;

    std::string text(std::string_view name, std::string_view otherwise = {}) const;
    bool flag(std::string_view name, bool otherwise) const;
    double number(std::string_view name, double otherwise, double low = -1e9, double high = 1e9) const;
    glm::dvec2 pair(std::string_view x, std::string_view y, glm::dvec2 otherwise = {}) const;

    /// Without `otherwise`, the attribute must be there.
    std::int64_t wide(std::string_view name, std::int64_t low, std::int64_t high,
                      std::optional<std::int64_t> otherwise = {}) const;
    int integer(std::string_view name, int low, int high, std::optional<std::int64_t> otherwise = {}) const {
        return static_cast<int>(wide(name, low, high, otherwise));
    }

    /// The value's place among `options`, or 0 if it is absent or empty.
    int choice(std::string_view name, std::initializer_list<std::string_view> options) const;

    /// Tiled puts alpha first, and may leave out the `#`.
    std::optional<Colour> colour(std::string_view name) const;

    /// Relative to the attribute's file, with either slash.
    std::filesystem::path path(std::string_view name) const;

    /// The `name` attribute of something that a game asks for by name.
    std::string short_name(std::string_view otherwise) const;

    [[noreturn]] void expected(std::string_view name, std::string_view form) const;
};

/// Whether two say the same, wherever they are.
bool have_same_content(const Element& a, const Element& b);

[[noreturn]] void refuse_repeat(std::string_view name, const Location& where);

/// Reads a file whose root must be `tag`: map, tileset, template, project or objecttypes. It joins the sources even if
/// that fails.
Element read_element(const std::filesystem::path& path, std::string_view tag, const Location& named_at,
                     ImportContext& context);

}  // namespace laige::tiled
