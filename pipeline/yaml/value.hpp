#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include "internal/limits.hpp"
#include "laige/colour.hpp"
#include "laige/error.hpp"
#include "yaml/document.hpp"

namespace laige::yaml {

/// A node under the key that names it in errors. An absent value gives nothing in silence; one of the wrong form
/// gives nothing and reports why.
class Value {
public:
    Value(const Document& document, const Node* node, std::string_view key, const Node* key_node = nullptr)
        : document_(&document), node_(node), key_node_(key_node), key_(key) {}

    explicit operator bool() const { return node_ != nullptr; }
    bool is(Node::Kind kind) const { return node_ != nullptr && node_->kind == kind; }
    bool is_null() const { return is(Node::Kind::null); }
    bool is_scalar() const { return is(Node::Kind::scalar); }
    bool is_list() const { return is(Node::Kind::list); }
    bool is_map() const { return is(Node::Kind::map); }

    const Document& document() const { return *document_; }
    std::string_view key() const { return key_; }

    /// These need a value that is present.
    const Node& node() const { return *node_; }
    Location where() const { return document_->where(node_->line, node_->column); }
    Location where_key() const;
    void error(std::string message) const { document_->diagnostics().error(where(), std::move(message)); }
    void expected(std::string_view form) const;

    std::optional<std::string_view> text() const;
    std::optional<bool> boolean(std::string_view form = "true or false") const;
    std::optional<double> number(double low, double high) const;
    std::optional<int> integer(int low, int high) const;
    std::optional<double> number(Limit limit) const { return number(limit.low, limit.high); }
    std::optional<int> integer(Limit limit) const {
        return integer(static_cast<int>(limit.low), static_cast<int>(limit.high));
    }
    std::optional<Colour> colour() const;

    /// Relative to the document's folder, with either slash.
    std::optional<std::filesystem::path> path() const;

    /// The text's place among `names`, which are in the order of the enum.
    template <class Enum>
    std::optional<Enum> choice(std::initializer_list<std::string_view> names) const {
        const auto index = index_among(names);
        return index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
    }

    /// A list of `fewest` to `most` items, as `form` shows it; empty if it is not.
    std::vector<Value> tuple(std::size_t fewest, std::size_t most, std::string_view form) const;
    std::optional<glm::dvec2> number_pair(double low, double high) const;
    std::optional<glm::dvec2> number_pair(Limit limit) const { return number_pair(limit.low, limit.high); }
    std::optional<glm::ivec2> integer_pair(int low, int high) const;

    /// A key with nothing after it is an empty list or mapping.
    std::vector<Value> items() const;
    std::vector<Value> entries() const;

    /// A list's items, or any other value by itself.
    std::vector<Value> one_or_items() const;

private:
    std::optional<std::size_t> index_among(std::span<const std::string_view> names) const;

    const Document* document_;
    const Node* node_;
    const Node* key_node_;
    std::string_view key_;
};

/// A mapping with a fixed set of keys. Any other is reported, unless it starts with `ignored_prefix`.
class Fields {
public:
    Fields(const Value& map, std::initializer_list<std::string_view> keys, std::string_view ignored_prefix = {});

    Value operator[](std::string_view key) const;

    /// Reports the key if it is absent.
    Value require(std::string_view key) const;

    /// Reports something missing, unless an earlier error here probably explains it.
    void lacks(std::string_view what) const;

    /// Reports a broken rule at the key that its message quotes first, or failing that at the mapping.
    void report(const Error& broken) const;

    /// These need a mapping that is present.
    Location where() const { return map_.where(); }
    void error(std::string message) const { map_.error(std::move(message)); }

private:
    Value map_;
    std::vector<Value> entries_;
    bool faulty_ = false;
};

}  // namespace laige::yaml
