cmake_minimum_required(VERSION 3.25)
project(Tickmark VERSION 0.3.0 LANGUAGES CXX)

option(TICKMARK_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/installer/cmake")
include(Toolchain)
include(CondaLibraries)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Widgets PrintSupport Svg)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
include(Install)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
