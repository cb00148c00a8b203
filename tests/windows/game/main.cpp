#include <cstdio>
#include <fstream>

#include "game_pack.hpp"
#include "inside_pack.hpp"

// Checks both its packs, and writes out the embedded one.
int main() try {
    if (!game_pack::open().value().verify_all() || !inside_pack::open().value().verify_all()) return 2;
    const auto bytes = inside_pack::bytes();
    std::ofstream("inside.bin", std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
