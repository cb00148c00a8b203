#include <cstdio>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "commands.hpp"
#include "failure.hpp"
#include "flags.hpp"
#include "system.hpp"

namespace laige::cli {
namespace {

constexpr int failed = 1;
constexpr int misused = 2;

/// The values of all flags. Parsing fills those of one command, and then runs it.
class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "laige " LAIGE_VERSION);
        app_.footer(
            "Examples:\n  laige new village\n  laige bake scene.yaml\n  laige view pack.bin\n  laige render --help");
        app_.require_subcommand(0, 1);
        // Or on Windows a path such as /maps/town.yaml would be a flag.
        app_.allow_windows_style_options(false);
        add_new();
        add_bake();
        add_view();
        add_render();
        add_pick();
        add_inspect();
        add_embed();
#ifdef LAIGE_BENCH
        add_bench();
#endif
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

    void add_new() {
        CLI::App& command = add_command("new", "Write a small scene with art, to start from", "  laige new village");
        add_path(command, "folder", folder_, "Where to write it; no file there is replaced")
            ->required()
            ->type_name("DIR");
        command.callback([this] { run_new(folder_); });
    }

    void add_bake() {
        CLI::App& command = add_command("bake", "Turn scenes and their art into one pack",
                                        "  laige bake scene.yaml\n"
                                        "  laige bake town.yaml cave.yaml -o game.bin --depfile game.d");
        const auto store = [this](const std::vector<std::string>& paths) {
            bake_.scenes.assign(paths.begin(), paths.end());
        };
        command.add_option_function<std::vector<std::string>>("scenes", store, "YAML scenes or Tiled maps")
            ->required()
            ->type_name("FILE");
        add_path(command, "-o,--output", bake_.output, "The pack to write (default: pack.bin)");
        add_path(command, "--depfile", bake_.depfile, "Also list every source file, for Make or Ninja");
        command
            .add_flag_callback(
                "--for-cmake", [this] { bake_.depfile_reader = DepfileReader::cmake; },
                "Write the depfile for CMake's DEPFILE, which reads fewer names")
            ->needs("--depfile");
        add_path(command, "--source-root", bake_.source_root,
                 "Where else the depfile may list folders in which a source could appear (default: .)")
            ->type_name("DIR")
            ->needs("--depfile");
        add_path(command, "--has-light", bake_.has_light,
                 "Also keep `true` or `false` in this file, for a game to include: whether any scene has light");
        command.add_flag("--es", bake_.es, "Fail, and not only warn, if WebGL or OpenGL ES would refuse a material");
        command.add_flag("--watch", bake_.watch, "Bake again whenever a source is saved, until Ctrl+C");
        command.callback([this] { run_bake(bake_); });
    }

    void add_view() {
        CLI::App& command =
            add_command("view", "Open a window to look round a scene and edit its cells; it reloads on save",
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
        add_pixels(command, pixels_);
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

    /// Not listed in the help, since it is for `laige_add_pack`.
    void add_embed() {
        CLI::App& command = add_command("embed", "Put a pack in an object file, in two steps",
                                        "  laige embed pack.bin --symbol game -o room.cpp\n"
                                        "  c++ -c room.cpp\n"
                                        "  laige embed pack.bin --into room.o -o pack.o");
        command.group("");
        add_path(command, "pack", embed_.pack, "The pack")->required();
        add_path(command, "-o,--output", embed_.output, "The source or the object file to write")->required();
        CLI::Option* symbol = command.add_option("--symbol", embed_.symbol, "Declare NAME_bytes and NAME_size")
                                  ->type_name("NAME")
                                  ->capture_default_str();
        add_path(command, "--into", embed_.room, "That source, compiled")->excludes(symbol);
        command.callback([this] { run_embed(embed_); });
    }

    void add_bench() {
        CLI::App& command = add_command("bench", "Time part of the runtime beside its peers, or your own scene",
                                        "  laige bench depth-sort --json --repeats 500\n"
                                        "  laige bench frame --case reference --case trees\n"
                                        "  laige bench draw scene.yaml --zoom 0.5");
        CLI::Option* name =
            command.add_option("name", bench_.name, "The benchmark")->check(CLI::IsMember(benchmark_names()));
        CLI::Option* cases =
            command.add_option("--case", bench_.cases, "Run only this case, or those that start so; may be repeated")
                ->type_name("NAME")
                ->allow_extra_args(false);
        CLI::Option* alone =
            command.add_flag("--alone", bench_.alone, "Leave out each case's base and peers, for a profiler");
        add_timing_flags(command);

        CLI::App& draw = *command.add_subcommand("draw", "Time whole frames of a scene or a pack; needs no display");
        draw.footer("Examples:\n  laige bench draw pack.bin\n  laige bench draw scene.yaml --zoom 0.5 --json");
        add_view_flags(draw, view_, "1920x1080");
        add_timing_flags(draw);
        command.callback([this, &draw, name, cases, alone] {
            if (!draw.parsed()) {
                if (name->empty()) throw CLI::RequiredError("the name of a benchmark, or `draw`,");
                run_bench(bench_);
                return;
            }
            for (const CLI::Option* other : {name, cases, alone}) {
                if (!other->empty()) throw CLI::ExcludesError("draw", other->get_name());
            }
            run_bench_draw(view_, bench_);
        });
    }

    void add_timing_flags(CLI::App& command) {
        command
            .add_option_function<int>(
                "--repeats", [this](int repeats) { bench_.repeats = repeats; }, "Timings of each subject on each case")
            ->check(CLI::Range(1, 1'000'000));
        command.add_flag("--json", bench_.json, "Print JSON");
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
    std::filesystem::path folder_;
    BakeOptions bake_;
    ViewFlags view_;
    std::filesystem::path picture_ = "render.png";
    std::vector<glm::ivec2> pixels_;
    InspectOptions inspect_;
    EmbedOptions embed_;
    BenchOptions bench_;
};

void report(const std::exception& error) {
    try {
        // Unlike the C library, it writes any script to a console on Windows.
        fmt::print(stderr, "{}", report_of(error));
    } catch (const std::exception&) {
        std::fputs(report_of(error).c_str(), stderr);
    }
}

}  // namespace
}  // namespace laige::cli

int main(int argc, char** argv) {
    using namespace laige::cli;
    prepare_output();
    try {
        const int status = CommandLine().run(argc, argv);
        if (std::fflush(stdout) == 0) return status;
        throw Failure("cannot write to standard output");
    } catch (const std::exception& error) {
        report(error);
    }
    return failed;
}
