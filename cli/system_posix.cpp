#include <csignal>

#include <unistd.h>

#include "system.hpp"

namespace laige::cli {
namespace {

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

void prepare_output() {
    // Past a limit on file size, a write then fails as it does on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
}

bool errors_go_to_terminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

void catch_interruptions() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, [](int) { interrupted = 1; });
}

bool was_interrupted() {
    return interrupted != 0;
}

std::string shell_word(std::string_view text) {
    std::string word;
    for (const char letter : text) {
        if (std::string_view(" !\"#$&'()*;<>?[\\]`{|}").find(letter) != std::string_view::npos) word += '\\';
        word += letter;
    }
    return word;
}

void backdate(const std::filesystem::path& file, std::chrono::system_clock::time_point time) {
    std::filesystem::last_write_time(file, std::chrono::file_clock::from_sys(time));
}

}  // namespace laige::cli
