find_package(ZLIB REQUIRED)

topolife_library(io)
target_include_directories(topolife_io PRIVATE ${PROJECT_SOURCE_DIR}/topologies/src ${PROJECT_SOURCE_DIR}/rules/src)
target_link_libraries(topolife_io PUBLIC topolife::core topolife::topologies topolife::rules PRIVATE ZLIB::ZLIB)
