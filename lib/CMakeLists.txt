find_package(range-v3 REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)

topolife_library(core)
target_link_libraries(topolife_core PUBLIC range-v3::range-v3 PRIVATE hwy::hwy TBB::tbb ZLIB::ZLIB)

find_package(rapidcheck QUIET)
if(rapidcheck_FOUND)
  add_subdirectory(testing)
elseif(TOPOLIFE_BUILD_TESTS)
  message(FATAL_ERROR "The tests need RapidCheck (librapidcheck-dev)")
endif()
