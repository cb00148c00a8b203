#include "yaml/value.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "laige/parse.hpp"

namespace laige::yaml {
namespace {

std::string describe(const Node& node) {
    switch (node.kind) {
        case Node::Kind::scalar:
            return "not " + quote(node.text);
        case Node::Kind::list:
            return fmt::format("not a list of {}", node.items.size());
        case Node::Kind::map:
            return "not a mapping";
        default:
            return "but has no value";
    }
}

}  // namespace

Location Value::where_key() const {
    return key_node_ ? document_->where(key_node_->line, key_node_->column) : where();
}

void Value::expected(std::string_view form) const {
    error(fmt::format("{} must be {}, {}", quote(key_), form, describe(*node_)));
}

std::optional<std::string_view> Value::text() const {
    if (is_scalar()) return node_->text;
    if (node_) expected("text");
    return std::nullopt;
}

std::optional<bool> Value::boolean(std::string_view form) const {
    if (!node_) return std::nullopt;
    const auto among = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::find(words, node_->text) != words.end();
    };
    if (among({"true", "True", "TRUE", "yes", "on"})) return true;
    if (among({"false", "False", "FALSE", "no", "off"})) return false;
    expected(form);
    return std::nullopt;
}

std::optional<double> Value::number(double low, double high) const {
    if (!node_) return std::nullopt;
    const auto value = parse_number(node_->text);
    if (value && *value >= low && *value <= high) return value;
    expected(fmt::format("a number from {} to {}", low, high));
    return std::nullopt;
}

std::optional<int> Value::integer(int low, int high) const {
    if (!node_) return std::nullopt;
    const auto value = parse_number(node_->text);
    if (value && *value >= low && *value <= high && *value == std::floor(*value)) return static_cast<int>(*value);
    expected(fmt::format("a whole number from {} to {}", low, high));
    return std::nullopt;
}

std::optional<Colour> Value::colour() const {
    if (!node_) return std::nullopt;
    const auto value = parse_colour(node_->text);
    if (is_null()) {
        error(fmt::format("{} has no value; put the colour in quotes, since # starts a comment", quote(key_)));
    } else if (!value) {
        expected(R"(a colour, "#rrggbb" or "#rrggbbaa")");
    }
    return value;
}

std::optional<std::filesystem::path> Value::path() const {
    if (!node_) return std::nullopt;
    if (node_->text.empty() || node_->text.find('\0') != std::string::npos) {
        expected("a file's path");
        return std::nullopt;
    }
    std::string text = node_->text;
    std::ranges::replace(text, '\\', '/');
    return document_->path().parent_path() / text;
}

std::optional<std::size_t> Value::index_among(std::span<const std::string_view> names) const {
    const auto name = text();
    if (!name) return std::nullopt;
    if (const auto found = std::ranges::find(names, *name); found != names.end()) return found - names.begin();
    document_->diagnostics().unknown(where(), key_, *name, names);
    return std::nullopt;
}

std::vector<Value> Value::tuple(std::size_t fewest, std::size_t most, std::string_view form) const {
    if (is_list() && node_->items.size() >= fewest && node_->items.size() <= most) return items();
    if (node_) expected(form);
    return {};
}

std::optional<glm::dvec2> Value::number_pair(double low, double high) const {
    const auto parts = tuple(2, 2, "a pair of numbers, [x, y]");
    if (parts.empty()) return std::nullopt;
    const auto x = parts[0].number(low, high);
    const auto y = parts[1].number(low, high);
    return x && y ? std::optional(glm::dvec2(*x, *y)) : std::nullopt;
}

std::optional<glm::ivec2> Value::integer_pair(int low, int high) const {
    const auto parts = tuple(2, 2, "a pair of whole numbers, [x, y]");
    if (parts.empty()) return std::nullopt;
    const auto x = parts[0].integer(low, high);
    const auto y = parts[1].integer(low, high);
    return x && y ? std::optional(glm::ivec2(*x, *y)) : std::nullopt;
}

std::vector<Value> Value::items() const {
    std::vector<Value> values;
    if (is_list()) {
        for (const Node* item : node_->items) values.emplace_back(*document_, item, key_);
    } else if (node_ && !is_null()) {
        expected("a list, with '- ' before each item");
    }
    return values;
}

std::vector<Value> Value::one_or_items() const {
    return !node_ || is_list() ? items() : std::vector{*this};
}

std::vector<Value> Value::entries() const {
    std::vector<Value> values;
    if (is_map()) {
        const auto& items = node_->items;
        for (std::size_t i = 0; i < items.size(); i += 2)
            values.emplace_back(*document_, items[i + 1], items[i]->text, items[i]);
    } else if (node_ && !is_null()) {
        expected("a mapping of keys to values");
    }
    return values;
}

Fields::Fields(const Value& map, std::initializer_list<std::string_view> keys, std::string_view ignored_prefix)
    : map_(map), faulty_(!map.is_map() && !map.is_null()) {
    for (const Value& entry : map.entries()) {
        if (std::ranges::find(keys, entry.key()) != keys.end()) {
            entries_.push_back(entry);
        } else if (ignored_prefix.empty() || !entry.key().starts_with(ignored_prefix)) {
            map.document().diagnostics().unknown(entry.where_key(), "key", entry.key(), keys);
            faulty_ = true;
        }
    }
}

Value Fields::operator[](std::string_view key) const {
    const auto found = std::ranges::find(entries_, key, &Value::key);
    return found != entries_.end() ? *found : Value(map_.document(), nullptr, key);
}

Value Fields::require(std::string_view key) const {
    const Value value = (*this)[key];
    if (!value) lacks(quote(key));
    return value;
}

void Fields::report(const Error& broken) const {
    const std::string_view message = broken.message;
    const Value field = (*this)[message.substr(1, message.find('\'', 1) - 1)];
    (field ? field : map_).error(broken.message);
}

void Fields::lacks(std::string_view what) const {
    if (!faulty_) map_.error(fmt::format("{} is missing here", what));
}

}  // namespace laige::yaml
