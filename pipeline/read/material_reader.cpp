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

std::string read_shader(const yaml::Fields& fields, Scene& scene) {
    if (fields["code"] && fields["file"]) fields["file"].error("give 'code' or 'file', not both");
    if (!fields["code"] && !fields["file"]) fields.lacks("'code' or 'file'");
    const auto path = read_source(fields["file"], scene);
    if (!path) return std::string(fields["code"].text().value_or(""));
    auto text = read_file(*path, most_shader_bytes);
    if (!text) {
        fields["file"].error(text.error().message);
        return {};
    }
    if (text->find('\0') != std::string::npos) fields["file"].error(quote(path->string()) + " is not UTF-8 text");
    // The same source must give the same pack, however it was checked out.
    std::erase(*text, '\r');
    return std::string(without_byte_order_mark(*text));
}

}  // namespace

void read_materials(const yaml::Value& value, Scene& scene) {
    for (const yaml::Value& entry : value.entries()) {
        const yaml::Fields fields(entry, {"code", "file", "parameters", "margin"});
        MaterialDefinition& material = scene.materials.emplace_back();
        material.name = entry.key();
        material.source = read_shader(fields, scene);
        material.margin = fields["margin"].integer(0, 255).value_or(0);
        for (const yaml::Value& parameter : fields["parameters"].entries())
            material.parameters.push_back(read_parameter(parameter));
    }
}

}  // namespace laige
