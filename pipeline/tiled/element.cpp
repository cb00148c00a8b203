#include "tiled/element.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "laige/files.hpp"
#include "laige/parse.hpp"
#include "tiled/syntax.hpp"

namespace laige::tiled {
namespace {

constexpr std::uintmax_t most_file_bytes = std::uintmax_t{1} << 28;
constexpr std::size_t most_file_values = std::size_t{1} << 22;
constexpr std::size_t deepest_element = 64;
constexpr std::size_t longest_short_name = 255;

bool have_same_value(const Attribute& a, const Attribute& b) {
    const auto is_number = [](const Attribute& value) { return value.type == "int" || value.type == "float"; };
    return a.text == b.text || (is_number(a) && is_number(b) && parse_number(a.text) == parse_number(b.text));
}

/// Tiled did not always write a world's type.
bool is_world(const Element& root) {
    return root.tag == "world" ||
           (!root.has("orientation") && (root.child("maps") != nullptr || root.child("patterns") != nullptr));
}

}  // namespace

SourceText::SourceText(const std::filesystem::path& path, std::string text)
    : start_(Location::start_of(path)), text_(std::move(text)) {
    for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1))
        line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
}

Location SourceText::where(std::ptrdiff_t offset) const {
    const auto at = static_cast<std::uint32_t>(std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_)));
    const auto next = std::ranges::upper_bound(line_starts_, at);
    return {start_.file, static_cast<int>(next - line_starts_.begin()), static_cast<int>(at - *(next - 1)) + 1};
}

Location SourceText::admit(std::ptrdiff_t offset, std::size_t depth) {
    if (depth > deepest_element)
        throw Fault(where(offset), fmt::format("the file nests more than {} levels deep", deepest_element));
    if (++values_ > most_file_values)
        throw Fault(where(offset), fmt::format("the file has more than {} elements and attributes", most_file_values));
    return where(offset);
}

const Element* Element::child(std::string_view name) const {
    const auto found = std::ranges::find(children, name, &Element::tag);
    return found != children.end() ? &*found : nullptr;
}

const Attribute* Element::find(std::string_view name) const {
    const auto found = attributes.find(name);
    return found != attributes.end() ? &found->second : nullptr;
}

void Element::add(std::string name, Attribute value) {
    const Attribute* earlier = find(name);
    if (earlier != nullptr && !have_same_value(*earlier, value)) refuse_repeat(name, value.where);
    attributes.emplace(std::move(name), std::move(value));
}

void refuse_repeat(std::string_view name, const Location& where) {
    throw Fault(where, quote(name) + " is given twice, with different values; remove one");
}

bool have_same_content(const Element& a, const Element& b) {
    const auto same = [](const auto& x, const auto& y) {
        return x.first == y.first && have_same_value(x.second, y.second);
    };
    // The keys of a JSON object have no order.
    const auto by_tag = [](const Element& owner) {
        std::vector<std::reference_wrapper<const Element>> all(owner.children.begin(), owner.children.end());
        std::ranges::stable_sort(all, {}, [](const Element& child) -> const std::string& { return child.tag; });
        return all;
    };
    return a.tag == b.tag && a.content == b.content && std::ranges::equal(a.attributes, b.attributes, same) &&
           std::ranges::equal(by_tag(a), by_tag(b), have_same_content);
}

const Location& Element::where_is(std::string_view name) const {
    const Attribute* found = find(name);
    return found ? found->where : where;
}

void Element::expected(std::string_view name, std::string_view form) const {
    if (!has(name)) throw Fault(where, fmt::format("{} is missing from this {}", quote(name), printable(tag)));
    throw Fault(where_is(name), fmt::format("{} must be {}, not {}", quote(name), form, quote(text(name))));
}

std::string Element::text(std::string_view name, std::string_view otherwise) const {
    const Attribute* found = find(name);
    return found ? found->text : std::string(otherwise);
}

