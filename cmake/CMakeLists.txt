# Builds tadb's C libraries with cargo, and installs them with their headers, a CMake package and
# pkg-config files. From the repository's root:
#
#   cmake -S cmake -B target/c && cmake --build target/c && cmake --install target/c --prefix DIR

cmake_minimum_required(VERSION 3.16)

set(repository "${CMAKE_CURRENT_SOURCE_DIR}/..")
file(STRINGS "${repository}/Cargo.toml" version_line REGEX "^version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(tadb VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

option(TADB_LOAD "Also build tadb_c_load, which holds the compiler" ON)
option(TADB_ZSTD "Let tadb_c open .tadb.zst, as tadb_c_load always does" OFF)
set(TADB_CARGO_PROFILE release CACHE STRING "release, or dev for a quick build")
set(TADB_CARGO_TARGET "" CACHE STRING "Rust's name for the target, when cross-compiling")
set(TADB_CARGO_FLAGS "" CACHE STRING "More arguments for cargo, as a list")
find_program(CARGO cargo REQUIRED)

# It rises when a function is removed or changes. A new key does not raise it.
set(abi 1)

set(cargo_folder "${CMAKE_CURRENT_BINARY_DIR}/cargo")
string(REGEX REPLACE "^dev$" debug profile_folder "${TADB_CARGO_PROFILE}")
set(built "${cargo_folder}/${TADB_CARGO_TARGET}/${profile_folder}")
set(cargo_flags --locked --profile ${TADB_CARGO_PROFILE} --target-dir "${cargo_folder}")
if(TADB_CARGO_TARGET)
  list(APPEND cargo_flags --target ${TADB_CARGO_TARGET})
endif()

# What Rust's standard library needs of the system, and what drops the code that is never called.
if(WIN32)
  set(system_libraries advapi32 dbghelp ntdll userenv ws2_32)
else()
  set(system_libraries pthread ${CMAKE_DL_LIBS} m)
endif()
if(MSVC)
  set(drop_unused /OPT:REF)
elseif(APPLE)
  set(drop_unused -Wl,-dead_strip)
else()
  set(drop_unused -Wl,--gc-sections)
endif()

file(RELATIVE_PATH lib_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_PREFIX}")
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE system_flags)
list(JOIN system_flags " " system_flags)
set(imports "")

# Builds and installs the static and the shared library of a crate. Later arguments go to cargo.
function(tadb_library name crate header description)
  string(REPLACE - _ library ${crate})
  set(static ${CMAKE_STATIC_LIBRARY_PREFIX}${library}${CMAKE_STATIC_LIBRARY_SUFFIX})
  set(lib ${CMAKE_INSTALL_LIBDIR})
  if(WIN32)
    set(shared ${CMAKE_INSTALL_BINDIR}/${library}.dll)
    set(import_library ${CMAKE_IMPORT_LIBRARY_PREFIX}${library}.dll${CMAKE_STATIC_LIBRARY_SUFFIX})
    install(PROGRAMS "${built}/${library}.dll" TYPE BIN)
    install(FILES "${built}/${import_library}" TYPE LIB)
    set(shared_property "IMPORTED_IMPLIB \"\${PACKAGE_PREFIX_DIR}/${lib}/${import_library}\"")
  else()
    set(plain lib${library}${CMAKE_SHARED_LIBRARY_SUFFIX})
    if(APPLE)
      set(file lib${library}.${abi}.dylib)
      set(soname @rpath/${file})
      set(link_flag -Clink-arg=-Wl,-install_name,${soname})
    else()
      set(file ${plain}.${abi})
      set(soname ${file})
      set(link_flag -Clink-arg=-Wl,-soname,${soname})
    endif()
    set(shared ${lib}/${file})
    file(CREATE_LINK ${file} "${CMAKE_CURRENT_BINARY_DIR}/${plain}" SYMBOLIC)
    install(PROGRAMS "${built}/${plain}" TYPE LIB RENAME ${file})
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${plain}" TYPE LIB)
    set(shared_property "IMPORTED_SONAME ${soname}")
  endif()

  # Cargo leaves the standard library's debug information, some megabytes, in a static library.
  if(MSVC OR NOT TADB_CARGO_PROFILE STREQUAL release)
    set(finish "${CMAKE_COMMAND}" -E copy "${built}/${static}" "${CMAKE_CURRENT_BINARY_DIR}/${static}")
  else()
    set(finish "${CMAKE_STRIP}" -S -o "${CMAKE_CURRENT_BINARY_DIR}/${static}" "${built}/${static}")
  endif()
  # Cargo optimises across crates only when the Rust library is not built too.
  add_custom_target(${library} ALL
    COMMAND "${CARGO}" rustc --package ${crate} --crate-type staticlib,cdylib
      ${cargo_flags} ${TADB_CARGO_FLAGS} ${ARGN} -- ${link_flag}
    COMMAND ${finish}
    WORKING_DIRECTORY "${repository}"
    USES_TERMINAL VERBATIM)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${static}" TYPE LIB)
  install(FILES "${repository}/${header}" TYPE INCLUDE)

  configure_file(tadb.pc.in ${library}.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${library}.pc" DESTINATION ${lib}/pkgconfig)
  set(imports "${imports}_tadb_import(${name} ${lib}/${static} ${shared} ${shared_property})\n" PARENT_SCOPE)
endfunction()

if(TADB_ZSTD)
  set(reader_features --features zstd)
endif()
tadb_library(reader tadb-c runtime/c/include/tadb.h
  "Looks up Total Annihilation's rules in a pack" ${reader_features})
if(TADB_LOAD)
  tadb_library(load tadb-c-load compiler/c/include/tadb_load.h
    "Loads Total Annihilation's rules from a game folder, and looks them up")
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tadb)
configure_package_config_file(tadb-config.cmake.in tadb-config.cmake INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(tadb-config-version.cmake COMPATIBILITY SameMinorVersion)
install(
  FILES "${CMAKE_CURRENT_BINARY_DIR}/tadb-config.cmake" "${CMAKE_CURRENT_BINARY_DIR}/tadb-config-version.cmake"
  DESTINATION ${package_folder})
