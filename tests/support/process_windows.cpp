#include <cstdlib>
#include <stdexcept>

#include "internal/file_windows.hpp"
#include "support/process.hpp"

// These tests run under Wine, so a program that is not an .exe, such as Python or Tiled, is the Linux machine's.
namespace laige::test {
namespace {

namespace fs = std::filesystem;

template <class Function>
Function* wine_function(const char* library, const char* name) {
    const FARPROC function = ::GetProcAddress(::GetModuleHandleA(library), name);
    if (!function) throw std::runtime_error("this test needs Wine, to run a Linux program");
    return reinterpret_cast<Function*>(reinterpret_cast<void (*)()>(function));
}

int run_on_linux(const fs::path& folder, const std::string& log, std::vector<std::string> command) {
    char* linux_folder = wine_function<char*(const wchar_t*)>("kernel32", "wine_get_unix_file_name")(folder.c_str());
    command.insert(command.begin(),
                   {"/bin/sh", "-c", R"(cd "$0" && exec "$@" >)" + log + ".out 2>" + log + ".err", linux_folder});
    ::HeapFree(::GetProcessHeap(), 0, linux_folder);
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    return wine_function<int(char**, int)>("ntdll", "__wine_unix_spawnvp")(arguments.data(), TRUE);
}

/// Backslashes are doubled only before a quotation mark.
std::string quoted_argument(const std::string& word) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        if (letter == '"') text.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + "\" ";
}

int run_on_windows(const fs::path& folder, const std::string& log, const std::vector<std::string>& command) {
    const auto create = [&](const char* extension) {
        windows::Handle file =
            windows::open(folder / (log + extension), GENERIC_WRITE, windows::share_all, CREATE_ALWAYS);
        ::SetHandleInformation(file.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        return file;
    };
    const windows::Handle out = create(".out");
    const windows::Handle err = create(".err");
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdOutput = out.get();
    start.hStdError = err.get();
    std::string line;
    for (const std::string& word : command) line += quoted_argument(word);
    PROCESS_INFORMATION started{};
    if (::CreateProcessW(nullptr, fs::path(line).wstring().data(), nullptr, nullptr, TRUE, DETACHED_PROCESS, nullptr,
                         folder.c_str(), &start, &started) == 0)
        throw std::runtime_error("cannot run " + command.front());
    const windows::Handle process(started.hProcess);
    const windows::Handle thread(started.hThread);
    ::WaitForSingleObject(process.get(), INFINITE);
    DWORD status = 0;
    ::GetExitCodeProcess(process.get(), &status);
    return static_cast<int>(status);
}

}  // namespace

Process::Process(const Workspace& workspace, const std::vector<std::string>& command) : workspace_(workspace) {
    ::_wputenv_s(L"XDG_CACHE_HOME", workspace.cache_home().c_str());
    const bool for_windows = command.front().ends_with(".exe") || fs::exists(command.front() + ".exe");
    status_ = for_windows ? run_on_windows(workspace.folder(), log_, command)
                          : run_on_linux(workspace.folder(), log_, command);
}

Process::~Process() = default;

bool Process::running() {
    return !status_;
}

Outcome run_laige(const Workspace& workspace, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), LAIGE_PROGRAM);
    return Process(workspace, arguments).wait();
}

}  // namespace laige::test
