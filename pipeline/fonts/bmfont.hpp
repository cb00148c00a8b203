#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "fonts/font_fault.hpp"
#include "laige/font_definition.hpp"

// AngelCode's BMFont, in its text, XML and binary forms. These throw a `Fault`.
namespace laige::fonts {

/// A line of the text form, or what stands for it in another.
struct BmFontTag {
    std::string name;
    Location where;
    std::map<std::string, std::string, std::less<>> values{};
};

/// Whether the bytes start as one of the forms does.
bool is_bmfont(std::string_view bytes);

void parse_bmfont(const std::filesystem::path& path, std::string_view bytes,
                  const std::function<void(const BmFontTag&)>& visit);

BitmapFont read_bmfont(const std::filesystem::path& path, std::string_view bytes);

}  // namespace laige::fonts
