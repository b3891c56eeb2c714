# From the repository's root:
#   cargo rustc --release -p tadb-c --crate-type staticlib
#   cmake -S examples/cpp -B target/cpp && cmake --build target/cpp
# With a downloaded release instead, pass -DCMAKE_PREFIX_PATH=<its folder> to the first cmake.

cmake_minimum_required(VERSION 3.16)
project(tadb_example_engine LANGUAGES CXX)

set(repository "${CMAKE_CURRENT_SOURCE_DIR}/../..")
find_path(TADB_INCLUDE_DIR tadb.h HINTS "${repository}/runtime/c/include")
find_library(TADB_LIBRARY NAMES libtadb_c.a tadb_c.lib HINTS "${repository}/target/release")
find_package(Threads REQUIRED)

add_library(tadb STATIC IMPORTED)
set_target_properties(tadb PROPERTIES IMPORTED_LOCATION "${TADB_LIBRARY}")
target_include_directories(tadb INTERFACE "${TADB_INCLUDE_DIR}")
# What Rust's standard library needs of the system.
if(WIN32)
  target_link_libraries(tadb INTERFACE advapi32 dbghelp ntdll userenv ws2_32)
else()
  target_link_libraries(tadb INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)
endif()

add_executable(engine engine.cpp)
target_compile_features(engine PRIVATE cxx_std_17)
target_link_libraries(engine PRIVATE tadb)
