#include <atomic>
#include <cstdio>

#include <fcntl.h>
#include <io.h>

#include "internal/file_windows.hpp"
#include "system.hpp"

#ifdef __MINGW32__
// Windows's shells leave `*.yaml` to the program, and this has its C library expand it.
extern "C" {
int _dowildcard = 1;  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)
}
#endif

namespace laige::cli {
namespace {

std::atomic<bool> interrupted = false;

BOOL WINAPI note_interruption(DWORD event) {
    interrupted = true;
    // Windows would end the program as soon as this returned. It waits some seconds for the main thread to do so.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) ::Sleep(INFINITE);
    return TRUE;
}

}  // namespace

void prepare_output() {
    for (std::FILE* stream : {stdout, stderr}) ::_setmode(::_fileno(stream), _O_BINARY);
    // The C library holds back errors that go to a file or a pipe.
    std::setvbuf(stderr, nullptr, _IONBF, 0);
}

bool errors_go_to_terminal() {
    DWORD mode = 0;
    return ::GetConsoleMode(::GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void catch_interruptions() {
    ::SetConsoleCtrlHandler(note_interruption, TRUE);
}

bool was_interrupted() {
    return interrupted;
}

std::string shell_word(std::string_view text) {
    const bool plain = text.find_first_of(" !#$%&'(),;=@[]^`{}") == std::string_view::npos;
    return plain ? std::string(text) : '"' + std::string(text) + '"';
}

void backdate(const std::filesystem::path& file, std::chrono::system_clock::time_point time) {
    // libstdc++'s last_write_time keeps whole seconds only.
    const std::int64_t ticks = windows::unix_epoch + time.time_since_epoch() / std::chrono::nanoseconds(100);
    const FILETIME written{static_cast<DWORD>(ticks), static_cast<DWORD>(ticks >> 32)};
    const windows::Handle handle = windows::open(file, FILE_WRITE_ATTRIBUTES);
    if (!handle || ::SetFileTime(handle.get(), nullptr, nullptr, &written) == 0)
        throw std::filesystem::filesystem_error("cannot set the time", file, windows::last_error());
}

}  // namespace laige::cli
