#include <csignal>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/process.hpp"

namespace laige::test {

Process::Process(const Workspace& workspace, const std::vector<std::string>& command) : workspace_(workspace) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, workspace.folder().c_str());
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (log_ + ".out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (log_ + ".err").c_str(), O_WRONLY | O_CREAT, 0600);
    // Mesa then prints every misuse of OpenGL, for the destructor to find.
    ::setenv("MESA_DEBUG", "1", 1);
    ::setenv("XDG_CACHE_HOME", workspace.cache_home().c_str(), 1);
    const int error = posix_spawnp(&id_, command.front().c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        throw std::runtime_error("cannot run " + command.front() + "; `./dev test` installs what tests need");
}

Process::~Process() {
    signal(SIGTERM);
    if (!eventually([&] { return !running(); })) {
        signal(SIGKILL);
        ::waitpid(id_, nullptr, 0);
    }
    EXPECT_THAT(workspace_.read(log_ + ".err"), testing::Not(testing::HasSubstr("Mesa: User error")));
}

bool Process::running() {
    if (int status = 0; !status_ && ::waitpid(id_, &status, WNOHANG) == id_)
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return !status_;
}

void Process::signal(int number) const {
    if (!status_) ::kill(id_, number);
}

Outcome run_laige(const Workspace& workspace, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", LAIGE_PROGRAM});
    return Process(workspace, arguments).wait();
}

}  // namespace laige::test
