#include <codecvt>

// On Windows, the library of GCC 12.2 gives a path's `string()` in UTF-8, but makes a path from a string as if that
// were Latin-1. Later versions read UTF-8. The linker puts this function in place of the conversion at fault, so that
// every path that is made from text is right.
namespace laige {

// NOLINTNEXTLINE(misc-use-internal-linkage): the linker calls it by the name that follows
std::codecvt_base::result widen_utf8(const void* facet, std::mbstate_t& state, const char* from, const char* from_end,
                                     const char*& from_next, wchar_t* to, wchar_t* to_end,
                                     wchar_t*& to_next) __asm__("__wrap_" LAIGE_WIDENING_SYMBOL);

std::codecvt_base::result widen_utf8(const void* /*facet*/, std::mbstate_t& state, const char* from,
                                     const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
                                     wchar_t*& to_next) {
    return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}

}  // namespace laige
