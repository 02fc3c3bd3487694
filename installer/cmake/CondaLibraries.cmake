# Libraries that Debian lacks come from a conda-forge prefix. Only the files that we name are copied out of
# it, into one private folder, so that the prefix's ICU, Boost and zlib never shadow the system's.

set(TICKMARK_CONDA_PREFIX "$ENV{TICKMARK_CONDA_PREFIX}" CACHE PATH "The conda-forge prefix, if any")
set(TICKMARK_PRIVATE_LIB "${PROJECT_BINARY_DIR}/lib")
set(TICKMARK_PRIVATE_INCLUDE "${PROJECT_BINARY_DIR}/include")

function(tickmark_bundle)
    foreach(pattern IN LISTS ARGN)
        file(GLOB files "${TICKMARK_CONDA_PREFIX}/lib/${pattern}")
        file(COPY ${files} DESTINATION "${TICKMARK_PRIVATE_LIB}" FOLLOW_SYMLINK_CHAIN)
    endforeach()
endfunction()

function(tickmark_runtime_version library result)
    file(REAL_PATH "${library}" file)
    string(REGEX MATCH "[0-9.]+[0-9]$" version "${file}")
    string(REGEX REPLACE "^\\." "" version "${version}")
    set(${result} "${version}" PARENT_SCOPE)
endfunction()

# conda-forge's C++ libraries need its libstdc++ where the system's is older.
add_library(tickmark_conda_runtime INTERFACE)
if(LINUX AND TICKMARK_CONDA_PREFIX AND EXISTS "${TICKMARK_CONDA_PREFIX}/lib/libstdc++.so.6")
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libstdc++.so
        OUTPUT_VARIABLE system_runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
    tickmark_runtime_version("${system_runtime}" system_version)
    tickmark_runtime_version("${TICKMARK_CONDA_PREFIX}/lib/libstdc++.so.6" conda_version)
    if(conda_version VERSION_GREATER system_version)
        set(TICKMARK_BUNDLES_RUNTIME ON)
        tickmark_bundle(libstdc++.so.6 libgcc_s.so.1)
        target_link_libraries(tickmark_conda_runtime INTERFACE "${TICKMARK_PRIVATE_LIB}/libstdc++.so.6")
    endif()
endif()

# Links an optional library into a target and defines TICKMARK_HAS_<name> as 1 or 0. The system's copy wins,
# unless NO_SYSTEM says that it will not do. HEADER is the file to include; BUNDLE lists what the library needs.
# With SOURCE, only that file is given the definition and the header's top folder.
function(tickmark_optional_library target name)
    cmake_parse_arguments(arg "NO_SYSTEM" "HEADER;LIBRARY;SOURCE" "BUNDLE" ${ARGN})
    string(REGEX MATCH "^[^/]+" top "${arg_HEADER}")
    set(found 1)
    if(NOT arg_NO_SYSTEM)
        find_path(${name}_INCLUDE "${arg_HEADER}")
        find_library(${name}_LIBRARY "${arg_LIBRARY}")
    endif()
    set(file "lib${arg_LIBRARY}${CMAKE_SHARED_LIBRARY_SUFFIX}")
    if(${name}_INCLUDE AND ${name}_LIBRARY)
        set(folder "${${name}_INCLUDE}")
        target_link_libraries(${target} PRIVATE "${${name}_LIBRARY}")
    elseif(TICKMARK_CONDA_PREFIX AND EXISTS "${TICKMARK_CONDA_PREFIX}/lib/${file}")
        set(folder "${TICKMARK_PRIVATE_INCLUDE}")
        file(COPY "${TICKMARK_CONDA_PREFIX}/include/${top}" DESTINATION "${folder}")
        tickmark_bundle("${file}" ${arg_BUNDLE})
        target_link_libraries(${target} PRIVATE "${TICKMARK_PRIVATE_LIB}/${file}" tickmark_conda_runtime)
    else()
        message(STATUS "${name} was not found: what needs it will be greyed out")
        set(found 0)
    endif()
    if(found)
        target_include_directories(${target} SYSTEM PRIVATE "${folder}")
    endif()
    if(arg_SOURCE)
        set_source_files_properties("${arg_SOURCE}" PROPERTIES
            COMPILE_DEFINITIONS TICKMARK_HAS_${name}=${found} COMPILE_OPTIONS "-isystem${folder}/${top}")
    else()
        target_compile_definitions(${target} PUBLIC TICKMARK_HAS_${name}=${found})
    endif()
endfunction()
