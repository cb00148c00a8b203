#include <windows.h>

#include "alert.hpp"

namespace starfall {

// The game has no console there. Its manifest has Windows read this text as UTF-8.
void alert(const char* message) {
    MessageBoxA(nullptr, message, "Starfall", MB_ICONERROR);
}

}  // namespace starfall
