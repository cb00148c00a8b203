#include "flags.hpp"

#include <fmt/format.h>

#include "laige/diagnostics.hpp"

namespace laige::cli {
namespace {

/// A flag whose value is parsed by `store`, which gives false for one that is not of the `expected` form.
CLI::Option* add_parsed(CLI::App& app, const std::string& name, const std::string& form, const std::string& help,
                        const std::string& expected, const std::function<bool(const std::string&)>& store) {
    const auto each = [=](const CLI::results_t& values) {
        for (const std::string& value : values) {
            if (!store(value))
                throw CLI::ValidationError(fmt::format("{} takes {}, not {}", name, expected, quote(value)));
        }
        return true;
    };
    return app.add_option(name, each, help)->type_name(form);
}

}  // namespace

CLI::Option* add_path(CLI::App& app, const std::string& name, std::filesystem::path& path, const std::string& help) {
    return app.add_option_function<std::string>(
                  name, [&path](const std::string& text) { path = text; }, help)
        ->type_name("FILE");
}

void add_view_flags(CLI::App& app, ViewFlags& flags, const std::string& default_size) {
    add_path(app, "pack", flags.input, "A pack, or a .yaml scene or Tiled map to bake in memory")->required();
    for (const ViewFlag& flag : view_flags()) {
        CLI::Option* option =
            add_parsed(app, fmt::format("--{}", flag.name), flag.form ? flag.form : "", flag.help, flag.expected,
                       [&](const std::string& text) { return flag.store(text, flags); });
        if (!flag.form) option->expected(0);
    }
    CLI::Option& size = *app.get_option("--size");
    size.description(fmt::format("{} (default: {})", size.get_description(), default_size));
    add_path(app, "--edits", flags.edits, "An edits file to apply");
}

void add_pixels(CLI::App& app, std::vector<glm::ivec2>& pixels) {
    const auto store = [&pixels](const std::string& text) {
        const auto pixel = parse_whole_pair(text, ",", -1e9, 1e9);
        if (pixel) pixels.push_back(*pixel);
        return pixel.has_value();
    };
    add_parsed(app, "--at", "PX,PY", "A pixel, from the top-left; one JSON line is printed for each",
               "two whole numbers, such as 400,300", store)
        ->take_all()
        ->required();
}

}  // namespace laige::cli
