#include <algorithm>

#include <nlohmann/json.hpp>

#include "io/json_error.hpp"
#include "laige/files.hpp"
#include "sheets/sheet_parts.hpp"

namespace laige::sheets {
namespace {

constexpr std::uintmax_t most_sheet_bytes = std::uintmax_t{32} << 20;

Location end_of(std::string_view text, const std::filesystem::path& path) {
    Location where = Location::start_of(path);
    where.line += static_cast<int>(std::ranges::count(text, '\n'));
    where.column += static_cast<int>(text.size() - (text.rfind('\n') + 1));
    return where;
}

/// The one thing in valid JSON that YAML refuses is a letter escaped as a UTF-16 pair, so those are written out.
std::string without_surrogates(std::string_view json) {
    constexpr std::size_t pair_length = 12;
    std::string text;
    for (std::size_t escape = 0; (escape = json.find('\\')) != std::string_view::npos;) {
        text += json.substr(0, escape);
        json.remove_prefix(escape);
        const bool pair = json[1] == 'u' && std::stoi(std::string(json.substr(2, 2)), nullptr, 16) / 4 == 0xD8 / 4;
        const std::string escaped(json.substr(0, pair ? pair_length : 2));
        text += pair ? nlohmann::json::parse('"' + escaped + '"').get<std::string>() : escaped;
        json.remove_prefix(escaped.size());
    }
    return text.append(json);
}

}  // namespace

std::optional<std::string> read_json_as_yaml(const std::filesystem::path& path, const Location& named_at,
                                             Diagnostics& diagnostics) {
    auto text = read_file(path, most_sheet_bytes);
    if (!text) {
        diagnostics.error(named_at, text.error().message);
        return std::nullopt;
    }
    if (text->find('\0') != std::string::npos) {
        diagnostics.error(named_at, quote(path.string()) +
                                        " is not UTF-8 text; 'sheet' takes an Aseprite file, or the JSON that is "
                                        "exported with an image");
        return std::nullopt;
    }
    try {
        if (nlohmann::json::parse(*text).is_discarded()) return std::nullopt;
        const auto repeat = blank_repeated_members(*text);
        if (!repeat) return without_surrogates(*text);
        diagnostics.error(end_of(std::string_view(*text).substr(0, repeat->offset), path),
                          "two frames are named " + quote(nlohmann::json::parse(repeat->key).get<std::string>()) +
                              "; export without Split Grid (--split-grid), and with {frame} in the item filename");
    } catch (const nlohmann::json::parse_error& error) {
        diagnostics.error(end_of(std::string_view(*text).substr(0, error.byte - 1), path), invalid_json(error.what()));
    } catch (const nlohmann::json::out_of_range&) {
        diagnostics.error(Location::start_of(path), "a number in this file is too large");
    }
    return std::nullopt;
}

}  // namespace laige::sheets
