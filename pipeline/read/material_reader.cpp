#include <algorithm>
#include <cctype>

#include "laige/files.hpp"
#include "laige/parse.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

constexpr std::uintmax_t most_shader_bytes = 1 << 20;
constexpr double largest_parameter = 1e30;

bool is_free_identifier(std::string_view name) {
    const auto allowed = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    return !name.empty() && std::isalpha(static_cast<unsigned char>(name.front())) != 0 &&
           std::ranges::all_of(name, allowed) && !name.starts_with("gl_") && !name.starts_with("laige_") &&
           name != "art" && name != "from_pivot" && name != "seconds" && name != "material";
}

ParameterDefinition read_parameter(const yaml::Value& value) {
    if (!is_free_identifier(value.key()))
        value.document().diagnostics().error(
            value.where_key(),
            "parameter " + quote(value.key()) + " needs a name that GLSL allows and laige does not use");
    ParameterDefinition parameter{std::string(value.key())};
    if (value.is_null() || value.node().text.starts_with('#')) {
        const Colour colour = value.colour().value_or(Colour());
        return {parameter.name, glm::vec4(colour.r, colour.g, colour.b, colour.a) / 255.0F, 4};
    }
    const auto parts =
        value.is_list() ? value.tuple(2, 4, "a number, two to four numbers, or a colour") : std::vector{value};
    for (int index = 0; const yaml::Value& part : parts)
        parameter.value[index++] = static_cast<float>(part.number(-largest_parameter, largest_parameter).value_or(0));
    parameter.size = static_cast<std::uint8_t>(parts.size());
    return parameter;
}

/// The text of a block, after `|`, starts on the next line.
Location start_of_code(const yaml::Value& code) {
    std::string_view source = code.document().source_line(code.node().line);
    source.remove_prefix(std::min<std::size_t>(source.size(), code.node().column - 1));
    const std::size_t sign = source.find_first_of("|\"'");
    const bool block = !code.node().plain && sign != std::string_view::npos && source[sign] == '|';
    return block ? code.document().where(code.node().line + 1, 1) : code.where();
}

void read_shader(const yaml::Fields& fields, MaterialDefinition& material, Scene& scene) {
    if (fields["code"] && fields["file"]) fields["file"].error("give 'code' or 'file', not both");
    if (!fields["code"] && !fields["file"]) fields.lacks("'code' or 'file'");
    const auto path = read_source(fields["file"], scene);
    if (!path) {
        material.source = fields["code"].text().value_or("");
        if (fields["code"]) material.where = start_of_code(fields["code"]);
        return;
    }
    auto text = read_file(*path, most_shader_bytes);
    if (!text) {
        fields["file"].error(text.error().message);
        return;
    }
    if (text->find('\0') != std::string::npos) fields["file"].error(quote(path->string()) + " is not UTF-8 text");
    // The same source must give the same pack, however it was checked out.
    if (text->find('\n') == std::string::npos) std::ranges::replace(*text, '\r', '\n');
    std::erase(*text, '\r');
    material.source = without_byte_order_mark(*text);
    material.where = Location::start_of(*path);
}

}  // namespace

void read_materials(const yaml::Value& value, Scene& scene) {
    for (const yaml::Value& entry : value.entries()) {
        const yaml::Fields fields(entry, {"code", "file", "parameters", "margin"});
        MaterialDefinition& material = scene.materials.emplace_back();
        material.name = entry.key();
        material.where = entry.where_key();
        read_shader(fields, material, scene);
        material.margin = fields["margin"].integer(0, 255).value_or(0);
        for (const yaml::Value& parameter : fields["parameters"].entries())
            material.parameters.push_back(read_parameter(parameter));
    }
}

}  // namespace laige
