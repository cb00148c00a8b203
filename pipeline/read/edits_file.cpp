#include "laige/edits_file.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml-cpp/emitter.h>

#include "laige/depth_key.hpp"
#include "read/shape_reader.hpp"
#include "yaml/parser_gaps.hpp"
#include "yaml/value.hpp"

namespace laige {
namespace {

std::optional<Edit> read_edit(const yaml::Value& value) {
    const yaml::Fields fields(value, {"tilemap", "cell", "tile", "height", "slope"});
    const auto tilemap = fields.require("tilemap").text();
    const auto cell = fields.require("cell").integer_pair(min_cell, max_cell);
    const yaml::Value tile = fields["tile"];
    if (!tile && !fields["height"] && !fields["slope"]) fields.lacks("'tile', 'height' or 'slope'");

    Edit edit;
    edit.where = value.where();
    edit.height = fields["height"].integer(limits::height);
    if (fields["slope"]) edit.slope = read_slope(fields["slope"]);
    if (tile) {
        const std::string_view name = tile.is_null() ? "." : tile.text().value_or(".");
        edit.tile = name == "." ? "" : name;
        edit.tile_where = tile.where();
    }
    if (!tilemap || !cell) return std::nullopt;
    edit.tilemap = *tilemap;
    edit.tilemap_where = fields["tilemap"].where();
    edit.cell = *cell;
    return edit;
}

std::vector<Edit> edits_of(const yaml::Document& document) {
    std::vector<Edit> edits;
    for (const yaml::Value& item : yaml::Value(document, document.root(), "edits").items()) {
        if (auto edit = read_edit(item)) edits.push_back(std::move(*edit));
    }
    return edits;
}

/// In quotes, unless it has only letters, digits and `plain_signs`.
std::string scalar(const std::string& name, std::string_view plain_signs = "_") {
    const auto ordinary = [&](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               plain_signs.find(letter) != std::string_view::npos;
    };
    YAML::Emitter out;
    if (!std::ranges::all_of(name, ordinary)) out << YAML::DoubleQuoted;
    out << name;
    return out.c_str();
}

}  // namespace

std::vector<Edit> read_edits(const std::filesystem::path& path, Diagnostics& diagnostics) {
    return edits_of(yaml::Document(path, diagnostics));
}

ParsedEdits parse_edits(const std::filesystem::path& path, const std::string& bytes, Diagnostics& diagnostics) {
    return {yaml::as_utf8(bytes), edits_of(yaml::Document(path, bytes, diagnostics))};
}

std::string format_edits(std::span<const Edit> edits) {
    std::string text;
    for (const Edit& edit : edits) {
        text += fmt::format("- {{tilemap: {}, cell: [{}, {}]", scalar(edit.tilemap), edit.cell.x, edit.cell.y);
        if (edit.tile) text += ", tile: " + (edit.tile->empty() ? "null" : scalar(*edit.tile));
        if (edit.height) text += fmt::format(", height: {}", *edit.height);
        if (edit.slope) text += fmt::format(", slope: [{}]", fmt::join(edit.slope->rises, ", "));
        text += "}\n";
    }
    return text;
}

std::string format_edits_key(const std::filesystem::path& scene, const std::filesystem::path& edits) {
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(edits, error);
    const auto relative =
        std::filesystem::relative(whole, std::filesystem::absolute(scene, error).parent_path(), error);
    return "edits: " + scalar((relative.empty() ? whole : relative).generic_string(), "_./-");
}

}  // namespace laige
