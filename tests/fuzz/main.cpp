// laige_fuzz --reader=NAME [--write-seeds=FOLDER] [libFuzzer's flags, folders and files]
#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include <fmt/format.h>

#include "laige/files.hpp"
#include "targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace laige::fuzz {
namespace {

struct Target {
    std::string_view name;
    bool (*read)(std::string_view input);
    void (*mutate)(std::string& input, Random& random);
    std::vector<std::string> (*seeds)();
};

constexpr std::array targets{
    Target{"scene", read_scene_input, mutate_text, [] { return kept_seeds("scene"); }},
    Target{"grid", read_grid_input, mutate_text, [] { return kept_seeds("grid"); }},
    Target{"tiled", read_tiled_input, mutate_text, [] { return kept_seeds("tiled"); }},
    Target{"aseprite", read_aseprite_input, mutate_aseprite, aseprite_seeds},
    Target{"font", read_font_input, mutate_font, font_seeds},
    Target{"pack", read_pack_input, mutate_pack, pack_seeds},
    Target{"edits", read_edits_input, mutate_edits, edits_seeds},
};

const Target* chosen = nullptr;

std::string_view value_of(std::string_view flag, std::span<char*> arguments) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(flag)) return argument.substr(flag.size());
    }
    return {};
}

void start(std::span<char*> arguments) {
    chosen = std::ranges::find(targets, value_of("--reader=", arguments), &Target::name);
    expect(chosen != targets.end(), "--reader names a target");
    const std::filesystem::path folder = value_of("--write-seeds=", arguments);
    if (folder.empty()) return;
    for (int index = 0; const std::string& seed : chosen->seeds()) {
        const std::string name = fmt::format("seed-{:02}", index++);
        expect(chosen->read(seed), name + " is accepted");
        expect(replace_file(folder / name, seed).has_value(), name + " can be written");
    }
    std::exit(0);
}

}  // namespace

void mutate_bytes(std::string& bytes, std::size_t most) {
    const std::size_t size = std::min(bytes.size(), most);
    bytes.resize(most);
    if (most > 0) bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, most));
}

}  // namespace laige::fuzz

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter)
extern "C" {

int LLVMFuzzerInitialize(int* count, char*** arguments) {
    laige::fuzz::start({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    laige::fuzz::chosen->read({reinterpret_cast<const char*>(data), size});
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    laige::fuzz::Random random(seed);
    std::string input(data, data + size);
    laige::fuzz::chosen->mutate(input, random);
    return input.copy(reinterpret_cast<char*>(data), most);
}

/// What `std::thread::hardware_concurrency` asks. On one thread, an input always has the same coverage.
int get_nprocs() {
    return 1;
}
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
