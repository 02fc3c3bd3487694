find_package(Qt6 REQUIRED COMPONENTS Test)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(tickmark_testing STATIC ${support})
target_link_libraries(tickmark_testing PUBLIC tickmark_ui Qt6::Test)
target_compile_options(tickmark_testing PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>) # compiles in half the time
target_precompile_headers(tickmark_testing PRIVATE ${TICKMARK_COMMON_HEADERS} <QTemporaryDir> <QTest>)

# A program per file: Test*.cpp run under CTest, bench/Bench*.cpp are built by the target `benchmarks`.
function(tickmark_test_program source result)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} ${ARGN} "${source}")
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    target_link_libraries(${name} PRIVATE tickmark_testing)
    target_precompile_headers(${name} REUSE_FROM tickmark_testing)
    set(${result} ${name} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE tests CONFIGURE_DEPENDS Test*.cpp)
foreach(source IN LISTS tests)
    tickmark_test_program("${source}" name)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES TIMEOUT 300
        ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8")
endforeach()

tickmark_test_program(tools/Screenshots.cpp name EXCLUDE_FROM_ALL)
add_custom_target(screenshots COMMAND Screenshots -platform offscreen "${PROJECT_SOURCE_DIR}/docs/images")

add_custom_target(benchmarks)
file(GLOB benchmarks CONFIGURE_DEPENDS bench/Bench*.cpp)
foreach(source IN LISTS benchmarks)
    tickmark_test_program("${source}" name EXCLUDE_FROM_ALL)
    add_dependencies(benchmarks ${name})
endforeach()
