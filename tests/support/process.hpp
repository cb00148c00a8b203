#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/workspace.hpp"

namespace laige::test {

struct Outcome {
    int status = 0;  ///< The exit status, or 128 plus the signal.
    std::string out;
    std::string err;
};

/// A program running in a workspace. It is ended with its owner. Under Wine it has ended once it is made.
class Process {
public:
    Process(const Workspace& workspace, const std::vector<std::string>& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    bool running();
    void signal(int number) const;

    /// What it has printed so far.
    std::string out() const;
    std::string err() const;

    /// Throws if it does not end in time.
    Outcome wait();

private:
    static std::string next_log();

    const Workspace& workspace_;
    std::string log_ = next_log();
    int id_ = 0;
    std::optional<int> status_;
};

/// Runs the built program, with no display.
Outcome run_laige(const Workspace& workspace, std::vector<std::string> arguments);

/// Asks until the answer is yes. The deadline is only there so that a failing test ends.
bool eventually(const std::function<bool()>& condition);

}  // namespace laige::test
