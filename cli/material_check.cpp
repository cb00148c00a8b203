#include "material_check.hpp"

#include <algorithm>
#include <regex>
#include <sstream>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "failure.hpp"
#include "laige/bake.hpp"
#include "laige/bake_notes.hpp"
#include "laige/files.hpp"
#include "offscreen.hpp"

namespace laige::cli {
namespace {

constexpr std::string_view refused = "does not compile";
constexpr std::string_view refused_by_es = "does not compile for WebGL or OpenGL ES";

/// The renderer's complaint about a pack that has only these materials, and so no atlas to upload.
std::optional<std::string> fault_of(std::vector<MaterialDefinition> materials, GlLoader loader) {
    Scene scene;
    scene.materials = std::move(materials);
    Diagnostics diagnostics;
    const auto bytes = bake({&scene, 1}, diagnostics);
    if (!bytes) return std::nullopt;
    const auto renderer = Renderer::create(require(Pack::from_memory(*bytes)), loader);
    if (renderer || renderer.error().code != ErrorCode::invalid) return std::nullopt;
    constexpr std::string_view lead = "' does not compile: ";
    const std::string& message = renderer.error().message;
    const std::size_t found = message.find(lead);
    return found == std::string::npos ? message : message.substr(found + lead.size());
}

std::vector<MaterialDefinition> materials_of(const PackTables& tables) {
    std::vector<MaterialDefinition> materials;
    for (const MaterialRecord& record : tables.materials) {
        MaterialDefinition& material = materials.emplace_back();
        material.name = tables.text(record.name);
        material.source = tables.text(record.source);
        material.margin = record.margin;
        for (const ParameterRecord& parameter : slice(tables.parameters, record.parameters))
            material.parameters.push_back({std::string(tables.text(parameter.name)), parameter.value, parameter.size});
    }
    return materials;
}

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

struct CompilerError {
    std::size_t line = 1;
    std::string text;
};

/// Mesa writes `0:3(12): error: text`, NVIDIA `0(3) : error C0000: text`, and most others `ERROR: 0:3: text`. A log
/// without such lines, as a linker's is, counts as one error.
std::vector<CompilerError> errors_in(const std::string& log) {
    static const std::regex prefix(
        R"(^(?:ERROR: \d+:(\d{1,9}):|\d+[:(](\d{1,9})(?:\(\d+)?\) ?: (?:preprocessor )?error(?: C\d+)?:) *)");
    const std::vector<std::string> lines = lines_of(log);
    std::vector<CompilerError> errors;
    for (const std::string& line : lines) {
        if (std::smatch found; std::regex_search(line, found, prefix))
            errors.push_back({std::stoul(found.str(1) + found.str(2)), found.suffix()});
    }
    if (errors.empty()) errors.push_back({1, fmt::format("{}", fmt::join(lines, " "))});
    return errors;
}

struct Fault {
    Location where;
    std::string message;
};

/// Compiles materials in the current context, and words its complaints as `verdict`.
struct Compiler {
    GlLoader loader;
    std::string_view verdict;
};

/// YAML may have folded the code or escaped its line breaks, so a line of the file counts only if it holds the code's.
void report_errors(const MaterialDefinition& material, const std::string& log, std::string_view verdict,
                   std::vector<Fault>& faults) {
    constexpr std::uintmax_t most_bytes = std::uintmax_t{128} << 20;
    const std::vector<std::string> file = lines_of(read_file(*material.where.file, most_bytes).value_or(""));
    std::vector<std::string> code = lines_of(material.source);
    if (code.empty()) code.emplace_back();
    for (const CompilerError& error : errors_in(log)) {
        const std::size_t index = std::clamp<std::size_t>(error.line, 1, code.size()) - 1;
        const std::string text = code[index].substr(std::min(code[index].find_first_not_of(" \t"), code[index].size()));
        const std::size_t row = static_cast<std::size_t>(material.where.line) - 1 + index;
        const std::size_t column = row < file.size() ? file[row].find(text) : std::string::npos;
        Location where = material.where;
        std::string within;
        if (column != std::string::npos) {
            where = {where.file, static_cast<int>(row) + 1, static_cast<int>(column) + 1};
        } else if (code.size() > 1) {
            within = fmt::format(" at line {} of its code", index + 1);
        }
        faults.push_back(
            {where, fmt::format("material {} {}{}: {}", quote(material.name), verdict, within, printable(error.text))});
    }
}

void check_material(const MaterialDefinition& material, const Compiler& compiler, std::vector<Fault>& faults) {
    const auto log = fault_of({material}, compiler.loader);
    if (!log) return;
    // Parameters are declared before the code, on lines whose numbers mean nothing to the user.
    MaterialDefinition plain = material;
    plain.source = "vec4 material(vec4 laige_given) { return laige_given; }";
    if (const auto of_parameters = fault_of({plain}, compiler.loader)) {
        faults.push_back(
            {material.where, fmt::format("material {} {}, as GLSL refuses a parameter's name: {}", quote(material.name),
                                         compiler.verdict, printable(errors_in(*of_parameters).front().text))});
    } else {
        report_errors(material, *log, compiler.verdict, faults);
    }
}

std::vector<Fault> faults_in(std::span<const std::filesystem::path> scenes, const Compiler& compiler) {
    std::vector<Fault> faults;
    for (const std::filesystem::path& path : scenes) {
        Diagnostics reported_by_the_bake;
        const Scene scene = read_scene(path, reported_by_the_bake);
        for (const MaterialDefinition& material : scene.materials) check_material(material, compiler, faults);
    }
    return faults;
}

/// All that the compiler is given. The values of parameters are not.
std::string subject_of(GlApi api, std::span<const MaterialDefinition> materials) {
    std::string subject = api == GlApi::es ? "es" : "core";
    const auto add = [&](char kind, std::string_view text, int number) {
        subject += fmt::format(" {} {} {} {}", kind, number, text.size(), text);
    };
    for (const MaterialDefinition& material : materials) {
        add('m', material.source, material.margin);
        for (const ParameterDefinition& parameter : material.parameters) add('p', parameter.name, parameter.size);
    }
    return subject;
}

/// In a context of its own, unless the same code has compiled before. There are none if no context can be had.
std::vector<Fault> faults_on(GlApi api, const Pack& pack, std::span<const std::filesystem::path> scenes,
                             BakeNotes& notes) {
    const std::vector<MaterialDefinition> materials = materials_of(pack.tables());
    const std::string subject = subject_of(api, materials);
    if (notes.has_passed(subject)) return {};
    const auto context = Offscreen::create(api);
    if (!context) return {};
    const Compiler compiler{Offscreen::loader(), api == GlApi::es ? refused_by_es : refused};
    const auto fault = fault_of(materials, compiler.loader);
    if (!fault) {
        notes.note_passed(subject);
        return {};
    }
    std::vector<Fault> faults = faults_in(scenes, compiler);
    // Its file has been saved since the bake read it.
    if (faults.empty()) throw Failure(fmt::format("a material {}: {}", compiler.verdict, *fault));
    return faults;
}

void throw_if_any(const std::vector<Fault>& faults) {
    Diagnostics errors;
    for (const Fault& fault : faults) errors.error(fault.where, fault.message);
    if (!errors.ok()) throw SourceErrors(errors);
}

}  // namespace

std::string check_materials(const Pack& pack, std::span<const std::filesystem::path> scenes, bool needs_es) {
    if (pack.tables().materials.empty()) return "";
    BakeNotes notes(user_cache_folder(), scenes, "materials");
    throw_if_any(faults_on(GlApi::core, pack, scenes, notes));
    const std::vector<Fault> on_es = faults_on(GlApi::es, pack, scenes, notes);
    notes.save();
    if (needs_es) throw_if_any(on_es);
    std::string warnings;
    for (const auto& [where, message] : on_es) {
        const std::string line =
            fmt::format("{}:{}:{}: warning: {}\n", printable(*where.file), where.line, where.column, message);
        // Scenes may share a material.
        if (warnings.find(line) == std::string::npos) warnings += line;
    }
    return warnings;
}

void locate_material_faults(std::span<const std::filesystem::path> scenes, GlLoader loader) {
    throw_if_any(faults_in(scenes, {loader, refused}));
}

}  // namespace laige::cli
