# With tadb installed in DIR, or a release unpacked there, from the repository's root:
#   cmake -S examples/cpp -B target/cpp -DCMAKE_PREFIX_PATH=DIR && cmake --build target/cpp

cmake_minimum_required(VERSION 3.16)
project(tadb_example_engine LANGUAGES CXX)

find_package(tadb REQUIRED)

add_executable(engine engine.cpp)
target_compile_features(engine PRIVATE cxx_std_17)
target_link_libraries(engine PRIVATE tadb::load)
