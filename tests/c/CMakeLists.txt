# Builds the C tests against an installed tadb, with each of its four libraries.

cmake_minimum_required(VERSION 3.16)
project(tadb_c_tests LANGUAGES C)

find_package(tadb REQUIRED)
find_package(Threads REQUIRED)
set(CMAKE_C_STANDARD 99)

foreach(suffix "" _shared)
  add_executable(api${suffix} api.c)
  target_link_libraries(api${suffix} PRIVATE tadb::reader${suffix} Threads::Threads)
  add_executable(load${suffix} load.c)
  target_link_libraries(load${suffix} PRIVATE tadb::load${suffix})
endforeach()

add_executable(hit_points ../../examples/c/hit_points.c)
target_link_libraries(hit_points PRIVATE tadb::reader)
