#include "laige/program_folder.hpp"

namespace laige {

std::filesystem::path program_folder() {
    return "/";
}

}  // namespace laige
