#include <cstdio>

#include <CLI/CLI.hpp>

#include "draw_cases.hpp"

// A program of its own, so that laige links neither SDL2 nor SFML.
int main(int argc, char** argv) {
    using namespace laige::cli;
    try {
        CaseChoice choice;
        std::string pictures;
        bool json = false;
        CLI::App app("Times whole frames of laige beside SDL2 and SFML.", "laige-peers");
        app.add_option("cases", choice.names, "Run only these cases, or those that start so")->type_name("NAME");
        app.add_option_function<int>(
               "--repeats", [&](int repeats) { choice.repeats = repeats; }, "Frames of each subject on each case")
            ->check(CLI::Range(1, 1'000'000));
        app.add_option("--pictures", pictures, "Write what each subject drew in this folder")->type_name("DIR");
        app.add_flag("--alone", choice.alone, "Time only laige, and without each case's base, for a profiler");
        app.add_flag("--json", json, "Print JSON");
        try {
            app.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return app.exit(error) == 0 ? 0 : 2;
        }
        print_report(bench_peers(choice, pictures), json);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "laige-peers: error: %s\n", error.what());
        return 1;
    }
}
