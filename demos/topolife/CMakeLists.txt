find_package(fmt REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)
# It would define macros that C++ has anyway, and the precompiled headers could then not be used.
set_target_properties(PkgConfig::ncursesw PROPERTIES INTERFACE_COMPILE_OPTIONS "")

# Debian has cpp-httplib as a library, and others as one header.
pkg_check_modules(httplib QUIET IMPORTED_TARGET cpp-httplib)
if(httplib_FOUND)
  set(httplib_target PkgConfig::httplib)
else()
  find_path(TOPOLIFE_HTTPLIB_FOLDER httplib.h REQUIRED)
  set(httplib_target topolife_httplib)
  add_library(${httplib_target} INTERFACE IMPORTED)
  target_include_directories(${httplib_target} INTERFACE ${TOPOLIFE_HTTPLIB_FOLDER})
endif()

# The page's files become string literals, so the command needs nothing beside it.
file(GLOB page_names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page page/*)
foreach(name IN LISTS page_names)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${name})
  file(READ page/${name} text)
  string(APPEND page_files "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/page_files.inc CONTENT "@page_files@" @ONLY)

# All of the command but its main function, of which there are two.
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS command/*.cpp player/*.cpp server/*.cpp)
add_library(topolife_command_parts STATIC ${command_sources})
target_include_directories(topolife_command_parts SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(topolife_command_parts PUBLIC . ${topolife_shared_sources})
target_compile_definitions(topolife_command_parts PRIVATE TOPOLIFE_VERSION="${PROJECT_VERSION}")
target_link_libraries(topolife_command_parts
  PUBLIC topolife::topolife topolife::pictures topolife::search topolife_terminal
  PRIVATE PNG::PNG CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::ncursesw ${httplib_target} Threads::Threads)
if(TARGET topolife::readers)
  target_link_libraries(topolife_command_parts PRIVATE topolife::readers)
  target_compile_definitions(topolife_command_parts PRIVATE TOPOLIFE_HAS_READERS)
endif()
topolife_options(topolife_command_parts)

add_executable(topolife_command main.cpp)
set_target_properties(topolife_command PROPERTIES OUTPUT_NAME topolife)
target_link_libraries(topolife_command PRIVATE topolife_command_parts)
topolife_options(topolife_command)

if(TARGET topolife::mpi)
  add_executable(topolife_mpi_command mpi/main.cpp mpi/rank_crew.cpp)
  set_target_properties(topolife_mpi_command PROPERTIES OUTPUT_NAME topolife-mpi)
  target_include_directories(topolife_mpi_command PRIVATE ${PROJECT_SOURCE_DIR}/lib/mpi/src)
  target_link_libraries(topolife_mpi_command PRIVATE topolife_command_parts topolife::mpi)
  topolife_options(topolife_mpi_command)
  if(TOPOLIFE_INSTALL)
    install(TARGETS topolife_mpi_command COMPONENT mpi)
    install(FILES mpi/topolife-mpi.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT mpi)
    install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
            RENAME topolife-mpi COMPONENT mpi)
  endif()
endif()

if(TOPOLIFE_INSTALL)
  install(TARGETS topolife_command COMPONENT command)
  install(FILES topolife.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT command)
  install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
          RENAME topolife COMPONENT command)
endif()
