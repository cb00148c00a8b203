#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands.hpp"
#include "failure.hpp"
#include "laige/files.hpp"
#include "laige/pack.hpp"
#include "outputs.hpp"

namespace laige::cli {
namespace {

/// Linkers take no larger file.
constexpr std::uintmax_t largest_file = INT32_MAX;

/// What the room for a pack starts with. It is shorter than any pack, and the rest is zeros.
std::string mark_of(const std::string& pack) {
    return fmt::format("\x7F laige room {};", pack.size());
}

std::string source_of_room(const std::string& pack, const std::string& symbol) {
    const auto is_word = [](char letter) {
        return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
               (letter >= 'A' && letter <= 'Z');
    };
    if (symbol.empty() || symbol.front() <= '9' || !std::ranges::all_of(symbol, is_word))
        throw Failure(quote(symbol) + " is not a name in C++");
    // Numbers, since some compilers would make a string of the array's whole length.
    const std::string mark = mark_of(pack);
    return fmt::format(
        "// Made by `laige embed`, which copies the pack into this file's object.\n"
        "#include <cstddef>\n"
        "extern \"C\" {{\n"
        "extern const std::size_t {0}_size = {1};\n"
        "alignas(64) extern const unsigned char {0}_bytes[{1}] = {{{2:d}}};\n"
        "}}\n",
        symbol, pack.size(), fmt::join(mark, ", "));
}

/// An object file for several processors has a room for each.
std::string filled(const std::filesystem::path& room, const std::string& pack) {
    std::string object = require(read_file(room, largest_file));
    const std::string mark = mark_of(pack);
    const auto is_room = [&](std::size_t at) {
        return at < object.size() && pack.size() <= object.size() - at &&
               object.find_first_not_of('\0', at + mark.size()) >= at + pack.size();
    };
    std::size_t at = object.find(mark);
    if (!is_room(at))
        throw Failure(quote(room.string()) + " has no room for this pack; compile the source made for it, without LTO");
    for (; is_room(at); at = object.find(mark, at + pack.size())) object.replace(at, pack.size(), pack);
    return object;
}

}  // namespace

void run_embed(const EmbedOptions& options) {
    refuse_to_overwrite(options.output, std::array{options.pack, options.room});
    refuse_to_replace_source(options.output, {".png"});
    const std::string pack = require(read_file(options.pack, largest_file));
    require(Pack::from_memory(std::as_bytes(std::span(pack))));
    require(replace_file(options.output,
                         options.room.empty() ? source_of_room(pack, options.symbol) : filled(options.room, pack)));
}

}  // namespace laige::cli
