#include "call.hpp"

#include <exception>
#include <new>
#include <string>

namespace laige::capi {
namespace {

/// Of a fixed size, so that a failure to allocate can be reported.
thread_local std::array<char, 4096> last_message{};

/// Joins the parts into the thread's message. What does not fit is cut off between two characters.
laige_status report(laige_status status, std::initializer_list<std::string_view> parts) noexcept {
    const auto continues_character = [](char byte) { return (byte & 0xC0) == 0x80; };
    std::size_t size = 0;
    for (const std::string_view part : parts) {
        std::size_t fitting = std::min(part.size(), last_message.size() - 1 - size);
        while (fitting > 0 && fitting < part.size() && continues_character(part[fitting])) --fitting;
        size += part.copy(&last_message[size], fitting);
    }
    last_message[size] = '\0';
    return status;
}

/// From a list such as "world, array(sprites, count), or_null(options)".
std::string_view name_of_argument(std::string_view arguments, std::size_t index) {
    for (int depth = 0; index > 0; arguments.remove_prefix(1)) {
        if (arguments.front() == '(') ++depth;
        if (arguments.front() == ')') --depth;
        if (arguments.front() == ',' && depth == 0) --index;
    }
    arguments = arguments.substr(0, arguments.find_first_of(",)"));
    return arguments.substr(arguments.find_last_of(" (") + 1);
}

}  // namespace

Fault fault_of_handle(const void* handle, const void* kind) {
    const Entry* entry = find_entry(handle);
    if (!entry) return {"was destroyed, or is not a handle"};
    if (entry->kind != kind) return {"is a handle of another kind"};
    return {entry->in_callback ? "cannot be used from its own callback" : nullptr};
}

Call::Call(const char* function, const char* arguments, std::initializer_list<Fault> faults) noexcept
    : function_(function) {
    const Fault* fault = std::ranges::find_if(faults, [](Fault each) { return each.problem != nullptr; });
    if (fault == faults.end()) return;
    const std::string_view name = name_of_argument(arguments, static_cast<std::size_t>(fault - faults.begin()));
    status_ = report(LAIGE_ERROR_INVALID, {function, ": ", name, fault->field ? "'s " : "",
                                           fault->field ? fault->field : "", " ", fault->problem});
}

laige_status Call::run(const void* work, Result<> (*call)(const void* work)) const noexcept {
    if (status_ != LAIGE_OK) return status_;
    try {
        const Result<> result = call(work);
        if (result) return LAIGE_OK;
        return report(static_cast<laige_status>(result.error().code) + 1, {function_, ": ", result.error().message});
    } catch (const std::bad_alloc&) {
        return report(LAIGE_ERROR_MEMORY, {function_, ": out of memory"});
    } catch (const std::exception& error) {
        return report(LAIGE_ERROR_EXCEPTION, {function_, ": ", error.what()});
    } catch (...) {
        return report(LAIGE_ERROR_EXCEPTION, {function_, ": a callback threw an exception"});
    }
}

void destroy_unless_lent(const void* handle) {
    if (const Entry* entry = find_entry(handle); entry != nullptr && !entry->lent) remove_entry(handle);
}

Result<> put_count(std::size_t size, std::size_t capacity, std::size_t* count) {
    *count = size;
    if (capacity == 0 || size <= capacity) return {};
    return fail(ErrorCode::budget,
                "the list has " + std::to_string(size) + " items, and the array holds " + std::to_string(capacity));
}

tl::unexpected<Error> refuse_item(const char* array, std::size_t index, Fault fault) {
    std::string message = array;
    message.append("[").append(std::to_string(index)).append("]'s ").append(fault.field).append(" ");
    return fail(ErrorCode::invalid, message.append(fault.problem));
}

}  // namespace laige::capi

const char* laige_error_message() {
    return laige::capi::last_message.data();
}

laige_version laige_library_version() {
    static_assert(LAIGE_VERSION_MAJOR == LAIGE_PROJECT_MAJOR && LAIGE_VERSION_MINOR == LAIGE_PROJECT_MINOR &&
                      LAIGE_VERSION_PATCH == LAIGE_PROJECT_PATCH,
                  "laige/c/base.h must have the project's version");
    return {LAIGE_VERSION_MAJOR, LAIGE_VERSION_MINOR, LAIGE_VERSION_PATCH};
}
