#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "commands.hpp"

// Flags whose values need parsing. Each stores into its argument, which must outlive the parse.
namespace laige::cli {

CLI::Option* add_path(CLI::App& app, const std::string& name, std::filesystem::path& path, const std::string& help);
void add_view_flags(CLI::App& app, ViewFlags& flags, const std::string& default_size);
void add_pixels(CLI::App& app, std::vector<glm::ivec2>& pixels);

}  // namespace laige::cli
