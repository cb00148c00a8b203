#include <thread>

#include "file_changes.hpp"

// For a system whose reports laige does not read. Changes are then found by looking now and then.
namespace laige::cli {

struct ChangeListener::State {};

ChangeListener::ChangeListener() = default;

ChangeListener::~ChangeListener() = default;

void ChangeListener::listen_to(std::span<const std::filesystem::path> /*paths*/) {}

bool ChangeListener::hear(std::chrono::milliseconds patience) {
    std::this_thread::sleep_for(patience);
    return false;
}

}  // namespace laige::cli
