#include <cmath>
#include <cstdio>
#include <new>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "commands.hpp"
#include "failure.hpp"
#include "laige/camera.hpp"
#include "laige/parse.hpp"

namespace laige::cli {
namespace {

constexpr int failed = 1;
constexpr int misused = 2;
constexpr double largest_side = 65536;
/// Every tick before it is simulated.
constexpr double last_tick = 10'000'000;

std::optional<glm::dvec2> parse_pair(std::string_view text, std::string_view separators, double low, double high) {
    const std::size_t middle = text.find_first_of(separators);
    if (middle == std::string_view::npos) return std::nullopt;
    const auto x = parse_number(text.substr(0, middle));
    const auto y = parse_number(text.substr(std::min(text.size(), text.find_first_not_of(' ', middle + 1))));
    if (!x || !y || std::min(*x, *y) < low || std::max(*x, *y) > high) return std::nullopt;
    return glm::dvec2(*x, *y);
}

std::optional<glm::ivec2> parse_whole_pair(std::string_view text, std::string_view separators, double low,
                                           double high) {
    const auto pair = parse_pair(text, separators, low, high);
    return pair && *pair == glm::dvec2(glm::ivec2(*pair)) ? std::optional(glm::ivec2(*pair)) : std::nullopt;
}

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

CLI::Option* add_path(CLI::App& app, const std::string& name, std::filesystem::path& path, const std::string& help) {
    return app.add_option_function<std::string>(
                  name, [&path](const std::string& text) { path = text; }, help)
        ->type_name("FILE");
}

void add_view_flags(CLI::App& app, ViewFlags& flags, const std::string& default_size) {
    add_path(app, "pack", flags.input, "A pack, or a .yaml scene to bake in memory")->required();
    add_parsed(app, "--size", "WxH", "In pixels (default: " + default_size + ")", "a size from 1x1 to 65536x65536",
               [&](const std::string& text) {
                   return (flags.size = parse_whole_pair(text, "xX", 1, largest_side)).has_value();
               });
    add_parsed(app, "--center", "X,Y", "The ground point in the middle (default: the scene's middle)",
               "two numbers from -32767 to 32767, such as 4.5,2", [&](const std::string& text) {
                   return (flags.center = parse_pair(text, ",", -max_coordinate, max_coordinate)).has_value();
               });
    add_parsed(app, "--zoom", "Z", "Screen pixels for each pixel of art", "a number from 1/4096 to 256, such as 0.5",
               [&](const std::string& text) {
                   flags.zoom = parse_number(text);
                   return flags.zoom >= min_zoom && flags.zoom <= max_zoom;
               });
    add_parsed(app, "--tick", "N", "The simulation tick to show", "a whole number from 0 to 10000000",
               [&](const std::string& text) {
                   const double tick = parse_number(text).value_or(-1);
                   if (tick < 0 || tick > last_tick || tick != std::floor(tick)) return false;
                   flags.tick = static_cast<std::uint32_t>(tick);
                   return true;
               });
    add_path(app, "--edits", flags.edits, "An edits file to apply");
    add_parsed(app, "--background", "COLOUR", "In place of the scene's", "a colour such as '#102030' or '#00000000'",
               [&](const std::string& text) {
                   return (flags.background = parse_colour(text.starts_with('#') ? text : "#" + text)).has_value();
               });
    app.add_option("--scene", flags.scene, "Which of the pack's scenes (default: the first)")->type_name("NAME");
}

/// The values of all flags. Parsing fills those of one command, and then runs it.
class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "laige " LAIGE_VERSION);
        app_.footer("Examples:\n  laige bake scene.yaml\n  laige view pack.bin\n  laige render --help");
        app_.require_subcommand(0, 1);
        add_bake();
        add_view();
        add_render();
        add_pick();
        add_inspect();
        add_bench();
    }

    int run(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& help) {
            return app_.exit(help);
        } catch (const CLI::ParseError& error) {
            report_misuse(error);
            return misused;
        }
        if (!app_.get_subcommands().empty()) return 0;
        fmt::print(stderr, "{}", app_.help());
        return misused;
    }

