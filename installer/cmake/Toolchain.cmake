# Compiler cache, linker and warnings, the same for every target.

find_program(CCACHE ccache)
if(CCACHE)
    # The sloppiness lets ccache work with precompiled headers; the base folder lets checkouts share objects.
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime "${CCACHE}")
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
    # Designated initialisers leave out the fields that have defaults.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    # Qt asks for position-independent code, which would otherwise keep our own functions from being inlined.
    add_compile_options(-fno-semantic-interposition)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold HAS_MOLD)
    if(HAS_MOLD)
        add_link_options(-fuse-ld=mold)
    endif()
    if(LINUX)
        add_link_options(-Wl,--as-needed)
    endif()
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${TICKMARK_WERROR})

set(TICKMARK_COMMON_HEADERS
    <QCoreApplication> <QDate> <QHash> <QJsonArray> <QJsonObject> <QLocale> <QStringList>
    <algorithm> <cmath> <functional> <map> <memory> <numeric> <optional> <span> <variant> <vector>)

# Adds every source under the current folder to a target.
function(tickmark_add_folder target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    # moc looks for new headers only when a CMake file changes, so the list is written to one.
    set(list_file "${CMAKE_CURRENT_BINARY_DIR}/Sources.cmake")
    file(CONFIGURE OUTPUT "${list_file}" CONTENT "set(sources [[${sources}]])\n")
    include("${list_file}")
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
endfunction()
