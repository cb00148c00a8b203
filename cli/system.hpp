#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>

// What the commands ask of the operating system, apart from watching files and drawing.
namespace laige::cli {

/// Has writes reach their file unchanged, or fail with an error.
void prepare_output();

bool errors_go_to_terminal();

/// From now on Ctrl+C, or the closing of the terminal, only makes `was_interrupted` true.
void catch_interruptions();
bool was_interrupted();

/// Fit to paste into the system's shell.
std::string shell_word(std::string_view text);

/// Sets when the file was last written, as finely as the file system keeps it. Throws if it cannot.
void backdate(const std::filesystem::path& file, std::chrono::system_clock::time_point time);

}  // namespace laige::cli
