#include "rules/first_save.hpp"

#include <cstdint>
#include <sstream>
#include <string>

// It is a line with a checksum of the rest, a line of numbers, and edits in format 1 of docs/saved-edits-format.md.
namespace starfall {
namespace {

std::string first_line_for(std::string_view rest) {
    std::uint64_t fnv1a = 0xcbf29ce484222325;
    for (const char byte : rest) fnv1a = (fnv1a ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return "starfall 1 " + std::to_string(fnv1a) + "\n";
}

std::string_view after_line(std::string_view bytes) {
    return bytes.substr(bytes.find('\n') + 1);
}

int i16_at(std::string_view bytes, std::size_t at) {
    return static_cast<std::int16_t>(static_cast<unsigned char>(bytes[at]) | static_cast<unsigned char>(bytes[at + 1])
                                                                                 << 8);
}

}  // namespace

std::optional<FirstSave> FirstSave::parse(std::string_view bytes) {
    const std::string_view rest = after_line(bytes);
    const std::string_view edits = after_line(rest);
    std::istringstream numbers{std::string(rest)};
    FirstSave save;
    bool on_deck = false;
    numbers >> save.hero.cell.x >> save.hero.cell.y >> on_deck >> save.earth >> save.found >> save.won;
    if (!numbers || !bytes.starts_with(first_line_for(rest))) return std::nullopt;
    save.hero.level = on_deck ? Level::deck : Level::ground;

    constexpr std::size_t first_cell = 28;
    constexpr std::size_t cell_size = 18;
    // The ground was the first tilemap, so its cells come first.
    for (std::size_t at = first_cell; at + cell_size <= edits.size() && i16_at(edits, at) == 0; at += cell_size)
        save.heights.emplace_back(glm::ivec2(i16_at(edits, at + 4), i16_at(edits, at + 6)), i16_at(edits, at + 12));
    return save;
}

}  // namespace starfall