private:
    CLI::App& add_command(const std::string& name, const std::string& summary, const std::string& examples) {
        return *app_.add_subcommand(name, summary)->footer("Examples:\n" + examples);
    }

    void add_bake() {
        CLI::App& command = add_command("bake", "Turn scenes and their art into one pack",
                                        "  laige bake scene.yaml\n"
                                        "  laige bake town.yaml cave.yaml -o game.bin --depfile game.d");
        const auto store = [this](const std::vector<std::string>& paths) {
            bake_.scenes.assign(paths.begin(), paths.end());
        };
        command.add_option_function<std::vector<std::string>>("scenes", store, "YAML scenes")
            ->required()
            ->type_name("FILE");
        add_path(command, "-o,--output", bake_.output, "The pack to write (default: pack.bin)");
        add_path(command, "--depfile", bake_.depfile, "Also list every source file, for Make or Ninja");
        command.callback([this] { run_bake(bake_); });
    }

    void add_view() {
        CLI::App& command = add_command("view", "Open a window to look round a scene and edit its cells",
                                        "  laige view pack.bin\n"
                                        "  laige view scene.yaml --zoom 2 --edits edits.yaml");
        add_view_flags(command, view_, "1280x800");
        command.callback([this] { run_view(view_); });
    }

    void add_render() {
        CLI::App& command = add_command("render", "Draw a scene to a PNG; needs no display",
                                        "  laige render pack.bin -o whole.png\n"
                                        "  laige render pack.bin -o close.png --size 800x600 --center 10,12 --zoom 2");
        add_view_flags(command, view_, "the whole scene");
        add_path(command, "-o,--output", picture_, "The PNG to write (default: render.png)");
        command.callback([this] { run_render(view_, picture_); });
    }

    void add_pick() {
        CLI::App& command = add_command("pick", "Say what shows at pixels of the picture that `render` draws",
                                        "  laige pick pack.bin --at 400,300\n"
                                        "  laige pick pack.bin --size 800x600 --center 10,12 --at 10,20 --at 30,40");
        add_view_flags(command, view_, "the whole scene");
        const auto store = [this](const std::string& text) {
            const auto pixel = parse_whole_pair(text, ",", -1e9, 1e9);
            if (pixel) pixels_.push_back(*pixel);
            return pixel.has_value();
        };
        add_parsed(command, "--at", "PX,PY", "A pixel, from the top-left; one JSON line is printed for each",
                   "two whole numbers, such as 400,300", store)
            ->take_all()
            ->required();
        command.callback([this] { run_pick(view_, pixels_); });
    }

    void add_inspect() {
        CLI::App& command = add_command("inspect", "Verify a pack, and list its contents and sizes",
                                        "  laige inspect pack.bin\n"
                                        "  laige inspect pack.bin --json --pages atlas");
        add_path(command, "pack", inspect_.pack, "The pack")->required();
        add_path(command, "--pages", inspect_.pages, "Write each atlas page as a PNG in this folder")->type_name("DIR");
        command.add_flag("--json", inspect_.json, "Print JSON");
        command.callback([this] { run_inspect(inspect_); });
    }

    void add_bench() {
        CLI::App& command = add_command("bench", "Time part of the runtime beside its peers",
                                        "  laige bench depth-sort\n"
                                        "  laige bench depth-sort --json --repeats 500");
        command.add_option("name", bench_.name, "The benchmark")->required()->check(CLI::IsMember(benchmark_names()));
        command
            .add_option_function<int>(
                "--repeats", [this](int repeats) { bench_.repeats = repeats; }, "Timings of each subject on each case")
            ->check(CLI::Range(1, 1'000'000));
        command.add_flag("--json", bench_.json, "Print JSON");
        command.callback([this] { run_bench(bench_); });
    }

    void report_misuse(const CLI::ParseError& error) {
        const auto chosen = app_.get_subcommands();
        std::string message = printable(error.what());
        if (const auto rest = app_.remaining(); chosen.empty() && !rest.empty()) {
            std::vector<std::string_view> names;
            for (const CLI::App* command : app_.get_subcommands({})) names.emplace_back(command->get_name());
            const std::string_view guess = nearest(rest.front(), names);
            message = "unknown command " + quote(rest.front()) +
                      (guess.empty() ? "" : "; did you mean " + quote(guess) + "?");
        }
        fmt::print(stderr, "laige: error: {}\nSee `laige {}--help`.\n", message,
                   chosen.empty() ? "" : chosen.front()->get_name() + " ");
    }

    CLI::App app_{"laige bakes isometric scenes into packs, and shows what a game will draw of them.", "laige"};
    BakeOptions bake_;
    ViewFlags view_;
    std::filesystem::path picture_ = "render.png";
    std::vector<glm::ivec2> pixels_;
    InspectOptions inspect_;
    BenchOptions bench_;
};

void print_error(const char* message) {
    std::fprintf(stderr, "laige: error: %s\n", message);
}

}  // namespace
}  // namespace laige::cli

int main(int argc, char** argv) {
    using namespace laige::cli;
    try {
        const int status = CommandLine().run(argc, argv);
        if (std::fflush(stdout) == 0) return status;
        print_error("cannot write to standard output");
    } catch (const SourceErrors& errors) {
        std::fputs(errors.what(), stderr);
    } catch (const std::bad_alloc&) {
        print_error("out of memory");
    } catch (const std::exception& error) {
        print_error(laige::printable(error.what()).c_str());
    }
    return failed;
}
