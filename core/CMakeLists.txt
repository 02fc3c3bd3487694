find_package(Boost 1.74 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(EXPAT REQUIRED)
find_package(FastFloat REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(PkgConfig REQUIRED)
find_package(SQLite3 REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(xlsxwriter REQUIRED IMPORTED_TARGET xlsxwriter)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_library(tickmark_core STATIC)
tickmark_add_folder(tickmark_core)
target_include_directories(tickmark_core PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(tickmark_core PUBLIC TICKMARK_VERSION="${PROJECT_VERSION}")
target_precompile_headers(tickmark_core PRIVATE ${TICKMARK_COMMON_HEADERS})
target_link_libraries(tickmark_core
    PUBLIC Qt6::Core Qt6::Concurrent
    PRIVATE Boost::headers Eigen3::Eigen FastFloat::fast_float hwy::hwy hwy::hwy_contrib ICU::i18n ICU::uc PkgConfig::libzip
            EXPAT::EXPAT PkgConfig::xlsxwriter PkgConfig::xxhash SQLite::SQLite3)

tickmark_optional_library(tickmark_core LIGHTGBM HEADER LightGBM/c_api.h LIBRARY _lightgbm
    BUNDLE libboost_filesystem.so.* libOpenCL.so.1)
tickmark_optional_library(tickmark_core XGBOOST HEADER xgboost/c_api.h LIBRARY xgboost
    SOURCE learning/learners/XgBoost.cpp)
tickmark_optional_library(tickmark_core HIGHS HEADER highs/interfaces/highs_c_api.h LIBRARY highs
    SOURCE learning/learners/LinearProgramme.cpp BUNDLE libhighs.so.1)

# LightGBM runs on the system's OpenMP, which one file of ours keeps from spinning.
find_package(OpenMP REQUIRED COMPONENTS CXX)
set_source_files_properties(learning/learners/SpinGuard.cpp PROPERTIES
    COMPILE_OPTIONS "${OpenMP_CXX_FLAGS}" SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(tickmark_core PRIVATE ${OpenMP_CXX_LIBRARIES})

file(GLOB_RECURSE resources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/*")
qt_add_resources(tickmark_core resources BASE "${PROJECT_SOURCE_DIR}/resources" PREFIX / FILES ${resources})

find_library(STEMMER_LIBRARY stemmer REQUIRED)
find_package(LibXml2 REQUIRED)
target_link_libraries(tickmark_core PRIVATE "${STEMMER_LIBRARY}" LibXml2::LibXml2)
include(WordNet)
tickmark_embed_wordnet(tickmark_core)
