laige_add_tests(laige_minimal_tests ../samples/minimal_test.cpp)
target_compile_definitions(laige_minimal_tests PRIVATE
  LAIGE_MINIMAL="$<TARGET_FILE:minimal>"
  LAIGE_MINIMAL_C="$<TARGET_FILE:minimal_c>"
  LAIGE_MINIMAL_SDL2="$<TARGET_FILE:minimal_sdl2>")
add_dependencies(laige_minimal_tests minimal minimal_c minimal_sdl2)

# These build games against the optimised libraries, so they have nothing to tell a sanitizer.
if(LAIGE_SANITIZE OR NOT LAIGE_INSTALL OR NOT CMAKE_BUILD_TYPE STREQUAL Release)
  return()
endif()

function(laige_add_shipping_test name python_name)
  add_test(NAME Shipping.${name}
    COMMAND /usr/bin/python3 -B -m unittest ${python_name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Shipping.${name} PROPERTIES ENVIRONMENT LAIGE_BUILD_DIR=${PROJECT_BINARY_DIR} TIMEOUT 1800)
endfunction()

laige_add_shipping_test(AddPack add_pack_test)
laige_add_shipping_test(Consumers consumers_test)
laige_add_shipping_test(Embed embed_test)
laige_add_shipping_test(Footprint footprint_test)
laige_add_shipping_test(Light light_test)
laige_add_shipping_test(Names names_test)
laige_add_shipping_test(NewSources new_sources_test)
laige_add_shipping_test(Tutorial tutorial_test)
set_tests_properties(Shipping.Consumers PROPERTIES PROCESSORS 2)
