# For code that is better off with another level of optimisation than the release build's. MSVC has only the one.
if(NOT MSVC)
  foreach(level O0 O2 O3 Os)
    set(laige_${level} $<$<CONFIG:Release>:-${level}>)
  endforeach()
  if(EMSCRIPTEN)
    # Players wait for each byte, and a browser optimises again what runs most.
    set(laige_O2 $<$<CONFIG:Release>:-Oz>)
    set(laige_Os ${laige_O2})
  endif()
  # Nothing reads the floating-point flags, so comparisons may become vector selections.
  set(laige_vector_loops -fno-trapping-math $<$<NOT:$<CONFIG:Debug>>:-O3>)
endif()

# What a pack's bytes rely on. Fused multiply-adds would make them depend on the processor that baked.
if(MSVC)
  set(laige_exact_arithmetic /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
else()
  set(laige_exact_arithmetic $<$<NOT:$<BOOL:${laige_IS_TOP_LEVEL}>>:-fno-fast-math> -ffp-contract=off)
endif()

# So that a library may go into a game's shared library.
function(_laige_position_independent target)
  get_target_property(type ${target} TYPE)
  if(UNIX AND NOT EMSCRIPTEN AND NOT type STREQUAL EXECUTABLE)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    # Or no function could be inlined.
    target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  endif()
endfunction()

function(_laige_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4)
    # Warnings are errors only with the compilers that are tested.
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 sees an overlap in every "literal" + std::string (its bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # Clang 19 reports a deprecated call inside libstdc++ 12's stable_sort.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
  if(NOT APPLE)
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ON)
  endif()
endfunction()

# For a target that compiles a library's code.
function(laige_foreign_code_options target)
  target_compile_options(${target} PRIVATE -w ${laige_exact_arithmetic})
  _laige_position_independent(${target})
endfunction()

# The language level, warnings and sanitizers of the project's own targets. Only the language level reaches a game.
function(laige_compiler_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE ${laige_exact_arithmetic})
  _laige_position_independent(${target})
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # On Windows GCC trusts an inline function to keep the registers that its own copy keeps, but the linker may take
    # another copy, such as a debug game's.
    target_compile_options(${target} PRIVATE -fno-ipa-ra)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "AMD64|x86_64")
      # Nor does it align the stack for the AVX registers that it keeps there (its bug 54412).
      target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive- /EHsc /GR)
  endif()
  if(EMSCRIPTEN)
    # A program has one kind of exception throughout. Emscripten's own stack is 64 KB.
    target_compile_options(${target} PUBLIC -fwasm-exceptions PRIVATE -msimd128)
    target_link_options(${target} PUBLIC -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
  endif()
  if(laige_IS_TOP_LEVEL)
    _laige_warnings(${target})
  else()
    # A game's flags reach its sub-projects, and must break neither the build nor the checks of a pack.
    target_compile_options(${target} PRIVATE -w)
    if(NOT MSVC AND NOT EMSCRIPTEN)
      target_compile_options(${target} PRIVATE -fexceptions $<$<COMPILE_LANGUAGE:CXX>:-frtti>)
    endif()
    set_target_properties(${target} PROPERTIES SYSTEM ON)
  endif()
  if(LAIGE_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitizers} -fno-omit-frame-pointer)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC ${sanitizers})
  endif()
endfunction()