bool Element::flag(std::string_view name, bool otherwise) const {
    const std::string value = text(name, otherwise ? "1" : "0");
    if (value == "1" || value == "true") return true;
    if (value == "0" || value == "false") return false;
    expected(name, "1, 0, true or false");
}

double Element::number(std::string_view name, double otherwise, double low, double high) const {
    const auto value = has(name) ? parse_number(text(name)) : otherwise;
    if (value && *value >= low && *value <= high) return *value;
    expected(name, fmt::format("a number from {} to {}", low, high));
}

glm::dvec2 Element::pair(std::string_view x, std::string_view y, glm::dvec2 otherwise) const {
    return {number(x, otherwise.x), number(y, otherwise.y)};
}

std::int64_t Element::wide(std::string_view name, std::int64_t low, std::int64_t high,
                           std::optional<std::int64_t> otherwise) const {
    if (otherwise && !has(name)) return *otherwise;
    const auto value = parse_number(text(name));
    if (value && *value >= static_cast<double>(low) && *value <= static_cast<double>(high) &&
        *value == std::floor(*value))
        return static_cast<std::int64_t>(*value);
    expected(name, fmt::format("a whole number from {} to {}", low, high));
}

int Element::choice(std::string_view name, std::initializer_list<std::string_view> options) const {
    const std::string value = text(name);
    if (value.empty()) return 0;
    const auto found = std::ranges::find(options, value);
    if (found == options.end())
        expected(name, fmt::format("one of {}", fmt::join(options.begin(), options.end(), ", ")));
    return static_cast<int>(found - options.begin());
}

std::optional<Colour> Element::colour(std::string_view name) const {
    std::string digits = text(name);
    if (digits.empty()) return std::nullopt;
    if (digits.starts_with('#')) digits.erase(0, 1);
    if (digits.size() == 8) std::ranges::rotate(digits, digits.begin() + 2);
    if (const auto value = parse_colour("#" + digits)) return value;
    expected(name, "a colour, #rrggbb or #aarrggbb");
}

std::filesystem::path Element::path(std::string_view name) const {
    std::string value = text(name);
    if (value.empty() || value.find('\0') != std::string::npos) expected(name, "a file's path");
    std::ranges::replace(value, '\\', '/');
    return normal_form(std::filesystem::path(*where_is(name).file).parent_path() / value);
}

std::string Element::short_name(std::string_view otherwise) const {
    const std::string name = text("name");
    if (name.size() > longest_short_name) expected("name", fmt::format("at most {} bytes", longest_short_name));
    return name.empty() ? std::string(otherwise) : name;
}

Element read_element(const std::filesystem::path& path, std::string_view tag, const Location& named_at,
                     ImportContext& context) {
    context.add_source(path);
    const auto bytes = read_file(path, most_file_bytes);
    if (!bytes) throw Fault(named_at, bytes.error().message);
    SourceText source(path, std::string(without_byte_order_mark(*bytes)));
    const std::size_t first = source.text().find_first_not_of(" \t\r\n");
    if (first == std::string::npos) throw Fault(source.where(0), "the file is empty");
    const bool xml = source.text()[first] == '<' || path.extension().string().ends_with('x');
    const bool json = !xml || source.text()[first] == '{';
    if (json && source.text().substr(0, 4).find('\0') != std::string::npos)
        throw Fault(source.where(0), "the file is UTF-16 or binary; save it as UTF-8");
    Element root = json ? parse_json(source) : parse_xml(source);
    if (json) root.tag = root.text("type", tag);
    if (root.listed && tag != "objecttypes") throw Fault(root.where, not_one_object);
    if (tag == "map" && (is_world(root) || path.extension() == ".world")) {
        throw Fault(root.where,
                    "Tiled worlds are not supported; bake the maps that this one lists, each of which becomes a scene");
    }
    if (root.tag != tag)
        throw Fault(root.where, fmt::format("this is not a Tiled {}; the file holds a {}", tag, quote(root.tag)));
    if (json) reshape_as_tmx(root);
    return root;
}

}  // namespace laige::tiled
