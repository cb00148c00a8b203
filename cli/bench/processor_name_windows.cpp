#include <array>

#include <windows.h>

#include "host.hpp"

namespace laige::cli {

std::optional<std::string> processor_name() {
    std::array<char, 256> name{};
    DWORD size = sizeof name;
    if (::RegGetValueA(HKEY_LOCAL_MACHINE, R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", "ProcessorNameString",
                       RRF_RT_REG_SZ, nullptr, name.data(), &size) != ERROR_SUCCESS)
        return std::nullopt;
    return name.data();
}

}  // namespace laige::cli
