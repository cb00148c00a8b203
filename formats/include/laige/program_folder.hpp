#pragma once

#include <filesystem>

namespace laige {

/// The folder of the running program, whatever the current folder is. In a browser it is the root
/// of the preloaded files. Empty if the system does not say.
std::filesystem::path program_folder();

}  // namespace laige
