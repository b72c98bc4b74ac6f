find_package(range-v3 REQUIRED GLOBAL)
find_package(hwy 1.0 REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)

topolife_library(core)
target_link_libraries(topolife_core PUBLIC range-v3::range-v3 PRIVATE hwy::hwy TBB::tbb ZLIB::ZLIB)

target_compile_definitions(topolife_core PRIVATE ZLIB_CONST)

# On Linux the C library has iconv itself, unless the environment puts GNU libiconv in its way, as conda can.
find_package(Iconv REQUIRED)
if(NOT Iconv_IS_BUILT_IN)
  target_link_libraries(topolife_core PRIVATE ${Iconv_LIBRARIES})
endif()

# Xbyak is only headers, so users of the built library never need it.
if(TOPOLIFE_MACHINE_CODE AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64)$" AND UNIX)
  find_path(TOPOLIFE_XBYAK_FOLDER xbyak/xbyak.h)
  if(TOPOLIFE_XBYAK_FOLDER)
    target_include_directories(topolife_core SYSTEM PRIVATE ${TOPOLIFE_XBYAK_FOLDER})
    target_compile_definitions(topolife_core PRIVATE TOPOLIFE_USE_XBYAK)
  else()
    message(STATUS "Xbyak (libxbyak-dev) was not found, so rules other than Conway's will be interpreted")
  endif()
endif()

find_package(PNG QUIET)
find_package(GIF 5.1 QUIET)
if(PNG_FOUND AND GIF_FOUND)
  add_subdirectory(pictures)
elseif(TOPOLIFE_BUILD_DEMOS OR TOPOLIFE_BUILD_TESTS)
  message(FATAL_ERROR "The command and the tests need libpng and giflib (libpng-dev, libgif-dev)")
endif()

find_package(rapidcheck QUIET GLOBAL)
if(rapidcheck_FOUND)
  add_subdirectory(testing)
elseif(TOPOLIFE_BUILD_TESTS)
  message(FATAL_ERROR "The tests need RapidCheck (librapidcheck-dev)")
endif()
